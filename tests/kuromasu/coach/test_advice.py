import random
import re

import pytest
from hypothesis import given, settings

from kuromasu.coach.advice import Coach
from kuromasu.messages import say, word
from solver import Puzzle
from solver.explain import Position, likely_misconception, violations
from tests.solver.grids import brute_force, cells_of, puzzle, seeds, solvable_puzzles, varied_puzzles

SMALL = puzzle("4 . .", ". . 2")  # its one solution has r2c2 black
BLANK = puzzle(". . .", ". . .", ". . .")


def check(grid, marks, show=False, **settings):
    return Coach(grid, marks, **settings).check(show)


def hint(grid, marks, steps=1, all_steps=False, **settings):
    return Coach(grid, marks, **settings).hint(None if all_steps else steps)


def test_on_track_says_how_far_along():
    advice = check(SMALL, [".o.", "..."])
    assert advice.status == "on-track"
    assert word(advice.message, "en") == "On track: no mistakes so far, with 1 of 4 cells marked (25%)."


@pytest.mark.parametrize("marks", [["...", ".#."], [".oo", "o#."]])
def test_the_shading_alone_completes_a_puzzle(marks):
    assert check(SMALL, marks).status == hint(SMALL, marks).status == "complete"


def test_an_untouched_grid_is_not_complete_even_if_it_needs_no_shading():
    grid = puzzle("3 .", ". 3")
    assert (check(grid, ["..", ".."]).status, hint(grid, ["..", ".."]).status) == ("on-track", "hint")
    assert check(grid, [".o", "o."]).status == "complete"


def test_with_several_solutions_a_legal_shading_still_gets_its_next_step():
    assert check(BLANK, ["#..", "...", "..."]).status == "complete"
    assert hint(BLANK, ["#..", "...", "..."]).steps[0].rule == "neighbours"
    assert hint(BLANK, ["#oo", "ooo", "ooo"]).status == "complete"


@pytest.mark.parametrize(
    ("marks", "shape"),
    [
        (["o#o.", ".o..", "....", "...."], "r2c1 would make a wall from edge to edge with r1c2"),
        (["..o..", ".o#o.", "o#o..", ".o#o.", "..o.."], "r3c4 would close a ring with r2c3, r3c2 and r4c3"),
    ],
)
def test_a_passage_names_the_wall(marks, shape):
    assert shape in word(hint(Puzzle(len(marks), len(marks[0]), {}), marks).steps[0].text, "en")


def test_mistakes_are_counted_and_only_shown_on_request():
    hidden, shown = (check(SMALL, ["...", ".o."], show=show) for show in (False, True))
    assert (hidden.status, hidden.mistakes, hidden.broken) == ("mistakes", (), ())
    assert word(hidden.message, "en") == "1 mark is wrong. To see where, use check --show."
    assert (shown.mistakes, word(shown.message, "en")) == (((1, 1),), "1 mark is wrong: r2c2.")


@pytest.mark.parametrize(
    ("marks", "named", "reminder", "cell"),
    [
        (["..o", ".o."], "The 2 at r2c3 already sees 3 cells, counting itself.", "its own cell too", (1, 2)),
        (["...", "#.."], "The 4 at r1c1 can now see only 3 cells, counting itself.", "never diagonally", (0, 0)),
        ([".##", "..."], "The shaded cells r1c2 and r1c3 share a side.", "may meet at a corner", (0, 2)),
        (["..#", ".#."], "The shading at r1c3 and r2c2 cuts r2c3 off", "does not join them", (1, 1)),
    ],
)
def test_a_broken_rule_is_always_named_with_its_reminder(marks, named, reminder, cell):
    advice = check(SMALL, marks)
    assert word(advice.message, "en").index(named) < word(advice.message, "en").index(reminder)
    assert cell in advice.broken
    assert advice.mistakes == ()


@pytest.mark.parametrize("best", ["o", "#", "."])
def test_a_mark_that_may_be_misread_is_neither_blamed_nor_cleared(best):
    for ask in (check, hint):
        advice = ask(SMALL, ["...", f".{best}."], doubtful={(1, 1): (best, "o", ".")})
        assert (advice.status, advice.mistakes, advice.steps) == ("uncertain", (), ())


