from dataclasses import replace

import pytest

from kuromasu.trust.candidates import WARINESS, candidates
from tests.support.evidence import cell
from vision.evidence import UNNAMED, Guess


@pytest.mark.parametrize(
    ("seen", "may_be"),
    [
        (cell({"7": 0.999, "1": 0.001}, "7"), "7"),
        (cell({"7": 0.8, "1": 0.2}, "7"), "7 1"),
        (cell({"7": 0.95, "1": 0.05}, "7"), "7"),
        (cell({"7": 0.6, "1": 0.4}, "1"), "1 7"),
        (cell({"7": 0.9, "1": 0.1}, UNNAMED), "7 1"),
        (cell({"7": 0.999}, "1"), "7 1"),
        (replace(cell({"7": 0.8, "1": 0.2}), tesseract=Guess("1", 0.6)), "7 1"),
        (cell({"9": 0.9, UNNAMED: 0.1}, "9", by_hand=1, struck=True), "9"),
        (cell({"9": 0.9, UNNAMED: 0.1}, "4", by_hand=1, struck=True), "9 ? ."),
        (cell({"3": 0.59, "9": 0.38, "8": 0.03}, "3"), "3 9 8"),
        (cell({"11": 0.999}, "1"), "11"),
        (cell({"11": 0.9, "1": 0.1}, "1"), "11 1"),
        (cell({"7": 0.999}, "4", by_hand=1), "7"),
        (cell({"5": 0.97, "3": 0.03}, by_hand=1), "5"),
        (cell({"5": 0.97, "3": 0.03}, by_hand=1, struck=True), "5 3"),
        (cell({"5": 0.62, "9": 0.35, "3": 0.03}, by_hand=1), "5 9 3"),
        (cell({".": 0.999}, "0"), "."),
        (cell({"14": 0.999}, "144"), "14"),
        (cell({UNNAMED: 0.99}), "? ."),
        (cell({"4": 1.0}, "4", hidden=0.2), "4 ? ."),
        (cell({".": 1.0}, hidden=0.9), ". ?"),
        (cell({"5": 0.8} | {str(number): 0.005 for number in range(10, 50)}), "5 ?"),
    ],
)
def test_what_a_cell_may_be(seen, may_be):
    assert " ".join(candidates(seen)) == may_be


def test_a_number_too_large_for_the_grid_is_no_candidate_unless_plainly_printed():
    assert list(candidates(cell({"42": 0.6, "12": 0.4}), 17)) == ["12"]
    assert list(candidates(cell({"42": 0.999, "12": 0.001}, "42"), 17)) == ["42"]
    assert list(candidates(cell({"42": 0.999}, "42", by_hand=0.05), 17)) == ["42"]
    assert list(candidates(cell({"42": 0.999}, by_hand=1), 17)) == ["?", "."]


def test_a_players_number_is_seen_but_is_no_clue():
    written = cell({"3": 1.0}, by_hand=1, pencilled=0.999)
    assert (list(candidates(written)), list(candidates(written, 17))) == (["3"], ["."])


def test_tesseract_reading_a_number_does_not_make_it_a_clue():
    assert list(candidates(cell({"3": 1.0}, "3", by_hand=0.2, pencilled=0.1), 17)) == ["3", "."]


def test_wariness_heeds_smaller_chances():
    faint = cell({"7": 0.995, "1": 0.005})
    assert (list(candidates(faint, 17)), list(candidates(faint, 17, WARINESS))) == (["7"], ["7", "1"])
