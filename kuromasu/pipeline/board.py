"""A puzzle that has been found, with the user's answers. Any command can be run on it, with no second reading."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING, Self

import solver
from kuromasu.errors import UsageError
from kuromasu.options import Options, check_inside, with_answer
from kuromasu.pipeline.command import command_line
from kuromasu.pipeline.edges import SizedGrid, with_true_edges
from kuromasu.pipeline.results import result_of
from kuromasu.present.drawing import Placing
from kuromasu.result import Result
from kuromasu.source import NO_SOURCE, Source
from kuromasu.trust.typed import as_typed
from kuromasu.trust.verdict import Place, Question, Size, Verdict, unmarked
from vision.evidence import Evidence

if TYPE_CHECKING:
    from vision.io.page import Page
    from vision.reading import Reading

AS_SEEN = ("read", "annotate")  # These commands take a puzzle as it is seen, with no help from the rules.


@dataclass(frozen=True, eq=False)
class Board:
    grid: Evidence | SizedGrid  # what was seen in a picture, or what was typed
    options: Options  # They hold the user's answers: clues, marks and a size.
    source: Source = NO_SOURCE
    page: int = 1
    number: int = 1  # within its input
    alone: bool = True  # The input can hold no other puzzle.
    placing: Placing | None = None  # where it lies on its page; None if it was typed
    reading: Reading | None = None  # the pixels that it was read from
    time: float | None = None  # of its frame, in a video
    inputs: tuple[str, ...] = ()  # the names of the shots that it was joined from
    legible: tuple[frozenset[Place], ...] = ()  # the cells that each of those shots shows

    @classmethod
    def on_page(cls, page: Page, reading: Reading, options: Options) -> Self:
        from vision.draw.layers import choose_ink

        lattice = replace(reading.lattice, points=page.to_units(reading.lattice.points))
        placing = Placing(page.number, lattice, choose_ink(page.pixels, reading.lattice))
        return cls(reading.evidence, options, page=page.number, placing=placing, reading=reading)

    @property
    def size(self) -> Size:
        grid = self.grid.grid if isinstance(self.grid, SizedGrid) else self.grid
        return grid.rows, grid.cols

    @property
    def cell_count(self) -> int:
        return self.size[0] * self.size[1]

    def run(self, command: str) -> Result:
        deadline = monotonic() + self.options.timeout
        return self.result(command, self.verdict(command), deadline)

    def verdict(self, command: str) -> Verdict:
        """What is known of the puzzle. Commands other than those AS_SEEN let the rules settle it."""
        grid, options = self.grid, self.options
        if isinstance(grid, SizedGrid) and grid.sizes:  # Corrections name cells, so they wait until the size is known.
            return Verdict("uncertain", grid.grid.clues, grid.grid.marks, sizes=grid.sizes)
        check_inside([*options.clues, *options.marks, *filter(None, [options.cell])], *self.size)
        if isinstance(grid, SizedGrid):
            verdict = as_typed(grid.grid, clues=options.clues, marks=options.marks, moves=options.moves)
            if command == "solve":  # `check` and `hint` solve it themselves, within their own time limit.
                puzzle = solver.Puzzle.from_rows(verdict.clues)
                verdict = replace(verdict, puzzle=puzzle).with_outcome(solver.solve(puzzle, options.timeout))
        else:
            verdict = self._verdict_on(grid, command)
        if command == "convert" and verdict.status in ("multiple", "no-solution") and not verdict.is_settled:
            verdict = replace(verdict, status="uncertain")  # A doubtful clue would be passed on as if it were sure.
        return unmarked(verdict, options.marks) if options.no_marks else verdict

    def _verdict_on(self, seen: Evidence, command: str) -> Verdict:
        from kuromasu.trust import reconcile  # It is imported late, so that a typed puzzle starts quickly.

        options, deadline = self.options, monotonic() + self.options.timeout
        if command in AS_SEEN:
            return reconcile.as_read(seen, clues=options.clues, marks=options.marks, moves=options.moves)
        verdict = reconcile.settle(
            seen, clues=options.clues, marks=options.marks, moves=options.moves, timeout=options.timeout
        )
        return replace(verdict, rests_on_joining=reconcile.rests_on_joining(verdict, self.legible, deadline))

    def result(self, command: str, verdict: Verdict, deadline: float | None = None) -> Result:
        notes = self.grid.notes if isinstance(self.grid, SizedGrid) else ()
        result = result_of(verdict, command, self.options, self.source, self.placing, notes, deadline)
        result = replace(result, page=self.page, puzzle=self.number, time=self.time, inputs=list(self.inputs))
        return replace(
            result,
            command=command_line(result, [command], self.options, alone=self.alone) if self.source.name else None,
            reading=self.reading,
            again=partial(self._run_answered, command),
        )

    def answered(self, question: Question, value: object) -> Self:
        """Returns the board with the user's answer to a question: a clue, a mark or a size."""
        board = replace(self, options=with_answer(self.options, question, value))
        if question.size is None:
            return board
        if isinstance(self.grid, SizedGrid):
            assert self.grid.as_typed
            sized = with_true_edges(self.grid.as_typed, board.options, may_change=True)
            return replace(board, grid=replace(sized, notes=self.grid.notes))
        return board.whole() if board.options.size == self.size else board._resized()

    def _resized(self) -> Self:
        """Returns the board with the other size that the user chose, among those that were offered."""
        from vision.recognise.parts import of_size

        assert self.reading and self.placing and self.options.size
        if not (reading := of_size(self.reading, self.options.size)):
            raise UsageError("answer.other-size", size="{}x{}".format(*self.options.size))
        in_pixels, in_units = self.reading.lattice.corners, self.placing.lattice.corners
        scale = (in_units.max(axis=0) - in_units.min(axis=0)) / (in_pixels.max(axis=0) - in_pixels.min(axis=0))
        points = in_units[0] + (reading.lattice.points - in_pixels[0]) * scale
        placing = replace(self.placing, lattice=replace(reading.lattice, points=points))
        return replace(self, grid=reading.evidence, reading=reading, placing=placing, legible=())

    def whole(self) -> Self:
        """Returns the board once the user has said that none of the grid is cut off."""
        if isinstance(self.grid, SizedGrid):
            return self
        return replace(self, grid=self.grid.whole(), reading=self.reading and self.reading.whole())

    def _run_answered(self, command: str, question: Question, value: object) -> Result:
        return self.answered(question, value).run(command)
