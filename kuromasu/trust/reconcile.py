"""The one place where pixels meet rules.

Each cell goes to the solver once, as the set of all that it may be, and `solved` means that this puzzle of sets has
exactly one solution. There is no search through guesses: one look-alike digit gives a unique, wrong solution 4% of
the time, so every further guess would be another chance to solve the wrong puzzle.
"""

import math
import time
from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import product

from kuromasu.trust.candidates import Sets, as_clues, as_seen, by_hand, cells
from kuromasu.trust.decoration import FILLS
from kuromasu.trust.genre import looks_foreign
from kuromasu.trust.marks import interpret
from kuromasu.trust.verdict import Doubt, Place, Repair, Verdict
from solver import Outcome, Puzzle, any_number, seen, solve
from vision.arrays import Pixels
from vision.reading import ANY_NUMBER, NO_CLUE, Reading
from vision.scan import closer_look

MOST_DOUBTFUL = 0.4  # of the clues: in a picture that bad, the rest cannot be trusted either
MOST_READINGS = 16  # that are each solved to show that the doubts do not change `multiple`
LEGIBLE = 0.9  # handwriting that the network is this sure of does not count towards a bad picture
BEYOND_DOUBT = 0.9995  # and it must be this sure before the puzzle itself is blamed


def as_read(reading: Reading, *, clues: Mapping[Place, str] = {}, marks: Mapping[Place, str] = {}) -> Verdict:
    """The best reading, with no help from the rules."""
    sets = as_seen(reading) | _told(clues)
    return _with_marks(Verdict("read", _best(reading, sets), (), doubts=_doubts(sets), reading=reading), marks)


def settle(
    reading: Reading,
    pixels: Pixels,
    *,
    clues: Mapping[Place, str] = {},
    marks: Mapping[Place, str] = {},
    timeout: float = 30.0,
) -> Verdict:
    """What the readers and the rules together can vouch for, after one closer look where that may help."""
    deadline = time.monotonic() + timeout
    verdict = weigh(reading, clues, deadline)
    if verdict.status == "uncertain" and verdict.doubts and verdict.lattice_is_trusted:
        started = time.monotonic()
        again = closer_look(reading, pixels, [doubt.cell for doubt in verdict.doubts])
        verdict = verdict if again is reading else weigh(again, clues, deadline + time.monotonic() - started)
    return _with_marks(replace(verdict, foreign=verdict.status != "solved" and looks_foreign(reading)), marks)


def weigh(reading: Reading, overruled: Mapping[Place, str], deadline: float) -> Verdict:
    sets, pencilled = as_clues(reading)
    sets, pencilled = sets | _told(overruled), {at: may_be for at, may_be in pencilled.items() if at not in overruled}
    puzzle = _puzzle(reading, sets)
    unsettled = Verdict(
        "uncertain", _best(reading, sets), (), puzzle, doubts=_doubts(sets), reading=reading, pencilled=tuple(pencilled)
    )
    if not unsettled.lattice_is_trusted or _too_doubtful(reading, sets):
        return unsettled
    outcome = _solve(puzzle, deadline)
    if outcome.count is None:
        return replace(unsettled, status="timeout", outcome=outcome)
    if outcome.count == 1:
        return _repaired(replace(unsettled, status="solved", outcome=outcome), sets)

    # The puzzle is about to be blamed, so the reading must be beyond doubt.
    wary = sets | {
        place: _widened(sets[place]) for place in _less_than_certain(reading, sets) if place not in overruled
    }
    for place, cell in cells(reading).items():  # an empty circle may have had its number wiped out
        if (cell.odd or sets[place] == (ANY_NUMBER,)) and place not in overruled:
            wary[place] = tuple(dict.fromkeys((*wary[place], ANY_NUMBER, NO_CLUE)))
    if outcome.count == 0:
        return _none_whatever_the_doubts(replace(unsettled, outcome=outcome), reading, wary, deadline)
    wary |= {place: tuple(dict.fromkeys((NO_CLUE, *may_be))) for place, may_be in pencilled.items()}
    unsettled = replace(unsettled, doubts=_doubts(wary))
    if not unsettled.doubts:
        return replace(unsettled, status="multiple", outcome=outcome)
    return _several_whatever_the_doubts(unsettled, reading, wary, deadline) or replace(unsettled, outcome=outcome)


def _told(overruled: Mapping[Place, str]) -> Sets:
    return {place: (clue,) for place, clue in overruled.items()}


def _too_doubtful(reading: Reading, sets: Sets) -> bool:
    clues = [(cell, sets[place]) for place, cell in cells(reading).items() if sets[place][0] != NO_CLUE]
    legible = [by_hand(cell) and bool(cell.network) and cell.network[0].probability > LEGIBLE for cell, _ in clues]
    doubtful = sum(len(may_be) > 1 and not fine for (_, may_be), fine in zip(clues, legible, strict=True))
    return doubtful > max(2, MOST_DOUBTFUL * len(clues))


