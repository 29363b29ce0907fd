"""The rule for trust, on a real reading in which single cells are changed."""

import subprocess
import sys
import time
from dataclasses import replace
from itertools import combinations

import pytest

from kuromasu.trust.candidates import candidates
from kuromasu.trust.reconcile import settle, weigh
from kuromasu.trust.verdict import Repair
from solver import Puzzle, solve
from tests.support.apps import draw
from vision.reading import UNNAMED, CellReading, Guess
from vision.recognise.reread import merged
from vision.scan import scan


def cell(network, tesseract=None):
    return CellReading(tuple(Guess(*pair) for pair in network.items()), tesseract and Guess(tesseract, 0.9))


@pytest.mark.parametrize(
    ("network", "tesseract", "may_be"),
    [
        ({"7": 0.999, "1": 0.001}, "7", ("7",)),
        ({"7": 0.9, "1": 0.1}, "7", ("7", "1")),
        ({"7": 0.9, "1": 0.1}, UNNAMED, ("7", "1")),
        ({}, "7", ("7",)),
        ({"7": 0.999}, "1", ("7", "1")),
        ({"7": 0.6, "1": 0.4}, "1", ("1", "7")),
        ({UNNAMED: 0.99}, UNNAMED, ("?", ".")),
        ({}, UNNAMED, ("?", ".")),
        ({"6": 0.4, "9": 0.35, "8": 0.25}, UNNAMED, ("6", "9", "8", "?", ".")),
        ({"14": 0.999}, "144", ("14", "?")),
    ],
)
def test_the_table(network, tesseract, may_be):
    assert candidates(cell(network, tesseract)) == may_be


def test_a_cell_unlike_the_others_may_hide_anything_though_both_readers_agree():
    assert candidates(replace(cell({"4": 1.0}, "4"), obscured=True)) == ("4", "?", ".")


def test_a_number_too_large_for_the_grid_is_no_candidate_unless_plainly_printed():
    assert candidates(cell({"42": 0.6, "12": 0.4}), largest=17) == ("12",)
    assert candidates(cell({"42": 0.999, "12": 0.001}, "42"), largest=17) == ("42",)
    assert "42" not in candidates(replace(cell({"42": 0.97, "12": 0.03}), written=1.0), largest=17)


def test_tesseract_brings_no_number_of_its_own_to_a_struck_clue():
    assert candidates(replace(cell({"7": 0.999}, "4"), struck=True)) == ("7",)


def test_a_second_look_is_averaged_and_never_erases_dissent():
    again = merged(cell({"3": 0.6, "8": 0.4}, "8"), (Guess("3", 1.0),), Guess("3", 0.99))
    assert (again.network, again.tesseract.text) == ((Guess("3", 0.8), Guess("8", 0.2)), "8")


@pytest.fixture(scope="module")
def puzzle(label):
    return label("range-dark.png")


@pytest.fixture(scope="module")
def picture(puzzle):
    return draw(puzzle["clues"])


@pytest.fixture(scope="module")
def reading(picture):
    return scan(picture).readings[0]


@pytest.fixture(scope="module")
def needed(puzzle):
    """Two clues without which the puzzle has several solutions."""
    whole = Puzzle.from_rows([row.split() for row in puzzle["clues"]])
    for pair in combinations(whole.clues, 2):
        if solve(replace(whole, clues={at: clue for at, clue in whole.clues.items() if at not in pair})).count == 2:
            return {(row, col): puzzle["clues"][row].split()[col] for row, col in pair}
    raise AssertionError("the sample has too many clues")


def changed(reading, changes):
    rows = (tuple(changes.get((r, c), old) for c, old in enumerate(row)) for r, row in enumerate(reading.cells))
    return replace(reading, cells=tuple(rows))


def weighed(reading, changes=None, overruled=None):
    return weigh(changed(reading, changes or {}), overruled or {}, time.monotonic() + 30)


def test_the_rules_repair_a_doubt_and_say_so(reading, puzzle):
    verdict = weighed(reading, {(0, 0): cell({"19": 0.99}, "10")})
    assert (verdict.status, verdict.repairs) == ("solved", (Repair((0, 0), "19", "10"),))
    assert list(verdict.outcome.solution) == puzzle["solution"]


def test_a_clear_misprint_is_not_repaired(reading):
    verdict = weighed(reading, {(0, 0): cell({"19": 1.0}, "19")})
    assert (verdict.status, verdict.clues[0][0], verdict.repairs) == ("no-solution", "19", ())


def test_a_clash_that_hangs_on_a_doubt_is_uncertain_until_the_user_settles_it(reading):
    doubt = {(0, 0): cell({"13": 0.9, "12": 0.1})}
    assert weighed(reading, doubt).status == "uncertain"
    assert weighed(reading, doubt, {(0, 0): "10"}).status == "solved"


def test_a_stain_on_a_black_cell_is_no_clue(reading, puzzle):
    black = next((r, row.index("#")) for r, row in enumerate(puzzle["solution"]) if "#" in row)
    verdict = weighed(reading, {black: cell({UNNAMED: 1.0})})
    assert (verdict.status, verdict.repairs) == ("solved", (Repair(black, "?", "."),))


def test_several_solutions_are_the_puzzles_fault_only_without_doubts(reading, needed):
    assert weighed(reading, dict.fromkeys(needed, cell({".": 1.0}))).status == "multiple"
    assert weighed(reading, dict.fromkeys(needed, cell({UNNAMED: 1.0}))).status == "uncertain"


def test_doubt_about_the_lattice_is_never_repaired(reading):
    assert weighed(replace(reading, sure_of_lattice=False)).status == "uncertain"


def test_the_closer_look_settles_what_it_reads_clearly(reading, picture, needed):
    vague = changed(reading, {place: cell({clue: 0.985, UNNAMED: 0.015}, UNNAMED) for place, clue in needed.items()})
    assert weighed(vague).status == "uncertain"
    verdict = settle(vague, picture)
    assert (verdict.status, verdict.doubts, len(verdict.reading.strips)) == ("solved", (), 2)


def test_cells_that_may_hide_anything_come_first_among_the_doubts(reading, needed):
    hidden = dict.fromkeys(needed, replace(cell({".": 1.0}), obscured=True))
    verdict = weighed(reading, {(0, 1): cell({".": 0.9, "2": 0.1})} | hidden)
    assert (verdict.status, {doubt.cell for doubt in verdict.doubts[:2]}) == ("uncertain", set(needed))


def test_scikit_image_is_not_imported_for_a_clear_picture(samples):
    script = "import sys, kuromasu; print(kuromasu.solve(sys.argv[1]).status, 'skimage' in sys.modules)"
    assert (
        subprocess.check_output([sys.executable, "-c", script, samples / "range-dark.png"], text=True)
        == "solved False\n"
    )
