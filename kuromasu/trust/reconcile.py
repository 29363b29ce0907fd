"""Reconciles what was seen with the rules.

Each cell goes to the solver as the set of all that it may be, and `solved` means that no choice from these sets gives
another single solution. There is no search until a guess works. One look-alike digit gives a unique but wrong solution
4% of the time, so every further guess would be another chance to solve the wrong puzzle.
"""

import math
import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product

from kuromasu.trust.answers import contradicted, copies_of_marks, given
from kuromasu.trust.candidates import (
    WARINESS,
    Sets,
    as_clues,
    as_seen,
    best,
    candidates,
    largest_clue,
    pencilled,
)
from kuromasu.trust.genre import looks_foreign
from kuromasu.trust.marks import interpret
from kuromasu.trust.verdict import Doubt, Place, Repair, Size, Verdict, mark_rows
from solver import Outcome, Puzzle, Solution, any_number, seen, solve
from vision.evidence import ANY_NUMBER, NO_CLUE, SHADED, UNSHADED, CellEvidence, Evidence, Fault
from vision.odd_one_out import odd_clues, without_odd_lines

FITS_BY_CHANCE = 0.1  # This is the probability that a spurious number happens to fit the solution.
SEEN = 0.2  # A reader has seen a number if it gives it this probability.
MOST_READINGS = 128  # At most this many readings are solved to show that no doubt could change a result.


def as_read(
    evidence: Evidence,
    *,
    clues: Mapping[Place, str] = {},
    marks: Mapping[Place, str] = {},
    moves: Collection[Place] = (),
) -> Verdict:
    """The best reading, with no help from the rules."""
    clues, marks = _with_copies(evidence, clues, marks, moves)
    evidence = given(evidence, clues)
    return _with_marks(_best_reading("read", evidence, as_seen(evidence) | _certain(clues), clues), marks, moves)


def settle(
    evidence: Evidence,
    *,
    clues: Mapping[Place, str] = {},
    marks: Mapping[Place, str] = {},
    moves: Collection[Place] = (),
    timeout: float = 30.0,
) -> Verdict:
    """The verdict that the readers and the rules together support. `moves` are the `marks` that answer no question."""
    disputed, deadline = contradicted(evidence, clues), time.monotonic() + timeout
    named = _worth_naming(evidence, clues, marks)
    clues, marks = _with_copies(evidence, clues, marks, moves)
    verdict = _solve_candidates(evidence := given(evidence, clues), clues, deadline)
    if sizes := _plausible_sizes(verdict, deadline):
        verdict = replace(_unsettled(evidence, clues), sizes=sizes)
    marked = _with_marks(verdict, marks, moves)
    suspects = _possible_badges(marked, deadline) or _misread_clues(marked, deadline)
    if suspects := suspects or _marks_on_clues(marked, marks, deadline):
        doubted = replace(_unsettled(evidence, clues), pencilled=verdict.pencilled, doubts=_doubts(suspects))
        marked = _with_marks(replace(doubted, puzzle=verdict.puzzle), marks, moves)
    foreign = marked.status != "solved" and looks_foreign(evidence)
    return replace(marked, overrides=named, contradicted=disputed, foreign=foreign)


def _with_copies(
    evidence: Evidence, clues: Mapping[Place, str], marks: Mapping[Place, str], moves: Collection[Place]
) -> tuple[Mapping[Place, str], Mapping[Place, str]]:
    copies = {at: mark for at, mark in copies_of_marks(evidence, marks, moves).items() if at not in clues}
    return {**dict.fromkeys(copies, NO_CLUE), **clues}, {**copies, **marks}


def _worth_naming(evidence: Evidence, clues: Mapping[Place, str], marks: Collection[Place]) -> dict[Place, str]:
    """A mark on the page also says that its cell has no clue. Nothing rests on that where the picture shows none."""
    largest = largest_clue(evidence)
    bare = {at for at in clues.keys() & marks if list(candidates(evidence.cells[at], largest, WARINESS)) == [NO_CLUE]}
    return {at: clue for at, clue in clues.items() if not (at in bare and clue == NO_CLUE)}


