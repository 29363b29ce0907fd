"""A puzzle cut out of its file: all that it takes to answer for it again, with other corrections and marks."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Self

from kuromasu.messages import Message
from kuromasu.options import Options
from kuromasu.output.drawing import Placing
from kuromasu.pipeline.answer import answer, typed_verdict
from kuromasu.pipeline.examine import examine
from kuromasu.pipeline.found import verdict_on
from kuromasu.pipeline.page_result import PageResult
from kuromasu.result import Result
from kuromasu.source import Source
from kuromasu.trust.verdict import Verdict
from solver.formats import Typed


@dataclass(frozen=True, eq=False)
class HeldGrid:
    number: int  # within its page
    as_read: Verdict
    placing: Placing | None = None  # None for a typed puzzle

    def verdict(self, command: str, options: Options) -> Verdict:
        if not self.as_read.evidence:
            fills = tuple(group.cells for group in self.as_read.groups)
            typed = Typed(self.as_read.clues, self.as_read.marks, unsure_fills=fills)
            return typed_verdict(typed, command, options, self.as_read.sizes)
        return verdict_on(self.as_read.evidence, command, options)

    def whole(self) -> Self:
        """Once the player has said that this is all of it."""
        evidence = self.as_read.evidence
        return replace(self, as_read=replace(self.as_read, evidence=evidence and evidence.whole()))

    def ticket(self, digest: str, options: Options) -> str:
        """The same whenever the file is read in the same way, and gives a grid of the same size."""
        clues, page = self.as_read.clues, self.placing and self.placing.page
        facts = digest, page, self.number, len(clues), len(clues[0]), options.size, options.corners
        return sha256(repr(facts).encode()).hexdigest()

    def answer(self, source: Source, command: str, options: Options) -> Result:
        return answer(source, self.number, self.verdict(command, options), command, options, self.placing)


def read_pages(source: Source, options: Options) -> Generator[PageResult, None, None]:
    """The pages up to the first that has a grid, or to the last, as they are before any correction."""
    placed = (options.size or options.corners) and (source.shots or source.moves)  # they are of the first picture
    options = replace(options, clues={}, marks={}, puzzle=1 if placed else None)
    if source.format is None and not source.shots:  # The page shows a workbook's first grid, on whichever sheet.
        options = replace(options, pages=(), puzzle=1)
    # Unlike `read`, `convert` leaves out a typed grid's spare margins, so that its cells are those of every command.
    with closing(examine(source, "read" if source.format else "convert", options)) as pages:
        for page_result in pages:
            if page_result.source:  # of shots or a video, the page shows one picture
                more = not page_result.last and not source.shots
                page_result = replace(page_result, notes=(Message("shot.more"),) * more)
            yield page_result
            if page_result.results and not page_result.late:
                return


def grids_on(page_result: PageResult) -> list[HeldGrid]:
    return [
        HeldGrid(result.puzzle, result.verdict, result.drawing.placing)
        for result in page_result.results
        if result.puzzle and result.verdict and result.drawing
    ]
