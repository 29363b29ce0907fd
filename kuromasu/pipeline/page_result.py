"""What the pipeline yields for each page."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from kuromasu.messages import Message
from kuromasu.options import Options
from kuromasu.pipeline.board import Board
from kuromasu.present.describe import tesseract_error
from kuromasu.result import Result, bare_result
from kuromasu.source import Source

if TYPE_CHECKING:
    from vision.io.page import Document, Page
    from vision.reading import Scan


@dataclass(frozen=True, eq=False)
class PageResult:
    """Everything that was computed for one page. Memory stays level if each is dropped before the next."""

    source: Source  # the file that the page is in
    number: int = 1
    boards: tuple[Board, ...] = ()
    results: tuple[Result, ...] = ()  # Until a command is run, it has only a "no-grid", "timeout" or "error".
    notes: tuple[Message, ...] = ()  # what the user should know besides the results
    last: bool = True  # No page follows.
    alone: bool = True  # The input can hold no other puzzle.
    timed_out: bool = False
    is_view: bool = False  # It is a shot, a frame or a mosaic, and so is drawn into a file of its own.
    document: Document | None = None  # These three are None for text. The document is open until the next page.
    page: Page | None = None
    scan: Scan | None = None
    seconds: dict[str, float] = field(default_factory=dict)  # by stage

    @property
    def warning(self) -> Message | None:
        """Says why Tesseract could not be used. It is worth showing once in a run."""
        trouble = self.scan.tesseract_trouble if self.scan else None
        return Message("note.network-alone", trouble=tesseract_error(trouble).text) if trouble else None


def timed_out(page: PageResult, options: Options) -> PageResult:
    """Returns the page with nothing on it but a "timeout" result."""
    text = Message("verdict.page-timeout", page=page.number, seconds=options.page_timeout)
    result = replace(bare_result(page.source.name, "timeout", text, options.lang), page=page.number)
    return replace(page, boards=(), results=(result,), notes=(), timed_out=True, page=None, scan=None)
