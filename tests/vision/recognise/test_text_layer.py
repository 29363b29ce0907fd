"""A PDF's own text is one more witness, but only to what is drawn."""

from io import BytesIO

import pikepdf
import pytest

import kuromasu
from kuromasu.trust.candidates import candidates
from vision.evidence import CellEvidence, Guess

CELL = 30  # This is in points.


def pdf_of(clues, hidden=(), how="3 Tr", rotation=0):
    """`hidden` has other numbers for some cells. They are set first, in a way that does not show."""
    rows, page = [row.split() for row in clues], (pdf := pikepdf.new()).add_blank_page(page_size=(400, 500))

    def text(row, col, number):
        return f"BT /F 16 Tf {65 + CELL * col - 4.5 * len(number)} {429 - CELL * row} Td ({number}) Tj ET"

    content = [f"q {how} {text(*place, number)} Q" for place, number in dict(hidden).items()]
    for row, line in enumerate(rows):
        for col, clue in enumerate(line):
            content += [f"{50 + CELL * col} {420 - CELL * row} {CELL} {CELL} re S", text(row, col, clue.strip("."))]
    font = pikepdf.Dictionary(Type=pikepdf.Name.Font, Subtype=pikepdf.Name.Type1, BaseFont=pikepdf.Name.Helvetica)
    page.Resources, page.Rotate = pikepdf.Dictionary(Font=pikepdf.Dictionary(F=font)), rotation
    page.Contents = pdf.make_stream("\n".join(content).encode())
    pdf.save(file := BytesIO())
    return file.getvalue()


def texts(result):
    return [" ".join(cell.pdf_text or "." for cell in row) for row in result.reading.evidence.grid]


@pytest.fixture(scope="module")
def clues(label):
    return label("range-dark.png")["clues"]


@pytest.mark.parametrize("rotation", [0, 90, 180])
def test_each_cell_gets_the_number_that_stands_in_it(clues, rotation):
    assert texts(kuromasu.read(pdf_of(clues, rotation=rotation), reader="network")) == clues


@pytest.mark.parametrize("how", ["3 Tr", "1 g"], ids=["invisible", "white"])
def test_text_that_does_not_show_changes_nothing(clues, how):
    everywhere = {(row, col): "7" for row, line in enumerate(clues) for col in range(len(line.split()))}
    result = kuromasu.solve(pdf_of(clues, everywhere, how))
    assert (result.status, result.clues, result.repairs) == ("solved", clues, [])
    assert (texts(result) == clues) == (how == "3 Tr")


@pytest.mark.parametrize(
    ("clue", "tesseract", "pdf_text", "expected"),
    [
        ({"8": 0.9, "3": 0.1}, None, None, ["8", "3"]),
        ({"8": 0.9, "3": 0.1}, None, "8", ["8"]),
        ({"8": 0.9, "3": 0.1}, None, "3", ["3", "8"]),
        ({"8": 1.0}, "3", None, ["8", "3"]),
        ({"8": 1.0}, "3", "8", ["8"]),
        ({"8": 1.0}, None, "5", ["8"]),
        ({".": 1.0}, None, "5", ["."]),
    ],
)
def test_text_settles_a_doubt_and_never_overrules_the_picture(clue, tesseract, pdf_text, expected):
    cell = CellEvidence(clue, tesseract=tesseract and Guess(tesseract, 0.9), pdf_text=pdf_text)
    assert list(candidates(cell, 15)) == expected