def rests_on_joining(verdict: Verdict, shown: Sequence[Collection[Place]], deadline: float) -> bool:
    """Whether no one shot gives the verdict alone. `shown` has the cells that are legible in each shot.

    Two puzzles that differ only where a shot is hidden look like one, so the user is told when that could matter.
    """
    puzzle, outcome = verdict.puzzle, verdict.outcome
    if len(shown) < 2 or not (puzzle and outcome) or verdict.status not in ("solved", "no-solution", "multiple"):
        return False

    def is_enough(cells: Collection[Place]) -> bool:
        if verdict.status == "multiple":  # Any cell that a shot misses could hold the clue that settles it.
            return len(cells) == puzzle.rows * puzzle.cols
        clues = {place: clue for place, clue in puzzle.clues.items() if place in cells}
        return _solve(replace(puzzle, clues=clues), deadline, explain=False).count == outcome.count

    return not any(map(is_enough, shown))


def puzzle_of(evidence: Evidence, sets: Sets) -> Puzzle:
    """A cell that may hold no clue constrains nothing, so it goes to the solver as empty."""
    anything = any_number(evidence.rows, evidence.cols)
    clues = {
        place: anything if ANY_NUMBER in may_be else frozenset(map(int, may_be))
        for place, may_be in sets.items()
        if NO_CLUE not in may_be
    }
    return Puzzle(evidence.rows, evidence.cols, clues)


def _solve_candidates(evidence: Evidence, overrides: Mapping[Place, str], deadline: float) -> Verdict:
    sets = as_clues(evidence) | _certain(overrides)
    puzzle = puzzle_of(evidence, sets)
    unsettled = _best_reading("uncertain", evidence, sets, overrides)
    unsettled = replace(unsettled, puzzle=puzzle, pencilled=pencilled(evidence))
    if not unsettled.lattice_is_trusted:
        return unsettled
    outcome = _solve(puzzle, deadline)
    if outcome.count is None:
        return replace(unsettled, status="timeout", outcome=outcome)
    if outcome.count == 1:
        return _repaired(replace(unsettled, status="solved", outcome=outcome))
    if outcome.count and (sound := _only_sound_reading(unsettled, evidence, sets, deadline)):
        return sound

    # The puzzle is about to be blamed, so the reading must be beyond doubt.
    wary, unsettled = as_clues(evidence, WARINESS) | _certain(overrides), replace(unsettled, outcome=outcome)
    if outcome.count == 0:
        return _confirm_no_solution(unsettled, evidence, wary, deadline)
    for place in unsettled.pencilled:  # A clue may have been written in by hand.
        wary[place] = {NO_CLUE: 1.0, evidence.cells[place].best: 1 - evidence.cells[place].pencilled} | wary[place]
    return _confirm_multiple(replace(unsettled, doubts=_doubts(wary)), evidence, wary, deadline)


def _readings(verdict: Verdict, evidence: Evidence, sets: Sets) -> Iterator[Puzzle]:
    """Yields every way to resolve the doubts, with the best first. It yields none if there are too many."""
    choices, cells = [doubt.candidates for doubt in verdict.doubts], [doubt.cell for doubt in verdict.doubts]
    if not any(ANY_NUMBER in may_be for may_be in choices) and math.prod(map(len, choices)) <= MOST_READINGS:
        for one in product(*choices):
            yield puzzle_of(evidence, sets | _certain(dict(zip(cells, one, strict=True))))


def _only_sound_reading(verdict: Verdict, evidence: Evidence, sets: Sets, deadline: float) -> Verdict | None:
    """Takes the best reading if it has one solution, and every other has the same one, several or none.

    A reading with several solutions is no rival, because hardly any published puzzle is like that.
    """
    readings = _readings(verdict, evidence, sets)
    if not verdict.doubts or not (puzzle := next(readings, None)):
        return None
    if (outcome := _solve(puzzle, deadline, explain=False)).count != 1:
        return None
    others = (_solve(other, deadline, explain=False) for other in readings)
    if all(other.count in (0, 2) or (other.count, other.solution) == (1, outcome.solution) for other in others):
        return replace(verdict, status="solved", puzzle=puzzle, outcome=outcome)
    return None


def _certain(overrides: Mapping[Place, str]) -> Sets:
    return {place: {clue: 1.0} for place, clue in overrides.items()}


def _unsettled(evidence: Evidence, overrides: Mapping[Place, str]) -> Verdict:
    return _best_reading("uncertain", evidence, as_clues(evidence) | _certain(overrides), overrides)


