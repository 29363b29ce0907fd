"""Drawing and writing have limits too."""

from dataclasses import replace
from io import BytesIO
from itertools import count
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryFile

import numpy as np
import pypdfium2 as pdfium
import pytest
from lxml import etree
from PIL import Image, ImageDraw, ImageSequence

import kuromasu
from kuromasu.output import slides
from vision.draw.render import raster, svg
from vision.draw.sheets.sheet import Background, Box, Sheet
from vision.io.formats import FileError
from vision.io.images import gif
from vision.io.images.document import ImageDocument
from vision.io.page import Shape

LESSON = ". . . . .\n. 4 . 3 .\n. . . . .\n5 . . . 8\n"
RED = Shape((np.array([[0, 0], [9, 0], [9, 9], [0, 9]]),), (255, 0, 0))


@pytest.mark.parametrize("temporary", [TemporaryFile, NamedTemporaryFile], ids=["POSIX", "Windows"])
def test_the_pages_of_a_tiff_that_are_not_drawn_on_are_copied_as_they_are_stored(monkeypatch, temporary):
    # On Windows it gives a wrapper, not a true file.
    monkeypatch.setattr("vision.io.images.tiff.TemporaryFile", temporary)
    fax, deep = Image.new("1", (300, 200), 1), Image.fromarray(np.arange(600, dtype=np.uint16).reshape(20, 30))
    ImageDraw.Draw(fax).line((0, 0, 300, 150), 0, 5)
    fax.encoderinfo, deep.encoderinfo = {"compression": "group4"}, {"compression": "tiff_adobe_deflate"}
    fax.save(given := BytesIO(), "TIFF", save_all=True, append_images=[fax, deep], dpi=(204, 98), artist="Private")
    ImageDocument(given.getvalue()).write(file := BytesIO(), {2: [RED]}, "TIFF")

    def stored(data):
        pages = ImageSequence.Iterator(Image.open(BytesIO(data.getvalue())))
        return [(page.mode, page.info["compression"], page.info["dpi"], page.tobytes()) for page in pages]

    old, new = stored(given), stored(file)
    assert (new[0], new[2]) == (old[0], old[2]) and new[1][0] == "RGB" and new[1][3].startswith(b"\xff\0\0")
    assert [page[0] for page in old] == ["1", "1", "I;16"]
    assert b"Private" in given.getvalue() and b"Private" not in file.getvalue()


def test_the_svg_of_a_large_photo_opens_in_libxml2_and_its_tiles_cover_it():
    noise = Image.fromarray(np.random.default_rng(1).integers(0, 256, (3000, 4400, 3), np.uint8))
    box = Box(0, 0, *noise.size)
    text, covered = svg.svg(Sheet(box, (255, 255, 255), (Background(noise, box),))), np.zeros(noise.size, bool)
    assert len(text) > 12_000_000
    for tile in etree.parse(BytesIO(text.encode())).iter("{*}image"):
        x, y, width, height = (int(tile.get(key)) for key in ("x", "y", "width", "height"))
        covered[x : x + width, y : y + height] = True
    assert covered.all()


@pytest.mark.parametrize("out", ["a.gif", "a.pdf", "a.html", "frames/"])
def test_a_walkthrough_that_runs_out_of_time_ends_with_the_answer_and_says_what_it_left_out(command, monkeypatch, out):
    monkeypatch.setattr(slides, "monotonic", count(step=12).__next__)  # half of the 60 s is gone at the fourth step
    Path("a.txt").write_text(LESSON)
    done = command("walkthrough", "a.txt", "-o", out)
    assert done.code == 0 and "steps 4 to 6 are left out" in done.err and "--page-timeout" in done.err
    if out == "a.pdf":
        *_, end = pages = pdfium.PdfDocument(out)
        assert len(pages) == 4 and "Steps 4 to 6 are left out" in end.get_textpage().get_text_bounded()


def test_a_gif_holds_only_so_many_pixels(here, monkeypatch):
    monkeypatch.setattr(gif, "MOST_PIXELS", 2_500_000)
    with pytest.warns(RuntimeWarning, match="GIF is full"):
        picture = Image.open(kuromasu.walkthrough(LESSON).save("a.gif"))
    assert 1 < picture.n_frames == 2_500_000 // (picture.width * picture.height)


@pytest.mark.parametrize("name", ["a.png", "a.svg", "a.pdf", "a.tif"])
def test_a_picture_that_runs_out_of_time_is_an_error_and_leaves_no_file(here, name):
    result = kuromasu.solve(LESSON)
    with pytest.raises(kuromasu.OutputError, match="page_timeout"):
        replace(result, drawing=replace(result.drawing, seconds=0)).save(name)
    assert list(here.iterdir()) == []


def test_a_picture_past_the_limit_is_never_begun():
    with pytest.raises(FileError, match="too-large-to-draw"):
        raster.pixels(Sheet(Box(0, 0, 30_000, 30_000), (255, 255, 255)))
