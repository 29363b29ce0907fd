"""A PDF comes back as the same document with the answer on it, and a cropped view holds nothing but the grid."""

import re
from base64 import b64decode
from dataclasses import replace
from io import BytesIO

import numpy as np
import pikepdf
import pypdfium2 as pdfium
import pytest
from pikepdf import Array, Dictionary, Name
from PIL import Image, ImageDraw

import kuromasu
from vision.io.pdf.render import with_forms

CLUES = [". . . . .", ". 4 . 3 .", ". . . . .", "5 . . . 8"]
LEFT, TOP, CELL, SIZE = 100, 150, 40, (420, 500)
GIVEN = {"size": (4, 5), "corners": [(100, 150), (300, 150), (300, 310), (100, 310)], "reader": "network"}
RED = {"color": "red", "opacity": 1}
MAGENTA = (255, 0, 255)


def document(ending="", *, inherited=False, field=b"", full=False, **saving):
    """A puzzle under a private line, with a link, a bookmark, a title and a second page."""
    pdf = pikepdf.new()
    page, _ = pdf.add_blank_page(page_size=SIZE), pdf.add_blank_page(page_size=SIZE)
    top = SIZE[1] - TOP
    content = ["0.9 g 0 0 200 500 re f 0 g" * full, "1 0 1 rg 100 368 200 10 re f 0 g"]
    content += [f"BT /F 12 Tf 100 440 Td (Private words) Tj ET 3 w {LEFT} {top - 4 * CELL} {5 * CELL} {4 * CELL} re S"]
    content += ["0 g 340 0 4 500 re f" * full]
    for r, row in enumerate(CLUES):
        for c, clue in enumerate(row.split()):
            x, y = LEFT + c * CELL, top - (r + 1) * CELL
            content += [f"1 w {x} {y} {CELL} {CELL} re S BT /F 24 Tf {x + 13} {y + 11} Td ({clue.strip('.')}) Tj ET"]
    page.obj.Contents = pdf.make_stream(" ".join([*content, ending]).encode())
    page.obj.Resources = Dictionary(
        Font={"/F": Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Helvetica)}
    )
    link = Dictionary(Subtype=Name.Link, Rect=[100, 435, 200, 455], Border=[0, 0, 0], Dest=[page.obj, Name.Fit])
    page.obj.Annots = Array([pdf.make_indirect(link)])
    if field:
        white = pdf.make_stream(field, Subtype=Name.Form, BBox=[0, 0, 30, 30])
        box = Dictionary(Subtype=Name.Widget, FT=Name.Tx, T="note", Rect=[105, 235, 135, 265], AP={"/N": white}, F=4)
        page.obj.Annots.append(box := pdf.make_indirect(box))
        pdf.Root.AcroForm = Dictionary(Fields=[box])
    for key in ("/MediaBox", "/Resources") if inherited else ():
        pdf.Root.Pages[key] = page.obj[key]
        del page.obj[key]
    with pdf.open_outline() as outline:
        outline.root.append(pikepdf.OutlineItem("The puzzle", 0))
    pdf.docinfo.Title = "Private title"
    pdf.save(file := BytesIO(), **saving)
    return file.getvalue()


def saved(result, file_format="pdf", **look):
    result.save(file := BytesIO(), file_format, **look)
    return file.getvalue()


def pixels(data):
    return np.asarray(with_forms(data)[0].render().to_pil().convert("RGB"), int)


def text_of(data):
    return " ".join(page.get_textpage().get_text_bounded() for page in pdfium.PdfDocument(data))


DOCUMENTS = {
    "plain": {},
    "inherited, with a field under the answer": {"inherited": True, "field": b"1 g 0 0 30 30 re f"},
    "ends clipped": {"ending": "0 0 10 10 re W n"},
    "ends scaled in open saves": {"ending": "q 0.5 0 0 0.5 0 0 cm q q 0 0 9 9 re W n BT"},
    "restores too often": {"ending": "Q Q 2 0 0 2 0 0 cm"},
    "encrypted": {"encryption": pikepdf.Encryption(owner="theirs")},
}