def _best_reading(status: str, evidence: Evidence, sets: Sets, overrides: Mapping[Place, str]) -> Verdict:
    clues = tuple(tuple(best(sets[row, col]) for col in range(evidence.cols)) for row in range(evidence.rows))
    return Verdict(status, clues, (), doubts=_doubts(sets), evidence=evidence, overrides=overrides)


def _doubts(sets: Sets, clash: Collection[Place] = ()) -> tuple[Doubt, ...]:
    """Lists the doubts. Cells that may hide anything come first, and then those in the clash."""
    doubts = (Doubt(place, tuple(may_be)) for place, may_be in sets.items() if len(may_be) > 1)
    return tuple(sorted(doubts, key=lambda doubt: (not doubt.hidden, doubt.cell not in clash)))


def _solve(puzzle: Puzzle, deadline: float, *, explain: bool = True) -> Outcome:
    return solve(puzzle, max(0.0, deadline - time.monotonic()), explain=explain)


def _repaired(verdict: Verdict) -> Verdict:
    """Resolves each doubtful cell by the one solution."""
    assert verdict.evidence and verdict.outcome and verdict.outcome.solution
    solution, clues, repairs = verdict.outcome.solution, [list(row) for row in verdict.clues], []
    for doubt in verdict.doubts:
        (row, col), may_be = doubt.cell, doubt.candidates
        number = str(seen(solution, doubt.cell)) if solution[row][col] == "." else NO_CLUE
        fitting = [text for text in may_be if text in (number, NO_CLUE) or (text == ANY_NUMBER and number != NO_CLUE)]
        used = number if fitting[0] == ANY_NUMBER and may_be[0].isdigit() else fitting[0]
        used = number if number in may_be and _is_confirmed(verdict.evidence.cells[row, col], number) else used
        if used != may_be[0]:
            clues[row][col] = used
            repairs.append(Repair(doubt.cell, may_be[0], used))
    return replace(verdict, clues=tuple(map(tuple, clues)), repairs=tuple(repairs))


def _is_confirmed(cell: CellEvidence, number: str) -> bool:
    """Whether a faint number that fits the solution is probably a clue. A number by the player would fit too."""
    fits = cell.clue.get(number, 0.0) / FITS_BY_CHANCE
    return fits * (1 - cell.pencilled) > cell.clue.get(NO_CLUE, 0.0) + fits * cell.pencilled


def _confirm_no_solution(verdict: Verdict, evidence: Evidence, sets: Sets, deadline: float) -> Verdict:
    """Says `no-solution` only if the sure clues alone clash, since a doubtful cell may be none of its candidates."""
    assert verdict.outcome
    clash = verdict.outcome.clash or tuple(sets)
    if any(len(sets[place]) > 1 for place in clash):
        sure = _solve(puzzle_of(evidence, {at: may_be for at, may_be in sets.items() if len(may_be) == 1}), deadline)
        if sure.count != 0:
            suspects = {doubt.cell for doubt in verdict.doubts}.union(clash)
            return replace(verdict, doubts=_doubts({at: sets[at] for at in sets if at in suspects}, clash))
        verdict = replace(verdict, outcome=sure)
    return replace(verdict, status="no-solution")


def _confirm_multiple(verdict: Verdict, evidence: Evidence, sets: Sets, deadline: float) -> Verdict:
    """Says `multiple` only if the best reading has several solutions, and no other reading has exactly one."""
    if not verdict.doubts:
        return replace(verdict, status="multiple")
    readings = _readings(verdict, evidence, sets)
    if not (puzzle := next(readings, None)) or (first := _solve(puzzle, deadline, explain=False)).count != 2:
        return verdict
    if all(_solve(other, deadline, explain=False).count in (0, 2) for other in readings):
        return replace(verdict, status="multiple", puzzle=puzzle, outcome=first)
    return verdict


def _plausible_sizes(verdict: Verdict, deadline: float) -> tuple[Size, ...]:
    """Lists the sizes to ask about, if an outer row may be an app's buttons.

    A row that only looks odd is worth a question if the grid without it could have one solution. The rules never choose
    between the sizes, because about one puzzle in twelve has another solution with outer rows cut off.
    """
    evidence = verdict.evidence
    if not (evidence and evidence.sure_of_orientation) or Fault("size") in evidence.faults:
        return ()
    could_be_solved = ("solved", "timeout") if verdict.status == "solved" else ("solved", "timeout", "uncertain")
    parts = (evidence.part(*extent).whole() for extent in without_odd_lines(evidence))
    smaller = [part.size for part in parts if _solve_candidates(part, {}, deadline).status in could_be_solved]
    sizes = tuple(dict.fromkeys([*smaller, evidence.size, *evidence.other_sizes]))
    return sizes if len(sizes) > 1 else ()


