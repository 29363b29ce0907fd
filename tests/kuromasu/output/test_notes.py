"""--ring, --label and --text."""

import re
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pypdfium2 as pdfium
import pytest
from PIL import Image, ImageSequence

import kuromasu
from kuromasu.output.looks import VIEWS
from vision.draw import typeface
from vision.draw.notes import MAGENTA, RING

TEXT = "4 . .\n. . 2"
WORDS = '<b>&"(x)\\ Привет 黒どこ हिन्दी'


def saved(result, file_format, **look):
    result.save(file := BytesIO(), file_format, **look)
    return file.getvalue()


def inked(picture):
    """The x and y of each pixel in the notes' colour."""
    return np.argwhere(np.abs(np.asarray(picture.convert("RGB"), int) - MAGENTA).max(axis=2) < 40)[:, ::-1]


def rendered(data, width):
    page = pdfium.PdfDocument(data)[0]
    return page.render(scale=width / page.get_width()).to_pil()


@pytest.fixture(scope="module")
def bent(samples):
    return kuromasu.read(samples / "photo-bent-shadow.jpg", reader="network")


def test_a_ring_follows_a_bent_page(bent):
    turns, lattice = np.linspace(0, 2 * np.pi, 24), bent.drawing.placing.lattice
    x, y = lattice.at(4.5 + (RING - 0.04) * np.sin(turns), 0.5 + (RING - 0.04) * np.cos(turns)).astype(int).T
    assert (np.asarray(bent.draw(ring="r5c1"))[y, x] == MAGENTA).all()


@pytest.mark.parametrize("view", VIEWS)
def test_a_label_is_real_text_in_a_pdf_just_where_pixels_have_it(bent, view):
    look = {"view": view, "label": {"r3c3": "Aß"}}
    picture, data = bent.draw(**look), saved(bent, "pdf", **look)
    ours, theirs = inked(picture), inked(rendered(data, picture.width))
    assert np.abs(np.percentile(ours, (0, 50, 100), axis=0) - np.percentile(theirs, (0, 50, 100), axis=0)).max() < 4
    assert "Aß" in pdfium.PdfDocument(data)[0].get_textpage().get_text_bounded()


def test_on_an_unsolved_picture_nothing_else_is_drawn(bent, samples):
    changed = np.asarray(bent.draw(label="r3c3=A")) != np.asarray(Image.open(samples / "photo-bent-shadow.jpg"))
    middle, lattice = np.argwhere(changed.any(axis=2))[:, ::-1], bent.drawing.placing.lattice
    assert np.linalg.norm(middle - lattice.at(2.5, 2.5), axis=1).max() < 0.6 * lattice.pitch


def test_text_stays_text_in_any_script():
    result, look = kuromasu.read(TEXT), {"text": WORDS, "label": ["r1c2=<黒>"]}
    texts = {element.text for element in ElementTree.fromstring(saved(result, "svg", **look)).iter()}
    assert {WORDS, "<黒>"} <= texts
    text = pdfium.PdfDocument(saved(result, "pdf", **look))[0].get_textpage().get_text_bounded()
    assert WORDS in text and "<黒>" in text
    page = saved(kuromasu.walkthrough(TEXT), "html", **look).decode()
    assert "&lt;b&gt;&amp;" in page and "&lt;黒&gt;" in page and "<b>" not in page


def test_arabic_is_joined_and_runs_from_the_right():
    glyphs = typeface.glyphs("بب 12")
    assert [glyph.text for glyph in glyphs if glyph.text] == [*"12 بب"]
    assert not {glyph.id for glyph in glyphs} >= {glyph.id for glyph in typeface.glyphs("ب")}


@pytest.mark.parametrize("text", ["黒マス。" * 40, "W" * 500])
def test_a_text_with_no_spaces_is_wrapped_within_the_picture(text):
    picture = np.asarray(kuromasu.read(TEXT).draw(text=text).convert("L"))
    assert picture.shape[1] == 480 and picture[:, -4:].min() == picture[-4:].min() == 255 > picture[-40:].min()


def test_every_frame_of_a_walkthrough_has_the_notes():
    gif = Image.open(BytesIO(saved(kuromasu.walkthrough(TEXT), "gif", ring=(2, 1))))
    assert [len(inked(frame)) > 500 for frame in ImageSequence.Iterator(gif)] == [True] * 3


@pytest.mark.parametrize(
    ("look", "cause"),
    [
        ({"text": "Well done 😀"}, "U+1F600"),
        ({"label": "r1c2=\x1b"}, "U+001B"),
        ({"text": "caf\udce9"}, "U+DCE9"),
        ({"text": "x" * 501}, "limit is 500"),
        ({"label": "r1c2"}, "not a label"),
        ({"label": "r1c2=too long a one"}, "1 to 8"),
        ({"label": 7}, "not a label"),
        ({"ring": "top"}, "not a cell"),
        ({"ring": ["r1c1", "r3c1"]}, "r3c1 is outside"),
    ],
)
def test_what_cannot_be_drawn_is_named_and_nothing_is_written(here, look, cause):
    with pytest.raises(kuromasu.UsageError, match=re.escape(cause)):
        kuromasu.solve(TEXT).save("a.png", **look)
    assert list(here.iterdir()) == []


def test_the_command_draws_what_python_does_however_it_is_typed(command):
    Path("a.txt").write_text(TEXT)
    notes = ["--ring", "R1C2", "--ring", "r２c１", "--label", "r1c3 ＝ a=B", "--text", " Cafe\udccc\udc81\r\n\r\nx\ty "]
    assert command("solve", "a.txt", *notes).code == 0
    expected = kuromasu.solve(TEXT).draw(ring=[(1, 2), (2, 1)], label={(1, 3): "a=B"}, text="Café\nx y")
    assert Image.open("a.solved.png").tobytes() == expected.tobytes()
