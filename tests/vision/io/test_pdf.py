import shutil
import sys
from io import BytesIO

import numpy as np
import pypdfium2 as pdfium
import pytest

from kuromasu.workers.renderer import RendererProcess
from vision.draw.render.pdf import added
from vision.draw.sheets.sheet import Box, PdfAddition, Sheet
from vision.io.formats import FileError
from vision.io.page import Shape
from vision.io.pdf.document import Pdf
from vision.io.pdf.scale import LONGER_SIDE

SQUARE = Shape((np.array([[20.0, 40], [50, 40], [50, 60], [20, 60]]),), (255, 0, 0))


def as_bytes(pdf):
    file = BytesIO()
    pdf.save(file)
    return file.getvalue()


def blank(pages, size=(200, 300)):
    pdf = pdfium.PdfDocument.new()
    for _ in range(pages):
        pdf.new_page(*size)
    return as_bytes(pdf)


def with_square(data, page=1, square=SQUARE):
    return added(data, [PdfAddition(page, Sheet(Box(0, 0, 0, 0), (255, 255, 255), shapes=(square,)))])


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_shape_lands_where_a_viewer_sees_it_on_a_rotated_and_cropped_page(samples, rotation):
    pdf = pdfium.PdfDocument(samples / "four-puzzles.pdf")
    pdf[0].set_rotation(rotation)
    pdf[0].set_cropbox(30, 50, 500, 700)
    page = Pdf(with_square(as_bytes(pdf))).page(1)
    red = page.to_units(np.argwhere((page.pixels == (255, 0, 0)).all(axis=2))[:, ::-1])
    assert [*red.min(axis=0), *red.max(axis=0)] == pytest.approx([20, 40, 50, 60], abs=1)


def test_the_answer_is_a_vector_shape_and_the_text_stays(samples):
    data = (samples / "four-puzzles.pdf").read_bytes()
    before, after = pdfium.PdfDocument(data)[0], pdfium.PdfDocument(with_square(data))[0]
    assert after.get_textpage().get_text_bounded() == before.get_textpage().get_text_bounded() != ""
    kinds = [[item.type for item in page.get_objects()] for page in (before, after)]
    assert kinds[1] == [*kinds[0], pdfium.raw.FPDF_PAGEOBJ_FORM, pdfium.raw.FPDF_PAGEOBJ_PATH]


def test_the_other_pages_are_kept_untouched():
    result = Pdf(with_square(blank(3), page=2))
    assert [result.page(number).pixels.min() for number in (1, 2, 3)] == [255, 0, 255]


@pytest.mark.parametrize("size", [(20, 30), (595, 842), (14_000, 11_000)])
def test_a_page_of_any_size_is_rendered_at_a_useful_one(size):
    page = Pdf(blank(1, size)).page(1)
    assert LONGER_SIDE[0] <= max(page.pixels.shape) <= LONGER_SIDE[1] + 1
    assert np.multiply(page.pixels.shape[1::-1], page.unit) == pytest.approx(size, rel=0.002)


def test_too_many_pages_are_refused():
    with pytest.raises(FileError, match="too-many-pages"):
        Pdf(blank(1001))


def test_damage_and_a_password_are_told_apart():
    with pytest.raises(FileError, match="damaged"):
        Pdf(blank(1)[:200])
    lock = b"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<%s>/U<%s>>>" % (b"ab" * 32, b"cd" * 32)
    with pytest.raises(FileError, match="password"):
        Pdf(blank(1).replace(b"/Root", lock + b"/Root"))


