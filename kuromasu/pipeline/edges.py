"""Which of a typed grid's empty outer rows and columns are cells. `--size` says, or else the rules choose."""

from collections.abc import Iterable, Iterator
from time import monotonic

import solver
from kuromasu.errors import InputError, UsageError
from kuromasu.messages import Message, listed
from kuromasu.options import Options
from solver.formats import Margins, Typed, cuts_to_size, growths, likely_cuts, trimmed

CHOOSING_SECONDS = 5  # a published puzzle takes a hundredth of this; one that takes longer is left as typed


def with_true_edges(
    typed: Typed, options: Options, *, open_ended: bool, may_change: bool
) -> tuple[Typed, list[Message]]:
    """The grid, and what the user should know of the choice. An `open_ended` one may go on past its last clue."""
    deadline = monotonic() + min(options.timeout, CHOOSING_SECONDS)
    may_grow = open_ended and typed.has_blanks
    if options.size:
        return _at_size(typed, *options.size, may_grow, deadline), []
    if not (may_grow or any(typed.blank)):
        return typed, []
    tried = [Margins(), *likely_cuts(typed)]
    cuts = _with_one_solution(typed, tried, deadline)
    longer = (more for cut in cuts[:1] or tried if not (cut.bottom or cut.right) for more in growths(typed, cut))
    if grown := _with_one_solution(typed, longer if may_grow else (), deadline):
        cuts = cuts[:1] + grown
    if grown and len(cuts) > 1:
        first, second = (f"{one.rows}x{one.cols}" for one in (trimmed(typed, cut) for cut in cuts[:2]))
        raise InputError("sheet-size", first=first, second=second)
    if not cuts:
        return typed, []
    chosen, *others = (trimmed(typed, cut) for cut in cuts)
    if any(cuts[0]) and not may_change:
        return typed, [Message("typed.spare", rows=chosen.rows, cols=chosen.cols)]
    return chosen, [
        *_changes(typed, cuts[0]),
        *(Message("typed.also-solved", rows=other.rows, cols=other.cols) for other in others),
    ]


def _changes(typed: Typed, cut: Margins) -> Iterator[Message]:
    for key, sign in (("typed.trimmed", 1), ("typed.grown", -1)):
        counts = {side: sign * count for side, count in cut._asdict().items() if sign * count > 0}
        if sides := [Message(f"typed.side.{side}", count=count) for side, count in counts.items()]:
            yield Message(key, sides=listed(sides), rows=typed.rows, cols=typed.cols)


def _at_size(typed: Typed, rows: int, cols: int, may_grow: bool, deadline: float) -> Typed:
    cuts = list(cuts_to_size(typed, rows, cols, may_grow=may_grow))
    if not cuts:
        raise UsageError("typed-size", rows=typed.rows, cols=typed.cols, size=f"{rows} x {cols}")
    if len(cuts) > 1:
        cuts = _with_one_solution(typed, cuts, deadline)
    if len(cuts) != 1:
        raise UsageError("typed-size-ambiguous", size=f"{rows} x {cols}")
    return trimmed(typed, cuts[0])


def _with_one_solution(typed: Typed, cuts: Iterable[Margins], deadline: float) -> list[Margins]:
    """The first two that are found in time."""
    found: list[Margins] = []
    for cut in cuts:
        puzzle = solver.Puzzle.from_rows(trimmed(typed, cut).clues)
        count = solver.solve(puzzle, deadline - monotonic(), explain=False).count
        found += [cut] * (count == 1)
        if count is None or len(found) == 2:
            break
    return found
