"""Chooses the size of a typed grid whose file does not say which empty outer rows and columns are cells.

A size with one solution is good evidence, but no proof: a grid with a mistyped clue sometimes has one solution at a
wrong size. So the user is asked where two sizes have one solution, or a likelier size is one clue away from it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from time import monotonic

import solver
from kuromasu.errors import InputError, UsageError
from kuromasu.messages import Message, listed
from kuromasu.options import Options
from solver.formats import Margins, Typed, cuts_to_size, growths, likely_cuts, trimmed

CHOOSING_SECONDS = 5  # A published puzzle takes a hundredth of this. One that takes longer is left as typed.
MOST_SOLVED = 3  # The search stops once this many sizes have one solution.
FEWEST_SYMMETRIC = 6  # With fewer clues, a pattern may be symmetric by chance.
AS_TYPED = Margins()


@dataclass(frozen=True)
class SizedGrid:
    grid: Typed
    notes: tuple[Message, ...] = ()  # what the user should know of the choice
    sizes: tuple[tuple[int, int], ...] = ()  # where the user must choose: every plausible size, the grid's own first
    as_typed: Typed | None = None  # where the user must choose: the grid that the answer is applied to


def with_true_edges(typed: Typed, options: Options, *, may_change: bool) -> SizedGrid:
    """Unless it `may_change`, the grid stays as typed, and a note names the better size."""
    trials = _Trials(typed, monotonic() + min(options.timeout, CHOOSING_SECONDS))
    if options.size:
        return SizedGrid(trimmed(typed, _cut_for_size(trials, *options.size)))
    if not (typed.open_ended or any(typed.blank)):
        return SizedGrid(typed)
    candidates = _candidates(typed)
    solved = list(islice(filter(trials.has_one_solution, candidates), MOST_SOLVED))
    if not solved:
        return SizedGrid(typed)
    best, *others = solved
    grid = trimmed(typed, best)
    if not may_change:
        return SizedGrid(typed, () if best == AS_TYPED else (Message("typed.spare", rows=grid.rows, cols=grid.cols),))
    others += filter(trials.is_one_clue_off, candidates[: candidates.index(best)])
    if not others:
        return SizedGrid(grid, tuple(_changes(typed, best)))
    sizes = tuple(dict.fromkeys(trimmed(typed, cut).size for cut in (best, *others)))
    if len(sizes) == 1:  # The readings differ only in which side is spare, so no size could tell them apart.
        raise InputError("sheet-edges", rows=grid.rows, cols=grid.cols)
    return SizedGrid(grid, sizes=sizes, as_typed=typed)


@dataclass(frozen=True)
class _Trials:
    """Tries cuts of one grid with the solver, within one time limit."""

    typed: Typed
    deadline: float

    def has_one_solution(self, cut: Margins) -> bool:
        left = self.deadline - monotonic()
        return left > 0 and solver.solve(self._puzzle(cut), left, explain=False).count == 1

    def is_one_clue_off(self, cut: Margins) -> bool:
        """Whether changing one clue could give it one solution. With no time left to find out, it could."""
        try:
            return any(solver.one_clue_fixes(self._puzzle(cut), self.deadline - monotonic()))
        except TimeoutError:
            return True

    def _puzzle(self, cut: Margins) -> solver.Puzzle:
        return solver.Puzzle.from_rows(trimmed(self.typed, cut).clues)


def _candidates(typed: Typed) -> list[Margins]:
    """The cuts to try, likeliest first. Clues in a symmetric pattern, as most makers set them, lie in the middle."""
    cuts = [AS_TYPED, *likely_cuts(typed)]
    if typed.open_ended:
        cuts += sorted(
            (grown for cut in cuts if not (cut.bottom or cut.right) for grown in growths(typed, cut)),
            key=lambda cut: -(cut.bottom + cut.right),
        )
    centred = [cut for cut in cuts if _is_symmetric(trimmed(typed, cut))]
    return list(dict.fromkeys([*centred, AS_TYPED])) if centred else cuts


def _is_symmetric(grid: Typed) -> bool:
    """Whether half a turn takes the clues' cells onto each other."""
    has_clue = [clue != "." for row in grid.clues for clue in row]
    return sum(has_clue) >= FEWEST_SYMMETRIC and has_clue == has_clue[::-1]


def _cut_for_size(trials: _Trials, rows: int, cols: int) -> Margins:
    """Where several cuts give this size, the rules choose between them."""
    typed = trials.typed
    cuts = list(cuts_to_size(typed, rows, cols))
    if not cuts:
        raise UsageError("typed-size", rows=typed.rows, cols=typed.cols, size=f"{rows} x {cols}")
    if len(cuts) == 1:
        return cuts[0]
    fitting = list(islice(filter(trials.has_one_solution, cuts), 2))
    one_clue_off = (cut for cut in _candidates(typed) if cut in cuts and trials.is_one_clue_off(cut))
    fitting = fitting or list(islice(one_clue_off, 1)) or [cut for cut in cuts if cut == AS_TYPED]
    if len(fitting) != 1:
        raise UsageError("typed-size-ambiguous", size=f"{rows} x {cols}")
    return fitting[0]


def _changes(typed: Typed, cut: Margins) -> Iterator[Message]:
    for key, sign in (("typed.trimmed", 1), ("typed.grown", -1)):
        counts = {side: sign * count for side, count in cut._asdict().items() if sign * count > 0}
        if sides := [Message(f"typed.side.{side}", count=count) for side, count in counts.items()]:
            yield Message(key, sides=listed(sides), rows=typed.rows, cols=typed.cols)
