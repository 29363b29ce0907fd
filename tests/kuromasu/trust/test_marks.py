"""How a group of marks gets its meaning, on evidence written by hand."""

import pytest

from kuromasu.trust.reconcile import settle
from kuromasu.trust.verdict import unmarked
from tests.support.evidence import cell, ink, sure
from vision.evidence import UNNAMED, Style

EITHER = {"shaded": 0.45, "unshaded": 0.45}


def weighed(game, *groups, **told):
    return settle(sure(game.clues, {place: seen for places, seen in groups for place in places}), **told)


def marks(verdict, places):
    return {verdict.marks[row][col] for row, col in places}


def test_a_look_that_could_mean_either_takes_the_meaning_that_fits(game, black, white):
    verdict = weighed(
        game, (black, ink(Style.DISC, **EITHER)), (white[:12], ink(Style.CROSS, shaded=0.45, unshaded=0.549))
    )
    assert (marks(verdict, black), marks(verdict, white[:12]), verdict.maybe_wrong) == ({"#"}, {"o"}, [])
    assert set(verdict.assumptions) == {(Style.DISC, "#"), (Style.CROSS, "o")}


def test_one_slip_among_them_is_the_players(game, black, white):
    verdict = weighed(game, ([*black, white[0]], ink(Style.DISC, **EITHER)))
    assert (verdict.wrong_marks, verdict.maybe_wrong) == ([white[0]], [])


def test_the_solution_alone_does_not_turn_plain_shading_white(game, white):
    verdict = weighed(game, (white[:2], ink(Style.SHADED, shaded=0.999)))
    assert marks(verdict, white[:2]) == {"#"} and sorted(verdict.wrong_marks + verdict.maybe_wrong) == white[:2]


def test_a_dot_in_every_empty_cell_is_the_pages_own(game, black, white):
    verdict = weighed(game, (black + white, ink(Style.DOT, unshaded=0.05)))
    assert (marks(verdict, black + white), verdict.assumptions) == ({"."}, [(Style.DOT, ".")])


def test_fills_of_two_hues_are_two_groups(game, black, white):
    red, green = ink(Style.COLOUR, **EITHER, middle=(-1, 1.0, 0.5)), ink(Style.COLOUR, **EITHER, middle=(-1, -0.6, 0.3))
    verdict = weighed(game, (black, red), (white, green))
    assert (marks(verdict, black), marks(verdict, white), verdict.maybe_wrong) == ({"#"}, {"o"}, [])


def test_two_pale_fills_on_a_screen_are_two_groups_and_an_answer_settles_only_its_own(game, black, white):
    highlight = ink(Style.TINT, unshaded=0.5, middle=(-0.09, -0.14, -0.06))
    marked = ink(Style.TINT, unshaded=0.5, middle=(-0.14, -0.2, -0.1))
    verdict = weighed(game, ([black[0], *white[:3]], highlight), (white[3:9], marked), marks={white[3]: "o"})
    assert marks(verdict, white[3:9]) == {"o"} and not verdict.wrong_marks


@pytest.mark.parametrize("is_under_a_clue", [False, True])
def test_a_tint_that_looks_like_the_pages_own_may_be_marks_unless_a_clue_has_it_too(
    is_under_a_clue, game, black, white
):
    colour = {"middle": (-0.2, -0.2, -0.2), "ground": (-0.2, -0.2, -0.2)}
    clues = [([place], cell({str(number): 1.0}, **colour)) for place, number in game.numbers.items()]
    verdict = weighed(game, ([black[0], *white[:6]], ink(Style.PATTERN, **colour)), *clues[: 2 * is_under_a_clue])
    assert verdict.maybe_wrong == black[:1] * (not is_under_a_clue)


def test_an_answer_about_one_mark_settles_all_that_look_like_it(game, black, white):
    crosses = [black[0], white[0], white[1]], ink(Style.CROSS, **EITHER)
    assert weighed(game, crosses).maybe_wrong
    verdict = weighed(game, crosses, marks={white[0]: "o"})
    assert (verdict.wrong_marks, verdict.doubts) == ([black[0]], ())


def test_a_move_in_a_group_that_is_sure_changes_only_its_cell(game, white):
    verdict = weighed(game, (white[:6], ink(Style.DOT, unshaded=1.0)), marks={white[0]: "#"})
    assert (marks(verdict, white[1:6]), verdict.wrong_marks) == ({"o"}, [white[0]])


def test_a_doubtful_mark_is_listed_by_its_look_and_not_by_the_solution(game, black, white):
    seen = ink(Style.CROSS, shaded=0.4, unshaded=0.6)
    assert [weighed(game, ([place], seen)).doubts[0].marks for place in (black[0], white[0])] == [("o", "#")] * 2


@pytest.mark.parametrize("seen", [cell({UNNAMED: 1.0}), cell({".": 1.0}, hidden=0.5), cell({"1": 0.9, ".": 0.1})])
def test_ink_that_is_unaccounted_for_leaves_a_check_open(game, white, seen):
    assert weighed(game, (white[:1], seen)).maybe_wrong == white[:1]
    assert weighed(game, (white[:1], seen), clues={white[0]: "."}).maybe_wrong == white[:1]
    assert weighed(game, (white[:1], seen), clues={white[0]: "."}, marks={white[0]: "."}).maybe_wrong == []


def test_unmarked_keeps_only_the_marks_that_were_given(game, black, white):
    verdict = unmarked(weighed(game, (white, ink(Style.SHADED, 0.7, shaded=1.0))), {black[0]: "#"})
    assert ("".join(verdict.marks).replace(".", ""), verdict.doubts) == ("#", ())


def test_the_solution_never_explains_a_single_slip_away(game, black):
    tint = ink(Style.TINT, shaded=0.7, unshaded=0.1, middle=(-0.3, 0, 0))
    assert weighed(game, (black[:1], tint)).maybe_wrong == black[:1]
