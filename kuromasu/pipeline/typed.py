"""The way of a typed puzzle: its text, which of its empty outer rows and columns are cells, and the answer."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from time import monotonic

import solver
from kuromasu.errors import UsageError
from kuromasu.messages import Message, listed, paragraph, word
from kuromasu.options import Options
from kuromasu.pipeline.answer import answer, typed_verdict
from kuromasu.pipeline.page_result import PageResult
from kuromasu.source import Source
from solver.formats import Margins, Typed, cuts_to_size, likely_cuts, trimmed

CHOOSING_SECONDS = 5  # a published puzzle takes a hundredth of this; one that takes longer is left as typed


def examine_text(source: Source, command: str, options: Options) -> PageResult:
    typed = source.typed()
    options.page_numbers(1)
    if options.puzzle not in (None, 1, "largest"):
        raise UsageError("no-such-puzzle", puzzle=options.puzzle, count=1)
    if options.corners:
        raise UsageError("typed-has-no-picture")
    deadline = monotonic() + min(options.timeout, CHOOSING_SECONDS)
    remarks = [Message("typed.skipped", line=line) for line in typed.skipped]
    if options.size:
        typed = _at_size(typed, *options.size, deadline)
    elif any(typed.blank):
        typed, more = _by_the_rules(typed, deadline, may_trim=command != "read")
        remarks += more
    result = answer(source, 1, typed_verdict(typed, command, options), command, options)
    if command == "read":  # `convert` comes this way too, and prints no message
        return PageResult((result,), notes=tuple(remarks))
    text = paragraph(result.text, *remarks)
    return PageResult((replace(result, text=text, message=word(text, options.lang)),))


def _at_size(typed: Typed, rows: int, cols: int, deadline: float) -> Typed:
    cuts = list(cuts_to_size(typed, rows, cols))
    if not cuts:
        raise UsageError("typed-size", rows=typed.rows, cols=typed.cols, size=f"{rows} x {cols}")
    if len(cuts) > 1:
        cuts = list(islice(_with_one_solution(typed, cuts, deadline), 2))
    if len(cuts) != 1:
        raise UsageError("typed-size-ambiguous", size=f"{rows} x {cols}")
    return trimmed(typed, cuts[0])


def _by_the_rules(typed: Typed, deadline: float, *, may_trim: bool) -> tuple[Typed, list[Message]]:
    """The reading with one solution that leaves out the least, and what the user should know of the choice."""
    cuts = list(islice(_with_one_solution(typed, [Margins(), *likely_cuts(typed)], deadline), 2))
    if not cuts:
        return typed, []
    chosen, *others = (trimmed(typed, cut) for cut in cuts)
    if any(cuts[0]) and not may_trim:
        return typed, [Message("typed.spare", rows=chosen.rows, cols=chosen.cols)]
    remarks = [Message("typed.also-solved", rows=other.rows, cols=other.cols) for other in others]
    if any(cuts[0]):
        sides = [Message(f"typed.side.{side}", count=count) for side, count in cuts[0]._asdict().items() if count]
        remarks.insert(0, Message("typed.trimmed", sides=listed(sides), rows=typed.rows, cols=typed.cols))
    return chosen, remarks


def _with_one_solution(typed: Typed, cuts: Iterable[Margins], deadline: float) -> Iterator[Margins]:
    for cut in cuts:
        puzzle = solver.Puzzle.from_rows(trimmed(typed, cut).clues)
        count = solver.solve(puzzle, deadline - monotonic(), explain=False).count
        if count is None:
            return
        if count == 1:
            yield cut
