"""The drawing options, as a caller uses them."""

import re
from io import BytesIO, StringIO
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pypdfium2 as pdfium
import pytest
from PIL import Image, ImageCms

import kuromasu
from kuromasu.output.looks import VIEWS

TEXT = "4 . .\n. . 2"
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture(scope="module")
def bent(samples):
    return kuromasu.solve(samples / "photo-bent-shadow.jpg")


@pytest.fixture(scope="module")
def sideways(samples):
    return kuromasu.solve(samples / "photo-sideways.jpg")


def saved(result, file_format, **look):
    result.save(file := BytesIO(), file_format, **look)
    return file.getvalue()


def rendered(data, width, page=0):
    sheet = pdfium.PdfDocument(data)[page]
    return sheet.render(scale=width / sheet.get_width()).to_pil().convert("RGB")


def difference(one, other):
    """The share of pixels that plainly differ."""
    size = (one.width // 4, one.height // 4)
    one, other = (np.asarray(image.convert("RGB").resize(size, Image.Resampling.BOX), int) for image in (one, other))
    return np.mean(np.abs(one - other).max(axis=2) > 70)


def middle_cell(**look):
    """The black cell of TEXT, from line to line."""
    return np.asarray(kuromasu.solve(TEXT).draw(**look))[182:298, 182:298].astype(int)


@pytest.mark.parametrize("color", ["red", "#ff0000", "F00", " Red ", "rgb(255, 0, 0)", (255, 0, 0)])
def test_a_colour_in_any_spelling(color):
    assert (middle_cell(color=color) == (255, 0, 0)).all()


@pytest.mark.parametrize("opacity", [0.5, "0,5", "50%"])
def test_opacity_lets_the_paper_through(opacity):
    assert middle_cell(opacity=opacity)[58, 58] == pytest.approx([127] * 3, abs=1)


def test_the_styles_cover_all_half_or_the_rim_of_a_cell():
    fill, hatch, outline = (
        middle_cell(style=style)[30:86, 30:86].mean() / 255 for style in ("fill", "hatch", "outline")
    )
    assert (fill, outline) == (0, 1) and 0.35 < hatch < 0.65
    assert middle_cell(style="outline")[58, 10].max() == 0


@pytest.mark.parametrize(
    "look",
    [{"color": "blurple"}, {"color": "#11223344"}, {"color": (1, 2)}, {"color": (300, 0, 0)}, {"color": ""}]
    + [{"opacity": value} for value in (-0.1, 1.5, "nan", "half")]
    + [{"style": "dots"}, {"view": "top"}],
)
def test_a_bad_option_is_named_and_nothing_is_written(here, look):
    with pytest.raises(kuromasu.UsageError, match=re.escape(repr(*look.values()))):
        kuromasu.solve(TEXT).save("a.png", **look)
    assert list(here.iterdir()) == []


def test_an_unknown_keyword_is_a_type_error():
    with pytest.raises(TypeError, match="colour"):
        kuromasu.solve(TEXT).draw(colour="red")


def test_the_straight_view_stands_a_sideways_photo_upright(sideways):
    picture = np.asarray(sideways.draw(view="straight", color="red", opacity=1), int)
    cell = picture.shape[1] / (len(sideways.solution[0]) + 0.5)
    rows, cols = (((np.arange(n) + 0.75) * cell).astype(int) for n in sideways.solution_array().shape)
    assert ((picture[np.ix_(rows, cols)] == (255, 0, 0)).all(axis=2) == sideways.solution_array()).all()
    bare = sideways.draw(view="straight", opacity=0)
    (left, top), (right, _), *_ = (again := kuromasu.read(bare)).corners
    assert again.clues == sideways.clues and max(left, top) < cell < right


def test_a_crop_is_the_original_s_own_pixels_around_the_grid(samples):
    result = kuromasu.solve(samples / "range-desktop.png")
    whole, crop = result.draw(), result.draw(view="crop")
    low, high = np.min(result.corners, axis=0), np.max(result.corners, axis=0)
    assert np.all(high - low < crop.size) and np.all(crop.size < 1.1 * (high - low))
    left, top = np.rint((low + high - crop.size) / 2).astype(int)
    places = [
        (x, y, x + crop.width, y + crop.height) for x in range(left - 2, left + 3) for y in range(top - 2, top + 3)
    ]
    assert min(np.abs(np.asarray(whole.crop(box), int) - np.asarray(crop)).max() for box in places) <= 8


@pytest.mark.parametrize("view", VIEWS)
def test_pixels_svg_and_pdf_show_the_same(bent, view, browser):
    look = {"view": view, "coordinates": True, "caption": True, "style": "hatch"}
    pixels = bent.draw(**look)
    assert difference(pixels, rendered(saved(bent, "pdf", **look), pixels.width)) < 0.01
    page = browser.new_page(viewport=dict(zip(("width", "height"), pixels.size, strict=True)))
    page.set_content(
        f"<style>body{{margin:0}}svg{{width:100vw;height:100vh}}</style>{saved(bent, 'svg', **look).decode()}"
    )
    page.evaluate("document.fonts.ready")
    assert difference(pixels, Image.open(BytesIO(page.screenshot()))) < 0.01
    assert difference(pixels, bent.draw(**look | {"style": "outline"})) > 0.01  # so the measure can fail


def test_a_clean_drawing_is_vectors_and_real_text(bent):
    numbers = sorted(clue for row in bent.clues for clue in row.split() if clue != ".")
    drawing = ElementTree.fromstring(saved(bent, "svg", view="clean"))
    assert sorted(text.text for text in drawing.iter(f"{SVG}text")) == numbers and not [*drawing.iter(f"{SVG}image")]
    page = pdfium.PdfDocument(saved(bent, "pdf", view="clean"))[0]
    assert sorted("".join(page.get_textpage().get_text_bounded().split())) == sorted("".join(numbers))
    assert pdfium.raw.FPDF_PAGEOBJ_IMAGE not in {item.type for item in page.get_objects()}


def test_a_caption_goes_below_and_leaves_the_picture_as_it_was(samples):
    result = kuromasu.hint(samples / "range-in-progress.png", lang="it")
    plain, captioned = result.draw(), result.draw(caption=True)
    assert (
        captioned.height > plain.height
        and captioned.crop((0, 0, *plain.size)).tobytes() == plain.convert("RGB").tobytes()
    )
    text = pdfium.PdfDocument(saved(result, "pdf", caption=True))[0].get_textpage().get_text_bounded()
    assert " ".join(text.split()) == result.drawing.caption and "perciò" in text


def test_coordinates_get_room_where_the_grid_touches_the_edge():
    tight = kuromasu.read(TEXT).draw().crop((50, 50, 430, 310))
    result = kuromasu.solve(tight, size=(2, 3), corners="10,10,370,10,370,250,10,250")
    numbered = np.asarray(result.draw(coordinates=True).convert("L"))
    grown = numbered.shape[0] - tight.height
    assert grown > 80 and numbered[: grown - 20].min() < 100 and numbered[:, : grown - 20].min() < 100
    assert numbered[0].min() == numbered[:, 0].min() == 255


@pytest.mark.parametrize("rotation", [0, 90])
def test_a_pdf_keeps_its_own_vectors_under_coordinates_and_a_caption(samples, rotation):
    pdf, file = pdfium.PdfDocument(samples / "four-puzzles.pdf"), BytesIO()
    pdf[0].set_rotation(rotation)
    pdf[0].set_cropbox(20, 30, 580, 800)
    pdf.new_page(100, 100)
    pdf.save(file)
    result, look = kuromasu.solve(file.getvalue()), {"coordinates": True, "caption": True}
    data, pixels = saved(result, "pdf", **look), result.draw(**look)
    after = pdfium.PdfDocument(data)
    assert len(after) == 2 and difference(pixels, rendered(data, pixels.width)) < 0.005
    assert pdfium.raw.FPDF_PAGEOBJ_IMAGE not in {item.type for item in after[0].get_objects(max_depth=9)}


def test_several_puzzles_get_a_page_each_or_stand_side_by_side(command, samples):
    words = ["solve", samples / "four-puzzles.pdf", "--view", "clean", "--reader", "network", "--json"]
    records = command(*words, "-o", "new/folders/").records
    assert len(pdfium.PdfDocument(records[0]["output"])) == 4
    command(*words, "-o", "all.png")
    assert [result.clues for result in kuromasu.read_all("all.png")] == [record["clues"] for record in records]


@pytest.mark.parametrize("look", [{}, {"view": "crop", "caption": True}, {"view": "straight"}])
def test_dpi_and_colour_profile_are_kept(samples, look):
    profile, file = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes(), BytesIO()
    Image.open(samples / "photo-bent-shadow.jpg").save(file, "JPEG", quality=95, dpi=(300, 300), icc_profile=profile)
    picture = Image.open(BytesIO(saved(kuromasu.solve(file.getvalue()), "jpg", **look)))
    assert (picture.info["dpi"], picture.info["icc_profile"]) == ((300, 300), profile)


@pytest.mark.parametrize("ask", [kuromasu.read, kuromasu.check])
def test_read_and_check_label_each_clue_and_mark_that_they_saw_and_no_other_cell(samples, label, ask):
    true, path = label("range-in-progress"), samples / "range-in-progress.png"
    changed = (np.asarray(ask(path).draw().convert("RGB")) != np.asarray(Image.open(path).convert("RGB"))).any(axis=2)
    signs = np.array([row.split() for row in true["clues"]]) != "."
    signs |= np.array([list(row) for row in true["marks"]]) != "."
    (left, top), _, (right, bottom), _ = true["corners"]
    rows, cols = (
        (a + (np.arange(n) + 0.85) * (b - a) / n).astype(int)
        for a, b, n in ((top, bottom, len(signs)), (left, right, len(signs[0])))
    )
    assert (changed[np.ix_(rows, cols)] == signs).all() and not signs.all()


def test_a_supposition_shows_its_cell_its_chain_in_order_and_where_it_breaks():
    walk = kuromasu.walkthrough(
        ["3 . . . . 5", ". . . . . .", ". . . . 9 .", ". . . . . .", ". 10 6 . . .", ". 9 . 9 . ."]
    )
    slide = next(slide for slide in walk.drawing.slides if "(3)" in slide.text)
    assert slide.text.startswith("If r1c2 were shaded") and "but then the 6 at r5c3" in slide.text
    overlay = slide.overlay
    assert (overlay.supposed, overlay.white, overlay.breaks) == ({(0, 1): "#"}, ((0, 1),), ((4, 2),))
    assert overlay.chain == [{(3, 0): "#"}, {(4, 0): "o"}, {(4, 5): "o"}]


def test_an_open_file_takes_its_format_from_its_name_and_stays_open(here):
    result = kuromasu.solve(TEXT)
    with open("a.jpg", "wb") as file:
        assert result.save(file) is None and not file.closed
    assert Image.open("a.jpg").format == "JPEG" and saved(result, None).startswith(b"\x89PNG")
    assert result.save("b", "tiff") == Path("b") and Image.open("b").format == "TIFF"
    for bad in (file, StringIO(), 7):
        with pytest.raises(kuromasu.OutputError):
            result.save(bad)
