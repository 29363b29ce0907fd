import random
import struct
import zlib
from io import BytesIO

import numpy as np
import pillow_heif
import pytest
from PIL import ExifTags, Image, ImageCms, ImageFile, ImageOps, PngImagePlugin, TiffImagePlugin

from vision.deadline import OutOfTime, time_limit
from vision.io.formats import EXTENSIONS, FileError, format_of
from vision.io.images import decoder
from vision.io.images.document import ImageDocument
from vision.io.page import Shape
from vision.io.pdf.document import Pdf

pillow_heif.register_heif_opener()

PICTURE_FORMATS = sorted(EXTENSIONS.keys() - {"PDF", "SVG"})
RED_SQUARE = Shape((np.array([[40.0, 8], [56, 8], [56, 24], [40, 24]]),), (255, 0, 0))


def scene():
    """Light, with a dark block in the top left and a grey one beside it: no two ways up look alike."""
    pixels = np.full((48, 64), 240, np.uint8)
    pixels[:16, :16], pixels[:16, 16:32] = 16, 128
    return Image.fromarray(pixels)


def saved(image, file_format, **options):
    file = BytesIO()
    image.save(file, file_format, **options)
    return file.getvalue()


def exif(**tags):
    result = Image.Exif()
    result.update({ExifTags.Base[name]: value for name, value in tags.items()})
    return result


def written(data, file_format, shapes=None):
    file = BytesIO()
    ImageDocument(data).write(file, shapes or {1: [RED_SQUARE]}, file_format)
    return Image.open(file)


def assert_shows(pixels, image):
    expected = np.asarray(image.convert("RGB"), int)
    assert pixels.shape == expected.shape and pixels.dtype == np.uint8
    assert np.abs(pixels - expected).mean() < 4


@pytest.mark.parametrize("file_format", PICTURE_FORMATS)
def test_every_format_is_read_and_written(file_format):
    data = saved(scene().convert("RGB"), file_format)
    assert format_of(data) == file_format
    assert_shows(ImageDocument(data).page(1).pixels, scene())
    result = written(data, file_format)
    assert (result.format, result.size) == (file_format, scene().size)
    assert result.convert("RGB").getpixel((48, 16)) == pytest.approx((255, 0, 0), abs=20)


@pytest.mark.parametrize("mode", ["L", "P", "LA", "RGBA", "CMYK", "YCbCr"])
def test_every_mode_shows_the_same(mode):
    assert_shows(ImageDocument(saved(scene().convert(mode), "TIFF", compression="tiff_lzw")).page(1).pixels, scene())


@pytest.mark.parametrize(("white", "dtype"), [(65535, "<u2"), (65535, ">u2"), (4095, "<u2"), (65535, "i4"), (1, "f4")])
def test_deep_greys_are_scaled_and_not_clipped(white, dtype):
    deep = Image.fromarray((np.asarray(scene()) / 255 * white).astype(dtype))
    assert_shows(ImageDocument(saved(deep, "TIFF")).page(1).pixels, scene())


@pytest.mark.parametrize(("ink", "backdrop"), [(0, 255), (255, 0)])
def test_ink_on_nothing_gets_a_backdrop_that_shows_it(ink, backdrop):
    image = Image.new("LA", (64, 48), (ink, 0))
    image.paste((ink, 255), (0, 0, 8, 48))
    data = saved(image, "PNG")
    assert ImageDocument(data).page(1).pixels[0, [0, 30], 0].tolist() == [ink, backdrop]
    result = written(data, "PNG")
    assert (result.getpixel((30, 40))[3], result.getpixel((48, 16))) == (0, (255, 0, 0, 255))


@pytest.mark.parametrize("turn", range(10))
@pytest.mark.parametrize("file_format", ["JPEG", "PNG", "WEBP"])
def test_a_picture_is_turned_once_as_exif_says(file_format, turn):
    data = saved(scene(), file_format, exif=exif(Orientation=turn))
    assert_shows(ImageDocument(data).page(1).pixels, ImageOps.exif_transpose(Image.open(BytesIO(data))))


