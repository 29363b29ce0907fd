"""The annotate command, the notes that point at cells, and the options that have no effect."""

import re
from io import BytesIO
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import kuromasu
from kuromasu.options import Options, cell_name
from kuromasu.output.looks import VIEWS, checked_look
from kuromasu.pipeline.board import Board
from kuromasu.present import notes
from kuromasu.present.shapes import lattice_of
from tests.support.evidence import ink, sure
from vision.draw.notes import MAGENTA
from vision.evidence import Style

UNSOLVABLE = "12 . 9 9 .\n. 12 . . .\n. . 3 . #\n7 . . . 12\n"
BLUE = (0, 0, 255)


def coloured(picture, colour=BLUE):
    return np.argwhere(np.abs(np.asarray(picture.convert("RGB"), int) - colour).max(axis=2) < 40)[:, ::-1]


@pytest.fixture(scope="module")
def bent(samples):
    return kuromasu.annotate(samples / "photo-bent-shadow.jpg", reader="network")


@pytest.fixture
def counts(monkeypatch):
    """The counts of the lines of sight that are drawn."""
    seen, sight = [], notes._sight
    monkeypatch.setattr(notes, "_sight", lambda *args: seen.append((found := sight(*args)).label) or found)
    return seen


@pytest.mark.parametrize("name", ["misprint.png", "cut-off.png", "range-in-progress.png"])
def test_the_command_draws_the_notes_and_nothing_else(command, samples, name):
    done = command("annotate", samples / name, "--fill", "r2c2", "--reader", "network", "--json")
    (record,) = done.records
    assert (done.code, done.err, record["status"]) == (0, "", "read") and "solution" not in record
    assert record["output"] == name.replace(".", ".annotated.")
    before, after = (np.asarray(Image.open(file).convert("RGB")) for file in (samples / name, record["output"]))
    changed = np.argwhere((before != after).any(axis=2))[:, ::-1]
    corners = np.array(record["corners"])
    cell = (corners[2] - corners[0]) / (len(record["clues"][0].split()), len(record["clues"]))
    in_cells = (changed - corners[0]) / cell
    assert np.abs(in_cells.min(axis=0) - 1).max() < 0.15 and np.abs(in_cells.max(axis=0) - 2).max() < 0.15


def test_the_command_draws_what_python_does_however_it_is_typed(command):
    Path("a.txt").write_text(UNSOLVABLE)
    words = ["--fill", "R3C3 – r2c2 : Green", "--fill", "r1c1:r1c2", "--arrow", "r４c１->r4c4：00f", "--sight", "r3c3"]
    words += ["--mark", "r3c2:#0000ff=#", "--mark", "r2c3=O", "--label", "r1c5:red=a:b", "--text", "a", "--text", "b"]
    assert command("annotate", "a.txt", *words).code == 0
    look = {"fill": ["r2c2-r3c3:green", ((1, 1), (1, 2))], "arrow": "r4c1-r4c4:blue", "sight": (3, 3), "text": "a\nb"}
    marks, label = {"r3c2:blue": "#", (2, 3): "o"}, {"r1c5:red": "a:b"}
    for picture in (
        kuromasu.annotate(UNSOLVABLE, marks=marks, label=label, **look).draw(),
        kuromasu.annotate(UNSOLVABLE, mark=marks).draw(label=label, **look),
    ):
        assert Image.open("a.annotated.png").tobytes() == picture.tobytes()


def test_with_another_command_a_mark_is_drawn_only_if_it_has_a_colour(command):
    for name, mark in (("plain.png", "r2c2=#"), ("blue.png", "r2c2:blue=o")):
        (record,) = command("check", "3x2:4d2", "--mark", mark, "-o", name, "--json").records
        assert record["marks"][1][1] == mark[-1]
    assert len(coloured(Image.open("plain.png"), MAGENTA)) == 0 < len(coloured(Image.open("blue.png")))


def test_an_arrow_follows_a_bent_page(bent):
    lattice = bent.drawing.placing.lattice
    x, y = lattice.at(2.5, np.linspace(0.6, 4.3, 20)).astype(int).T
    assert (np.asarray(bent.draw(arrow="r3c1-r3c5:blue"))[y, x] == BLUE).all()
    assert np.linalg.norm(lattice.at(2.5, 2.5) - lattice.at(2.5, [0.5, 4.5]).mean(axis=0)) > 0.1 * lattice.pitch


@pytest.mark.parametrize("view", VIEWS)
def test_vectors_have_the_notes_where_pixels_do(bent, view):
    look = {"view": view, "arrow": "r1c1-r5c5:blue", "sight": "r2c4:blue", "mark": "r3c1:blue=o", "fill": "r4c1-r5c2"}
    picture = bent.draw(**look)
    bent.save(pdf := BytesIO(), "pdf", **look)
    page = pdfium.PdfDocument(pdf.getvalue())[0]
    ours, theirs = coloured(picture), coloured(page.render(scale=picture.width / page.get_width()).to_pil())
    assert np.abs(np.percentile(ours, (0, 100), axis=0) - np.percentile(theirs, (0, 100), axis=0)).max() < 4
    bent.save(svg := BytesIO(), "svg", **look)
    assert b'fill="#0000ff"' in svg.getvalue() and b'fill="#cc007a" fill-opacity="0.3"' in svg.getvalue()