def test_a_doubt_that_changes_nothing_is_no_obstacle():
    doubtful = {(0, 1): ("o", ".")}
    assert check(SMALL, [".o.", "..."], doubtful=doubtful).status == "on-track"
    assert check(SMALL, [".o.", ".o."], doubtful=doubtful, show=True).mistakes == ((1, 1),)


def test_a_hint_is_one_step_with_its_reason():
    (step,) = hint(SMALL, ["...", "..."]).steps
    assert (step.rule, step.white, step.because) == ("needs", ((0, 1), (0, 2), (1, 0)), ((0, 0),))
    assert set(step.sight) == set(step.white)
    assert word(step.text, "en") == (
        "The 4 at r1c1 can see at most 4 cells, counting itself, and needs every one. "
        "So r1c2, r1c3 and r2c1 are unshaded."
    )


def test_a_hint_in_italian():
    (step,) = hint(SMALL, [".oo", "o.."]).steps
    assert word(step.text, "it").startswith("Il 2 in riga 2, colonna 3 vede già 2 caselle")
    assert word(step.text, "it").endswith("Quindi è nera la casella in riga 2, colonna 2.")


def test_a_hint_names_a_doubtful_clue_by_the_number_that_it_must_be():
    doubted = Puzzle(2, 3, {(0, 0): frozenset({4, 9}), (1, 2): frozenset({2})})
    assert hint(doubted, ["...", "..."]).steps == hint(SMALL, ["...", "..."]).steps


def test_a_wrong_mark_comes_before_any_hint():
    advice = hint(SMALL, ["...", ".o."])
    assert (advice.status, advice.steps, advice.mistakes) == ("mistakes", (), ())
    assert word(advice.message, "en").startswith("1 mark is wrong.")


def test_all_steps_walk_to_the_end():
    advice = hint(SMALL, ["...", "..."], all_steps=True)
    assert [step.rule for step in advice.steps] == ["needs", "reached"]
    assert word(advice.message, "en") == (
        "2 steps finish the puzzle. The hardest rule needed: a number that needs all that it can see."
    )


def test_marks_that_only_fail_together_blame_no_single_cell():
    advice = check(BLANK, [".#.", "#..", "..."], show=True)
    assert (advice.status, advice.mistakes) == ("mistakes", ())
    assert "no solution has these together: r1c2 and r2c1" in word(advice.message, "en")


def test_with_several_solutions_there_may_be_no_step():
    advice = hint(puzzle(". . .", ". 4 .", ". . ."), ["..."] * 3)
    assert (advice.status, advice.steps) == ("multiple", ())


def test_no_solution_and_no_time():
    advice = check(puzzle("9 .", ". ."), ["..", ".."])
    assert advice.status == "no-solution"
    assert hint(SMALL, ["...", "..."], timeout=0).status == "timeout"


@settings(max_examples=200)
@given(solvable_puzzles, seeds)
def test_a_mark_is_wrong_only_if_no_solution_has_it(grid, seed):
    rng = random.Random(seed)
    marks = [
        "".join("." if (r, c) in grid.clues else rng.choice("#oo........") for c in range(grid.cols))
        for r in range(grid.rows)
    ]
    black, white = cells_of(marks, "#"), cells_of(marks, "o")
    wrong = [cell for cell in black if not brute_force(grid, black=[cell])]
    wrong += [cell for cell in white if not brute_force(grid, white=[cell])]
    advice = check(grid, marks, show=True)
    assert list(advice.mistakes) == sorted(wrong)
    assert (advice.status == "mistakes") == (not brute_force(grid, black, white))


def named_in_english(text):
    return {(int(r) - 1, int(c) - 1) for r, c in re.findall(r"r(\d+)c(\d+)", text)}


def named_in_italian(text):
    assert not named_in_english(text)
    lines = re.findall(r"(riga|colonna) (\d+), (?:colonn[ae]|righe) (\d+(?:, \d+)*(?: e \d+)?)", text)
    pairs = [(kind, int(line) - 1, int(n) - 1) for kind, line, others in lines for n in re.findall(r"\d+", others)]
    return {(line, n) if kind == "riga" else (n, line) for kind, line, n in pairs}


NAMED = {"en": named_in_english, "it": named_in_italian}


