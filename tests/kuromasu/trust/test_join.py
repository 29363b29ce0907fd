from dataclasses import replace

import pytest

from kuromasu.trust.align import offset
from kuromasu.trust.candidates import candidates
from kuromasu.trust.join import MOST_VIEWS, Joined, View, absorb, grouped
from kuromasu.trust.reconcile import settle
from tests.support.evidence import cell, ink, sure
from vision.evidence import CellEvidence, Ending, Evidence, Side, Style

CLUES = [
    "10 4 6 . . .",
    ". . . . . 3",
    ". . . 7 . .",
    ". . . . . 3",
    ". 8 . . . .",
    ". . . . 6 .",
    "7 . . . . .",
    ". . 9 . . .",
    "4 . . . . .",
    ". . . 4 6 5",
]
WHOLE = sure(CLUES)
GLARE = CellEvidence(hidden=0.95)


def rows(first, last, changes=None, clues=CLUES):
    """A view of these rows, which the picture's edge cuts off from the others."""
    ends = (first == 0, True, last == len(clues), True)
    sides = tuple(Side(Ending.BORDER if end else Ending.PAST_EDGE, 1.0, float(end)) for end in ends)
    return Evidence(sure(clues, changes).grid[first:last], sides)


def washed(*lines, changes=None):
    return sure(CLUES, {(row, col): GLARE for row in lines for col in range(6)} | (changes or {}))


def puzzles(*views):
    return grouped([View(view, order, order) for order, view in enumerate(views)])


def joined(*views):
    (puzzle,) = puzzles(*views)
    return puzzle.evidence


def members(*views):
    return [[view.origin for view in puzzle.views] for puzzle in puzzles(*views)]


def solved_clues(evidence):
    verdict = settle(evidence)
    return verdict.status == "solved" and list(map(" ".join, verdict.clues))


@pytest.mark.parametrize(
    "views", [(rows(0, 7), rows(2, 10)), (rows(2, 10), rows(0, 7)), (washed(1, 2, 3), washed(8, 9))]
)
def test_views_that_settle_nothing_alone_are_solved_together(views):
    assert [settle(view).status for view in views] == ["uncertain"] * 2
    assert solved_clues(joined(*views)) == CLUES


def test_a_view_bridges_two_that_do_not_overlap():
    assert members(rows(0, 5), rows(5, 10)) == [[0], [1]]
    assert solved_clues(joined(rows(0, 5), rows(5, 10), rows(1, 9))) == CLUES


def test_a_side_that_no_view_shows_stays_cut_off():
    assert joined(rows(0, 7), rows(1, 9)).cut_off == ("bottom",)


def test_what_every_view_hides_stays_hidden():
    both = joined(washed(0, 8, 9), washed(4, 8, 9))
    assert settle(both).status == "uncertain" and both.cells[9, 5].hidden > 0.9 and both.cells[0, 0].hidden < 0.01


def test_two_shared_clues_are_too_few():
    assert offset(rows(0, 6), rows(4, 10)) is None
    assert offset(rows(0, 6), rows(2, 10)) == (2, 0)


def test_a_pattern_that_repeats_is_not_joined():
    repeating = ["2 . 3 . . .", ". 4 . . 5 .", ". . . 6 . 7"] * 4
    assert offset(rows(1, 10, clues=repeating), rows(2, 11, clues=repeating)) is None


@pytest.mark.parametrize("change", [{(4, 1): "3"}, {(4, 1): "."}, {(4, 3): "5"}])
def test_a_twin_that_differs_in_one_cell_is_not_joined(change):
    twin = sure(CLUES, {place: cell({text: 1.0}) for place, text in change.items()})
    assert members(WHOLE, twin) == [[0], [1]]


def test_a_twin_that_lacks_a_row_is_not_joined():
    assert members(WHOLE, sure(CLUES[:-1])) == [[0], [1]]