def _less_than_certain(reading: Reading, sets: Sets) -> list[Place]:
    """The written and struck numbers, which only the network has read, unless it is all but certain."""
    return [
        place
        for place, cell in cells(reading).items()
        if by_hand(cell)
        and sets[place][0].isdigit()
        and not (cell.network and cell.network[0].probability > BEYOND_DOUBT)
    ]


def _widened(may_be: tuple[str, ...]) -> tuple[str, ...]:
    return may_be if len(may_be) > 1 else (*may_be, ANY_NUMBER)


def _best(reading: Reading, sets: Sets) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(sets[row, col][0] for col in range(reading.lattice.cols)) for row in range(reading.lattice.rows))


def _doubts(sets: Sets, clash: Collection[Place] = ()) -> tuple[Doubt, ...]:
    """Those that may hide anything come first, then those that the rules point at, and last those with no rival."""
    doubts = (Doubt(place, may_be) for place, may_be in sets.items() if len(may_be) > 1)
    return tuple(
        sorted(
            doubts, key=lambda doubt: (not doubt.hidden, doubt.cell not in clash, doubt.candidates[1:] == (ANY_NUMBER,))
        )
    )


def _puzzle(reading: Reading, sets: Sets) -> Puzzle:
    """A cell that may hold no clue says nothing, so it goes in as empty."""
    rows, cols = reading.lattice.rows, reading.lattice.cols
    clues = {
        place: any_number(rows, cols) if ANY_NUMBER in may_be else frozenset(map(int, may_be))
        for place, may_be in sets.items()
        if NO_CLUE not in may_be
    }
    return Puzzle(rows, cols, clues)


def _solve(puzzle: Puzzle, deadline: float) -> Outcome:
    return solve(puzzle, max(0.0, deadline - time.monotonic()))


def _repaired(verdict: Verdict, sets: Sets) -> Verdict:
    """The one solution says what each doubtful cell was."""
    assert verdict.outcome and verdict.outcome.solution
    solution, clues, repairs = verdict.outcome.solution, [list(row) for row in verdict.clues], []
    for doubt in verdict.doubts:
        (row, col), may_be = doubt.cell, doubt.candidates
        number = str(seen(solution, doubt.cell)) if solution[row][col] == "." else NO_CLUE
        fitting = [text for text in may_be if text in (number, NO_CLUE) or (text == ANY_NUMBER and number != NO_CLUE)]
        used = number if fitting[0] == ANY_NUMBER and may_be[0].isdigit() else fitting[0]
        if used != may_be[0]:
            clues[row][col] = used
            repairs.append(Repair(doubt.cell, may_be[0], used))
    return replace(verdict, clues=tuple(map(tuple, clues)), repairs=tuple(repairs))


def _none_whatever_the_doubts(verdict: Verdict, reading: Reading, sets: Sets, deadline: float) -> Verdict:
    """`no-solution`, where the sure clues clash among themselves: a doubtful cell may be none of its candidates."""
    assert verdict.outcome
    clash = verdict.outcome.clash or tuple(sets)
    if any(len(sets[place]) > 1 for place in clash):
        suspects = {doubt.cell for doubt in verdict.doubts}.union(clash)
        verdict = replace(verdict, doubts=_doubts({at: sets[at] for at in sets if at in suspects}, clash))
        sure = _puzzle(reading, {place: may_be for place, may_be in sets.items() if len(may_be) == 1})
        verdict = replace(verdict, outcome=_solve(sure, deadline))
    return replace(verdict, status="no-solution") if verdict.outcome and verdict.outcome.count == 0 else verdict


def _several_whatever_the_doubts(verdict: Verdict, reading: Reading, sets: Sets, deadline: float) -> Verdict | None:
    """`multiple`, where the best reading has several solutions and no other reading has just one."""
    choices = [doubt.candidates for doubt in verdict.doubts]
    if any(ANY_NUMBER in may_be for may_be in choices) or math.prod(map(len, choices)) > MOST_READINGS:
        return None
    puzzles = [
        _puzzle(reading, sets | {doubt.cell: (text,) for doubt, text in zip(verdict.doubts, choice, strict=True)})
        for choice in product(*choices)
    ]
    best, *others = (solve(puzzle, max(0.0, deadline - time.monotonic()), explain=False) for puzzle in puzzles)
    if best.count == 2 and all(outcome.count in (0, 2) for outcome in others):
        return replace(verdict, status="multiple", puzzle=puzzles[0], outcome=best)
    return None


def _with_marks(verdict: Verdict, overruled: Mapping[Place, str]) -> Verdict:
    assert verdict.reading
    solution = verdict.outcome.solution if verdict.status == "solved" and verdict.outcome else None
    doubted = {doubt.cell for doubt in verdict.doubts}
    if verdict.status == "multiple":  # with no one solution, nothing tells a player's tint from the page's own
        doubted |= {place for place, cell in cells(verdict.reading).items() if cell.styles[0] in FILLS}
    marks = interpret(verdict.reading, verdict.clues, solution, overruled, doubted)
    return replace(verdict, marks=marks.rows, doubts=verdict.doubts + marks.doubts, assumptions=marks.assumptions)