@pytest.mark.parametrize("kind", DOCUMENTS)
def test_the_answer_lies_on_its_cells_and_all_else_is_as_it_was(kind):
    data = document(**DOCUMENTS[kind])
    result, before = kuromasu.solve(data, pages=1, **GIVEN), pixels(data)
    for caption in (False, True):
        answered = saved(result, caption=caption, **RED)
        after = pixels(answered)
        assert after.shape == before.shape
        middles = after[TOP + CELL // 2 :: CELL, LEFT + CELL // 2 :: CELL][:4, :5]
        assert ((middles == (255, 0, 0)).all(axis=2) == result.solution_array()).all()
        changed = (after != before).any(axis=2)
        for row, col in np.argwhere(result.solution_array()) * CELL + (TOP, LEFT):
            changed[row - 2 : row + CELL + 2, col - 2 : col + CELL + 2] = False
        assert changed.any() == caption and (before[changed] == 255).all()
        old, new = pikepdf.open(BytesIO(data)), pikepdf.open(BytesIO(answered))
        page = new.pages[0].obj
        assert page.Annots[0].Dest[0].objgen == new.Root.Outlines.First.Dest[0].objgen == page.objgen
        assert "field" not in DOCUMENTS[kind] or new.Root.AcroForm.Fields[0].objgen == page.Annots[1].objgen
        streams = page.Contents if isinstance(page.Contents, Array) else [page.Contents]
        assert old.pages[0].Contents.read_bytes() in [stream.read_bytes() for stream in streams]
        assert (len(new.pages), new.is_encrypted, new.docinfo.Title) == (2, old.is_encrypted, "Private title")


@pytest.mark.parametrize("field", [b"/Tx BMC EMC", b"1 g 0 0 30 30 re f"])
def test_a_field_under_the_answer_changes_nothing_whether_or_not_a_viewer_draws_forms(field):
    plain, answered = (saved(kuromasu.solve(document(field=one), pages=1, **GIVEN)) for one in (b"", field))
    formless = np.asarray(pdfium.PdfDocument(answered)[0].render().to_pil().convert("RGB"), int)
    assert (formless == pixels(plain)).all() and np.abs(pixels(answered) - formless).max() <= 2


def test_a_page_with_no_room_for_a_caption_grows_below_and_shows_nothing_that_was_hidden():
    data = document("1 0 1 rg 0 -500 420 500 re f", full=True)
    result = kuromasu.solve(data, pages=1, **GIVEN)
    plain, captioned = pixels(saved(result)), pixels(saved(result, caption=True))
    assert "Solved" in text_of(saved(result, caption=True))
    assert len(captioned) > len(plain) and not (captioned[len(plain) + 1 :] == MAGENTA).all(axis=2).any()
    assert np.mean(np.abs(captioned[: len(plain)] - plain) > 128) < 0.005


def pictures_in(data):
    """All that can be taken out of the file, shown or not."""
    if data.startswith(b"%PDF"):
        pdf = pikepdf.open(BytesIO(data))
        streams = (item for item in pdf.objects if isinstance(item, pikepdf.Stream))
        return [pikepdf.PdfImage(item).as_pil_image() for item in streams if item.get("/Subtype") == "/Image"]
    embedded = [b64decode(code) for code in re.findall(rb"data:image/\w+;base64,([^\"]+)", data)]
    return [Image.open(BytesIO(picture)) for picture in embedded or [data]]


def has_magenta(picture):
    return (np.abs(np.asarray(picture.convert("RGB"), int) - MAGENTA).max(axis=2) < 60).any()


@pytest.fixture(scope="module", params=["pdf", "photo"])
def private(request):
    """A walkthrough on a page that has a magenta bar just above the grid, and private metadata."""
    if request.param == "pdf":
        return kuromasu.walkthrough(document(), pages=1, **GIVEN)
    photo, exif = pdfium.PdfDocument(document())[0].render(scale=2).to_pil(), Image.Exif()
    exif[0x010E] = "Private description"
    ImageDraw.Draw(photo).rectangle((0, 0, 50, 50), MAGENTA)
    photo.save(file := BytesIO(), "JPEG", quality=95, exif=exif, comment="Private comment", xmp=b"<x>Private</x>")
    return kuromasu.walkthrough(file.getvalue(), **GIVEN | {"corners": np.multiply(GIVEN["corners"], 2)})


@pytest.mark.parametrize("view", ["crop", "straight"])
def test_a_cropped_view_holds_nothing_from_outside_it(private, view):
    hint, look = replace(private, drawing=replace(private.drawing, slides=())), {"view": view, "coordinates": True}
    files = [saved(hint, kind, **look) for kind in ("pdf", "svg", "png", "jpg", "webp", "tif")]
    for data in [*files, *(saved(private, kind, **look) for kind in ("pdf", "html", "gif"))]:
        pictures = pictures_in(data)
        assert pictures and not any(map(has_magenta, pictures)) and b"Private" not in data
        assert not data.startswith(b"%PDF") or "Private" not in text_of(data)
    assert "Private" not in repr(hint.draw(**look).info)
    assert any(map(has_magenta, pictures_in(saved(hint, "svg"))))  # so the measure can fail


def test_the_crop_of_a_tilted_grid_leaves_out_what_lies_beside_it():
    page, turn = pdfium.PdfDocument(document())[0].render().to_pil(), np.exp(-1j * np.radians(30))
    middle = complex(*SIZE) / 2
    corners = [(z.real, z.imag) for z in (middle + turn * (complex(*corner) - middle) for corner in GIVEN["corners"])]
    result = kuromasu.solve(tilted := page.rotate(30, fillcolor="white"), **GIVEN | {"corners": corners})
    assert has_magenta(tilted.crop((*np.min(corners, axis=0), *np.max(corners, axis=0))))
    assert not has_magenta(result.draw(view="crop"))