@pytest.mark.parametrize("place", range(3))
def test_a_view_that_fits_either_twin_joins_neither(place):
    views = [WHOLE, sure(CLUES, {(4, 1): cell({"3": 1.0})})]
    views.insert(place, washed(4))
    assert members(*views) == [[0], [1], [2]]


def test_two_grids_of_one_picture_are_never_one_puzzle():
    assert len(grouped([View(WHOLE, 0, "left"), View(sure(CLUES), 0, "right")])) == 2


def test_a_border_that_another_view_sees_past_is_in_doubt():
    seeming_whole, longer = sure(CLUES[:8]), rows(0, 9)
    assert not joined(seeming_whole, longer).sure_of_size


@pytest.mark.parametrize("doubtful", [cell({"8": 0.9, "3": 0.1}), cell({"8": 1.0}, hidden=0.1), cell({"8": 1.0}, "3")])
def test_twenty_looks_at_one_smudge_are_no_proof(doubtful):
    many = joined(*(sure(CLUES, {(4, 1): doubtful}) for _ in range(20)))
    assert candidates(many.cells[4, 1], 15) == pytest.approx(candidates(doubtful, 15))


def test_one_lucky_frame_does_not_clear_a_cover():
    views = [sure(CLUES, {(4, 1): cell({"3": 1.0}, hidden=hidden)}) for hidden in [0.02, *[0.3] * 19]]
    assert "?" in candidates(joined(*views).cells[4, 1], 15)


def test_a_clue_that_views_read_differently_is_in_doubt():
    both = joined(sure(CLUES, {(4, 1): cell({"3": 1.0})}), sure(CLUES, {(4, 1): cell({"8": 0.7, "6": 0.3})}))
    assert {"3", "8"} <= candidates(both.cells[4, 1], 15).keys()


def test_a_misreading_is_borne_only_where_the_camera_stayed_on_the_page():
    first, slip = Joined.of([View(WHOLE, 0, 0)]), View(sure(CLUES, {(4, 1): cell({"3": 1.0})}), 1, 1)
    assert len(absorb([first], slip)) == 2
    (both,) = absorb([first], slip, followed=first)
    assert candidates(both.evidence.cells[4, 1], 15).keys() == {"3", "8"}


def test_a_last_view_that_reads_a_clue_otherwise_is_noticed():
    unsure_twin = sure(CLUES, {(4, 1): cell({"3": 0.7, "8": 0.3})})
    assert [puzzle.is_contradicted for puzzle in puzzles(WHOLE, sure(CLUES), unsure_twin)] == [True]
    assert [puzzle.is_contradicted for puzzle in puzzles(WHOLE, washed(4))] == [False]


def test_the_later_view_has_the_say_on_marks_where_it_sees_them():
    shaded = ink(Style.SHADED, shaded=1.0)
    before, after = sure(CLUES, {(1, 1): shaded, (8, 3): shaded}), washed(8, changes={(1, 3): shaded})
    marks = settle(joined(before, after)).marks
    assert (marks[1], marks[8]) == ("...#..", "...#..")


def test_a_new_mark_that_the_later_view_shows_poorly_is_in_doubt():
    both = joined(WHOLE, sure(CLUES, {(3, 3): replace(ink(Style.SHADED, shaded=1.0), hidden=0.4)}))
    assert [doubt.cell for doubt in settle(both).doubts] == [(3, 3)]


def test_a_number_that_the_player_wrote_meanwhile_is_no_clue():
    verdict = settle(joined(WHOLE, sure(CLUES, {(3, 3): cell({"5": 1.0}, pencilled=0.999)})))
    assert (verdict.status, verdict.pencilled) == ("solved", ((3, 3),))


def test_thinning_keeps_the_view_that_alone_shows_a_part():
    (many,) = puzzles(washed(8, 9), *(washed(0, 1) for _ in range(MOST_VIEWS + 2)))
    assert len(many.thinned().views) == MOST_VIEWS and solved_clues(many.thinned().evidence) == CLUES