@pytest.mark.parametrize("file_format", ["TIFF", "HEIF", "AVIF"])
def test_a_decoder_that_turns_the_picture_does_not_turn_it_twice(file_format):
    data = saved(scene().convert("RGB"), file_format, exif=exif(Orientation=6).tobytes())
    assert_shows(ImageDocument(data).page(1).pixels, scene().rotate(-90, expand=True))


@pytest.mark.parametrize("file_format", ["JPEG", "PNG"])
def test_a_large_picture_is_read_reduced_and_drawn_whole(monkeypatch, file_format):
    monkeypatch.setattr(decoder, "READ_PIXELS", 64 * 48 // 4)
    document = ImageDocument(saved(scene(), file_format, exif=exif(Orientation=6)))
    page = document.page(1)
    assert_shows(page.pixels, scene().rotate(-90, expand=True).reduce(2))
    assert page.to_units([-0.5, 31.5]).tolist() == [0, 64]
    assert document.drawn(1, []).size == (48, 64)


def test_drawing_twice_starts_from_the_original():
    document = ImageDocument(saved(scene(), "PNG"))
    document.page(1)
    document.drawn(1, [RED_SQUARE])
    assert document.drawn(1, []).getpixel((48, 16)) == (240, 240, 240)


@pytest.mark.parametrize("file_format", ["JPEG", "PNG", "WEBP", "TIFF", "HEIF", "AVIF"])
def test_the_output_keeps_the_colour_profile_and_drops_the_place(file_format):
    tags = exif(Make="SECRET", GPSInfo={ExifTags.GPS.GPSMapDatum: "SECRET", ExifTags.GPS.GPSLatitudeRef: "N"})
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    options = {"exif": tags.tobytes(), "xmp": b"<x>SECRET</x>", "comment": "SECRET", "icc_profile": profile}
    data = saved(scene().convert("RGB"), file_format, **options)
    file = BytesIO()
    ImageDocument(data).write(file, {1: [RED_SQUARE]}, file_format)
    assert b"SECRET" in data and b"SECRET" not in file.getvalue()
    assert ExifTags.Base.GPSInfo not in Image.open(file).getexif()
    assert Image.open(file).info["icc_profile"] == profile


def test_a_tiff_has_pages_and_an_animation_has_one():
    frames = {"save_all": True, "append_images": [scene().rotate(180), scene().resize((32, 24))]}
    assert ImageDocument(saved(scene(), "GIF", **frames)).page_count == 1
    data = saved(scene(), "TIFF", **frames)
    assert_shows(ImageDocument(data).page(2).pixels, scene().rotate(180))
    result = written(data, "TIFF", {2: [RED_SQUARE]})
    assert (result.n_frames, result.getpixel((48, 16))) == (3, 240)  # still grey
    result.seek(1)
    assert result.getpixel((48, 16)) == (255, 0, 0)


def test_a_tiff_of_too_many_pages_is_refused():
    dot = Image.new("1", (1, 1))
    with pytest.raises(FileError, match="too-many-pages"):
        ImageDocument(saved(dot, "TIFF", save_all=True, append_images=[dot] * 1000))


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("side", [14_500, 65_535])
def test_a_tiny_file_that_claims_a_huge_picture_is_refused(side):
    data = bytearray(saved(scene(), "PNG"))
    data[16:24] = struct.pack(">II", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    with pytest.raises(FileError, match="too-many-pixels"):
        ImageDocument(bytes(data)).page(1)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("file_format", ["WEBP", "HEIF", "AVIF", "TIFF"])
def test_a_truncated_file_that_shows_nothing_is_refused(file_format):
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 256, (64, 64, 3), np.uint8))
    data = saved(noise, file_format)
    with pytest.raises(FileError, match="damaged"):
        ImageDocument(data[: len(data) * 2 // 3]).page(1)


FILES = [saved(scene().convert("RGB"), name) for name in (*PICTURE_FORMATS, "PDF")]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("whole", FILES, ids=format_of)
def test_damaged_bytes_give_a_page_or_our_own_error(whole):
    dice, opened = random.Random(0), 0
    for _ in range(25):
        data = bytearray(whole)
        for _ in range(dice.randint(1, 3)):
            data[dice.randrange(min(len(data), 400))] = dice.randrange(256)
        try:
            document = Pdf if format_of(bytes(data)) == "PDF" else ImageDocument
            opened += document(bytes(data)).page(1).pixels.shape[2] == 3
        except FileError as error:
            assert error.kind in ("damaged", "too-many-pixels", "too-long-a-side")
    assert opened, "A decoder that refused every file would pass the test above."


@pytest.mark.parametrize("text", [b"BMW puzzle\n4 . .\n. . 2\n", b"GIF\n1 .", b"%!PS-Adobe-3.0 EPSF-3.0", b""])
def test_text_is_no_picture(text):
    assert format_of(text) is None


def noise():
    return Image.fromarray(np.random.default_rng(0).integers(0, 256, (128, 96), np.uint8)).convert("RGB")


@pytest.mark.parametrize(
    ("file_format", "options"),
    [
        ("JPEG", {}),
        ("JPEG", {"restart_marker_rows": 1}),
        ("JPEG", {"exif": exif(Orientation=6)}),
        ("PNG", {}),
        ("GIF", {"interlace": False}),
        ("BMP", {}),
    ],
)
def test_a_picture_cut_short_shows_what_it_has_and_says_what_is_missing(file_format, options):
    data = saved(noise(), file_format, **options)
    whole = ImageDocument(data).page(1)
    assert whole.missing is None
    ends = [data.index(b"\xff\xd4")] if "restart_marker_rows" in options else []
    for end in (len(data) * 2 // 3, *ends):
        page = ImageDocument(data[:end]).page(1)
        assert 0.2 < page.missing.mean() < 0.55
        assert np.array_equal(page.pixels[~page.missing], whole.pixels[~page.missing])
        assert written(data[:end], file_format).size == whole.pixels.shape[1::-1]


@pytest.mark.parametrize(
    ("file_format", "options", "lost"),
    [("JPEG", {}, 2), ("JPEG", {}, 1), ("JPEG", {"progressive": True}, 200), ("PNG", {}, 14)],
)
def test_a_picture_short_of_its_last_bytes_lacks_nothing(file_format, options, lost):
    data = saved(noise(), file_format, **options)
    page = ImageDocument(data[:-lost]).page(1)
    assert page.missing is None
    assert_shows(page.pixels, Image.open(BytesIO(data)))


@pytest.mark.parametrize("mode", ["1", "L", "P", "RGBA", "I;16", "CMYK", "transparent", "interlaced"])
def test_a_lost_part_never_passes_for_paper(mode, monkeypatch):
    monkeypatch.setattr(ImageFile, "LOAD_TRUNCATED_IMAGES", True)  # as a caller may have it
    options = {"transparent": {"transparency": 0, "interlace": False}, "interlaced": {}}.get(mode)
    if options is None:
        data = saved(noise().convert("L").convert(mode), "JPEG" if mode == "CMYK" else "PNG")
    else:
        data = saved(noise(), "GIF", **options)
    try:
        page = ImageDocument(data[: len(data) * 2 // 3]).page(1)
    except FileError as error:
        assert error.kind == "damaged" and options is not None
    else:
        whole = ImageDocument(data).page(1).pixels
        assert not page.missing[:16].any() and np.array_equal(page.pixels[~page.missing], whole[~page.missing])
    assert ImageFile.LOAD_TRUNCATED_IMAGES


@pytest.mark.parametrize("size", [(65_536, 1), (1, 65_536)])
def test_a_side_has_a_limit(size):
    with pytest.raises(FileError, match="too-long-a-side"):
        ImageDocument(saved(Image.new("L", size), "PNG")).page(1)


def test_a_jpeg_with_only_its_blurred_first_pass_is_refused():
    with pytest.raises(FileError, match="damaged"):
        ImageDocument(saved(noise(), "JPEG", progressive=True)[:500]).page(1)


@pytest.mark.parametrize("fault", ["large text", "large profile", "checksum"])
def test_a_png_with_bad_metadata_is_read(fault):
    text = PngImagePlugin.PngInfo()
    text.add_itxt("XML:com.adobe.xmp", "x" * (3_000_000 if fault == "large text" else 9), zip=True)
    profile = b"x" * 3_000_000 if fault == "large profile" else None
    data = saved(scene(), "PNG", pnginfo=text, icc_profile=profile, exif=exif(Orientation=3))
    page = ImageDocument(data.replace(b"adobe", b"Adobe") if fault == "checksum" else data).page(1)
    assert page.missing is None
    assert_shows(page.pixels, scene().rotate(180))


@pytest.mark.parametrize("thumbnail_first", [False, True])
def test_a_tiffs_thumbnail_is_no_page(thumbnail_first):
    frames = [(scene(), 0), (scene().reduce(4), 1)]
    file = BytesIO()
    with TiffImagePlugin.AppendingTiffWriter(file) as writer:
        for image, kind in frames[::-1] if thumbnail_first else frames:
            image.save(writer, "TIFF", tiffinfo={254: kind})
            writer.newFrame()
    document = ImageDocument(file.getvalue())
    assert document.page_count == 1
    assert_shows(document.page(1).pixels, scene())


@pytest.mark.parametrize("file_format", ["JPEG", "PNG", "TIFF", "BMP"])
def test_the_output_keeps_the_dpi(file_format):
    result = written(saved(scene(), file_format, dpi=(204, 98)), file_format)
    assert result.size == scene().size
    assert tuple(map(float, result.info["dpi"])) == pytest.approx((204, 98), abs=0.1)


@pytest.mark.parametrize("file_format", ["JPEG", "TIFF"])
def test_the_dpi_turns_with_the_picture(file_format):
    data = saved(scene(), file_format, dpi=(200, 100), exif=exif(Orientation=6))
    assert written(data, file_format).info["dpi"] == (100, 200)


def test_a_fax_is_read_with_square_pixels_and_measured_in_its_own():
    page = ImageDocument(saved(scene(), "TIFF", dpi=(200, 100))).page(1)
    assert_shows(page.pixels, scene().resize((64, 96)))
    assert page.to_units([63.5, 95.5]).tolist() == [64, 48]
    assert page.to_pixels([64, 48]).tolist() == [63.5, 95.5]


@pytest.mark.parametrize("file_format", ["JPEG", "TIFF"])
def test_inks_stay_inks(file_format):
    document = ImageDocument(saved(Image.new("CMYK", (64, 48), (10, 20, 30, 40)), file_format, icc_profile=b"inks"))
    document.page(1)
    file = BytesIO()
    document.write(file, {1: [RED_SQUARE]}, file_format)
    result = Image.open(file)
    assert (result.mode, result.info["icc_profile"]) == ("CMYK", b"inks")
    assert result.getpixel((4, 40)) == pytest.approx((10, 20, 30, 40), abs=2)
    assert result.getpixel((48, 16)) == pytest.approx((0, 255, 255, 0), abs=8)


def test_a_png_keeps_its_gamma():
    chunks = PngImagePlugin.PngInfo()
    chunks.add(b"gAMA", struct.pack(">I", 55_000))
    assert written(saved(scene(), "PNG", pnginfo=chunks), "PNG").info["gamma"] == 0.55


def test_decoding_stops_when_the_time_is_up():
    document, reached = ImageDocument(saved(scene(), "JPEG")), []
    with pytest.raises(OutOfTime), time_limit(0):
        reached.append(document.page(1))
    assert not reached


def test_a_bug_of_ours_while_decoding_is_not_blamed_on_the_file(monkeypatch):
    Image.new("RGB", (8, 8)).save(file := BytesIO(), "PNG")
    # It is then called with a wrong argument.
    monkeypatch.setattr("vision.io.images.document.true_colour", lambda: None)
    with pytest.raises(TypeError):
        ImageDocument(file.getvalue()).page(1)