cells = st.tuples(st.integers(0, 3), st.integers(0, 4)).map(cell_name)
spans = st.lists(cells, min_size=2, max_size=2, unique=True).map("-".join)


@settings(max_examples=25)
@given(
    st.lists(spans, max_size=6), st.lists(spans, max_size=4), st.lists(cells, max_size=3), st.lists(cells, max_size=3)
)
def test_no_note_hides_a_clue(fills, arrows, sights, labels):
    result = kuromasu.annotate(UNSOLVABLE)
    look = {"fill": [f"{span}:black" for span in fills], "arrow": arrows, "sight": sights, "ring": sights}
    plain = np.asarray(result.draw().convert("L"))
    drawn = np.asarray(result.draw(label=dict.fromkeys(labels, "W"), **look).convert("L"))
    for row, col in np.argwhere(result.clues_array()):
        (left, top), (right, bottom) = (
            lattice_of(result.drawing).at(row + np.array([0.28, 0.72]), col + np.array([0.2, 0.8])).astype(int)
        )
        before, after = plain[top:bottom, left:right], drawn[top:bottom, left:right]
        assert after[before == 0].max() == 0 and after[before == 255].min() > 170


def test_a_line_of_sight_counts_by_the_marks_the_suppositions_and_the_solution(counts):
    kuromasu.annotate(UNSOLVABLE).draw(sight="r3c3")
    kuromasu.annotate(UNSOLVABLE, marks=["r2c3=#", "r3c5=."]).draw(sight="r3c3")
    kuromasu.annotate(UNSOLVABLE).draw(sight="r3c5")
    kuromasu.solve("4 . .\n. . 2").draw(sight="r2c3")
    assert counts == ["7", "6", "0", "2"]


def test_a_count_that_rests_on_a_doubtful_mark_or_a_cut_off_side_has_a_question_mark(counts, samples):
    evidence = sure(["4 . .", ". . 2"], {(1, 1): ink(Style.CROSS, shaded=0.4, unshaded=0.6)})
    Board(evidence, Options()).run("annotate").draw(sight=["r1c1", "r2c3"])
    cut = kuromasu.annotate(samples / "cut-off.png", reader="network")
    cut.draw(sight="r1c1")
    assert counts[:2] == ["4", "4?"] and cut.status == "read" and counts[2].endswith("?")


@pytest.mark.parametrize(
    ("look", "cause"),
    [
        ({"arrow": "r1c1"}, "not an arrow"),
        ({"arrow": "r1c1-r1c1"}, "not an arrow"),
        ({"fill": "r1c1-"}, "not a cell or a rectangle"),
        ({"fill": "r1c1-r999999c999999"}, "is outside"),
        ({"fill": "r1c1:greeen"}, "greeen"),
        ({"sight": "r1c1-r1c2"}, "not a cell"),
        ({"mark": "r1c2=x"}, "r1c2=x"),
        ({"mark": "r1c1=#"}, "holds a clue"),
    ],
)
def test_a_bad_note_is_named(look, cause):
    with pytest.raises(kuromasu.UsageError, match=re.escape(cause)):
        kuromasu.annotate(UNSOLVABLE).draw(**look)


def test_an_arrow_may_be_two_pairs():
    assert checked_look({"arrow": ((1, 2), (3, 4))}) == checked_look({"arrow": ["r1c2-r3c4"]})


@pytest.mark.parametrize(
    ("words", "note"),
    [
        ("annotate --ring r1c1 --color red", "--color has no effect"),
        ("annotate --mark r1c2=# --color red --style hatch --opacity 1", None),
        ("annotate --ring r1c1 --caption", "--caption has no effect"),
        ("annotate", "No note was given"),
        ("check --opacity 1 -o a.png", "--opacity has no effect"),
        ("read --style hatch -o a.png", "--style has no effect"),
        ("read --style circled -o a.png", None),
        ("read --timeout 3", "--timeout has no effect"),
        ("read --overwrite", "--overwrite has no effect"),
        ("hint --fill r1c1", "add -o FILE"),
        ("solve --view crop", "--view has no effect"),
        ("solve --no-image --fill r1c1", "no effect with --no-image"),
        ("solve --color red --style hatch --caption", None),
        ("walkthrough", None),
        ("key -o a.pdf --unsolved --style hatch", "--style has no effect"),
    ],
)
def test_an_option_with_no_effect_gets_a_note(command, words, note):
    done = command(*words.split(), "3x2:4d2")
    assert done.code == 0 and (done.err.count(note) == 1 if note else done.err == "")


def test_python_warns_of_circles_on_a_photo(bent):
    with pytest.warns(RuntimeWarning, match="^style circled has no effect"):
        bent.draw(style="circled")