def _possible_badges(verdict: Verdict, deadline: float) -> Sets:
    """Finds clues that look unlike all the others, and under which another clue would change the result."""
    evidence, puzzle, outcome = verdict.evidence, verdict.puzzle, verdict.outcome
    if not (evidence and puzzle and outcome) or verdict.status not in ("solved", "no-solution", "multiple"):
        return {}

    def could_change_the_result(place: Place) -> bool:
        others = {at: clue for at, clue in puzzle.clues.items() if at != place}
        without = _solve(replace(puzzle, clues=others), deadline, explain=False)
        if without.count in (0, 1):
            return without.solution != outcome.solution or without.count != outcome.count
        numbers = (frozenset({number}) for number in any_number(puzzle.rows, puzzle.cols))
        tried = (_solve(replace(puzzle, clues=others | {place: one}), deadline, explain=False) for one in numbers)
        known = outcome.solution if outcome.count == 1 else None
        return any(one.count is None or (one.count == 1 and one.solution != known) for one in tried)

    odd = (place for place in odd_clues(evidence) if place in puzzle.clues and place not in verdict.overrides)
    return {place: {ANY_NUMBER: 0.5, NO_CLUE: 0.5} for place in odd if could_change_the_result(place)}


def _misread_clues(verdict: Verdict, deadline: float) -> Sets:
    """Before the player is blamed, finds clues with an unlikely other reading that makes all marks right."""
    if not (verdict.wrong_marks and verdict.evidence and verdict.puzzle):
        return {}
    wary = as_clues(verdict.evidence, WARINESS ** min(len(verdict.wrong_marks), 2)) | _certain(verdict.overrides)
    looser = puzzle_of(verdict.evidence, wary)
    other = _solve_with(looser, verdict.sure_marks, deadline) if looser != verdict.puzzle else None
    read = verdict.puzzle.clues.items()
    return {at: wary[at] for at, may in read if other and (other[at[0]][at[1]] == SHADED or seen(other, at) not in may)}


def _marks_on_clues(verdict: Verdict, overrides: Collection[Place], deadline: float) -> Sets:
    """Finds shaded cells that fit none of several solutions. A dark object over a clue looks just like that."""
    lone = {group.cells[0]: SHADED for group in verdict.groups if len(group.cells) == 1 and SHADED in group.meanings}
    marks, puzzle = lone | verdict.sure_marks, verdict.puzzle
    if verdict.status != "multiple" or not puzzle or _solve_with(puzzle, marks, deadline):
        return {}
    shaded = (at for at, mark in marks.items() if mark == SHADED and at not in {*overrides, *verdict.overrides})
    return {
        at: {NO_CLUE: 0.5, ANY_NUMBER: 0.5} for at in shaded if _solve_with(puzzle, marks | {at: UNSHADED}, deadline)
    }


def _solve_with(puzzle: Puzzle, marks: Mapping[Place, str], deadline: float) -> Solution | None:
    black, white = ([at for at in marks if marks[at] == mark] for mark in (SHADED, UNSHADED))
    return solve(puzzle, max(0.0, deadline - time.monotonic()), black=black, white=white, explain=False).solution


def _with_marks(verdict: Verdict, overrides: Mapping[Place, str], moves: Collection[Place]) -> Verdict:
    assert verdict.evidence
    solution = verdict.outcome.solution if verdict.status == "solved" and verdict.outcome else None
    cells, clues = verdict.evidence.cells, verdict.clues
    free = {(row, col) for row, col in cells if clues[row][col] == NO_CLUE}
    # A number that only the rules supply may really be a scribble, unless a reader saw it too.
    guessed = (doubt.cell for doubt in verdict.doubts if NO_CLUE in doubt.candidates and solution)
    unproven = {(row, col) for row, col in guessed if cells[row, col].clue.get(clues[row][col], 0) < SEEN}
    marks = interpret(verdict.evidence, free | unproven, solution, overrides, moves)
    rows = mark_rows(clues, marks.best)
    return replace(verdict, marks=rows, doubts=verdict.doubts + marks.doubts, groups=marks.groups)