@pytest.mark.parametrize("nested", [False, True])
def test_hairlines_between_filled_cells_can_all_be_seen(nested):
    pdf = pdfium.PdfDocument(blank(1, (595, 842)))
    sheet = pdf[0]
    for col in range(12):
        for fill, stroke in ((pdfium.raw.FPDF_FILLMODE_WINDING, False), (pdfium.raw.FPDF_FILLMODE_NONE, True)):
            cell = pdfium.raw.FPDFPageObj_CreateNewRect(50 + 30.1 * col, 400, 30.1, 42)
            pdfium.raw.FPDFPageObj_SetFillColor(cell, 255, 255, 255, 255)
            pdfium.raw.FPDFPageObj_SetStrokeWidth(cell, 0.05)
            pdfium.raw.FPDFPath_SetDrawMode(cell, fill, stroke)
            pdfium.raw.FPDFPage_InsertObject(sheet, cell)
    sheet.gen_content()
    if nested:
        outer = pdfium.PdfDocument(blank(1, (595, 842)))
        sheet, form = outer[0], pdf.page_as_xobject(0, outer).as_pageobject()
        form.transform(pdfium.PdfMatrix().scale(0.5, 0.5).translate(0, 210))
        sheet.insert_obj(form)
        sheet.gen_content()
        pdf = outer
    pixels = Pdf(as_bytes(pdf)).page(1).pixels
    dark = pixels[len(pixels) // 2, :, 0] < 200
    assert np.count_nonzero(dark[1:] > dark[:-1]) == 13


def annotated(annotation, form=b""):
    """A page whose annotation paints a blue box over the place of SQUARE."""
    blue = b"0 0 1 rg 0 0 80 80 re f"
    objects = [
        b"<</Type/Catalog/Pages 2 0 R%s>>" % form,
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 200 300]/Annots[4 0 R]>>",
        b"<</Type/Annot/F 4/Rect[10 210 90 290]%s>>" % annotation,
        b"<</Subtype/Form/BBox[0 0 80 80]/Length %d>>stream\n%s\nendstream" % (len(blue), blue),
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % pair for pair in enumerate(objects, 1))
    return b"%PDF-1.7\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF"


FORM = b"/AcroForm<</Fields[4 0 R]/DA(/Helv 60 Tf 0 g)>>"


def colour_at(data, x, y):
    page = Pdf(data).page(1)
    col, row = page.to_pixels([x, y]).round().astype(int)
    return page.pixels[row, col].tolist()


def test_a_form_fields_value_is_seen_untinted():
    data = annotated(b"/Subtype/Widget/FT/Tx/T(a)/V(8)", FORM)
    assert Pdf(data).page(1).pixels.min() == 0
    assert colour_at(data, 85, 15) == [255, 255, 255]
    assert Pdf(with_square(data)).page(1).pixels.max(axis=2).min() == 0


BUTTON = b"/Subtype/Widget/FT/Btn/Ff 65536/T(a)"


def test_the_answer_shows_where_a_viewer_draws_every_field_afresh():
    data = annotated(BUTTON + b"/MK<</BG[0 0 1]>>", FORM.replace(b"/DA", b"/NeedAppearances true/DA"))
    assert [colour_at(with_square(data), x, 50) for x in (35, 70)] == [[255, 0, 0], [0, 0, 255]]


@pytest.mark.parametrize(("kind", "form"), [(b"/Subtype/Stamp", b""), (BUTTON, FORM)])
def test_the_answer_lies_above_annotations_and_fields(kind, form):
    data = annotated(kind + b"/AP<</N 5 0 R>>", form)
    assert colour_at(data, 35, 50) == [0, 0, 255]
    assert [colour_at(with_square(data), x, 50) for x in (35, 70)] == [[255, 0, 0], [0, 0, 255]]


def test_a_shape_above_an_annotation_keeps_its_opacity():
    data = with_square(annotated(b"/Subtype/Stamp/AP<</N 5 0 R>>"), square=Shape(SQUARE.outlines, (255, 0, 0), 0.5))
    assert colour_at(data, 35, 50) == pytest.approx([128, 0, 127], abs=2)


def test_a_very_long_page_is_rendered_finely():
    assert Pdf(blank(1, (595, 14_000))).page(1).pixels.shape[1] > 1000


def test_rendering_imports_nothing_from_the_caller_s_path_or_folder(here, monkeypatch):
    (here / "pickle.py").write_text("raise ImportError")
    monkeypatch.syspath_prepend(here)
    monkeypatch.setattr(sys, "path", [sys.path[0], *sys.path])
    assert Pdf(blank(1), RendererProcess).page(1).pixels.min() == 255


def test_a_renderer_that_cannot_start_is_not_blamed_on_the_file(monkeypatch):
    monkeypatch.setattr(sys, "executable", shutil.which("false"))
    with pytest.raises(ChildProcessError):
        Pdf(blank(1), RendererProcess).page(1)