@pytest.mark.parametrize(("lang", "search"), [("en", "Only a search"), ("it", "Solo una ricerca")])
def test_every_step_names_its_cells_and_owns_up_to_a_search(lang, search):
    rules = set()
    for grid in varied_puzzles(15):
        for step in hint(grid, ["." * grid.cols] * grid.rows, all_steps=True).steps:
            rules.add(step.rule)
            text = word(step.text, lang)
            if step.rule != "neighbours":
                assert NAMED[lang](text) >= {*step.black, *step.white, *step.implied}
            assert not re.search(r"\(\)|  | [,;.]", text)
            assert (search in word(step.text, lang)) == (step.rule == "search")
    assert rules >= {"total", "suppose", "search"}


def test_a_player_who_only_shades_gets_a_real_deduction_that_names_the_cells_it_counts_on():
    grid = puzzle(". . . . .", ". 4 . 3 .", ". . . . .", "5 . . . 8")
    marks = ["....o", "....o", "#...o", ".ooo."]
    (step,) = hint(grid, marks).steps
    assert (step.rule, step.black, step.implied) == ("reached", ((0, 1), (1, 2)), ((1, 0), (2, 1)))
    assert step.because == ((1, 1), (2, 0))
    assert word(step.text, "en").startswith("The cells r2c1 and r3c2 are beside shaded ones, so they are unshaded.")
    dotted = hint(grid, ["....o", "o...o", "#o..o", ".ooo."]).steps[0]
    assert (dotted.black, dotted.implied) == (step.black, ()) and word(dotted.text, "en").startswith("The 4 at r2c2")
    rules = [told.rule for told in hint(grid, marks, all_steps=True).steps]
    assert "neighbours" not in rules[:-1] and rules[-1] == "neighbours"


def test_so_many_steps_are_the_start_of_the_whole_walk():
    grid, marks = puzzle(". . . . .", ". 4 . 3 .", ". . . . .", "5 . . . 8"), ["....."] * 4
    whole, three = hint(grid, marks, all_steps=True), hint(grid, marks, steps=3)
    assert three.steps == whole.steps[:3] and word(three.message, "en") == "Here are the next 3 steps."
    assert hint(grid, marks, steps=99) == whole


def test_a_sentence_on_arm_lengths_leaves_out_the_arms_that_cannot_grow():
    grid = puzzle("10 4 6 . . .", *[". . . . . ."] * 9)
    marks = ["......", "o.....", "o.....", "o.....", "o.....", "......", "o.....", "......", "o.....", "......"]
    totals = [step for step in hint(grid, marks, all_steps=True).steps if step.rule == "total"]
    text = word(totals[0].text, "en")
    assert "The 10 at r1c1 needs 9 cells besides itself" in text and "to the right" in text
    assert "upwards" not in text and "to the left" not in text


@pytest.mark.parametrize(("number", "said"), [(1, "L'1 in"), (5, "Il 5 in"), (8, "L'8 in"), (11, "L'11 in")])
def test_an_italian_number_gets_its_own_article(number, said):
    grid = puzzle(" ".join([str(number), *"." * (number - 1)])) if number > 1 else puzzle("1 .")
    assert word(hint(grid, ["." * grid.cols]).steps[0].text, "it").startswith(said)


@pytest.mark.parametrize(
    ("rows", "marks", "reminder"),
    [
        (["3 . . . ."], [".ooo."], "its own cell too"),
        (["2 . . . ."], [".oooo"], "ends only at a shaded cell"),
        (["2 . ? . ."], [".o.o."], "do not block"),
        ([". . . .", ". 7 . .", ". . . .", ". . . ."], ["....", "...#", "....", ".#.."], "never diagonally"),
        ([". . . . .", "6 . . . .", ". . . . ."], [".....", "..#..", "....."], "only once"),
        (["8 . 5 . . . . ."], ["....#..."], "not added up"),
        (["3 . . .", ". . . .", ". . . ."], ["..#.", ".#..", "#..."], "no islands"),
    ],
)
def test_the_reminder_is_the_one_that_fits_the_slip(rows, marks, reminder):
    position = Position(puzzle(*rows), cells_of(marks, "#"), cells_of(marks, "o"))
    slip = likely_misconception(position, next(violations(position)))
    assert reminder in say("en", f"coach.reminder.{slip}")


def test_a_rule_that_is_broken_twice_gets_one_reminder():
    text = word(check(SMALL, ["..o", "#o."]).message, "en")
    assert "The 4" in text and "The 2" in text and text.count("Remember") == 1
