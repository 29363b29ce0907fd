"""What the pipeline gives for each page."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from kuromasu.messages import Message
from kuromasu.result import Result
from kuromasu.source import Source

if TYPE_CHECKING:
    from vision.io.page import Document, Page
    from vision.reading import Reading, Scan


@dataclass(frozen=True, eq=False)
class PageResult:
    """All that was computed for one page. Let go of it before the next, and memory stays level."""

    results: tuple[Result, ...] = ()  # a file that gave none has its `no-grid` result on its last page
    last: bool = True  # no page follows
    alone: bool = True  # the file can hold no other puzzle
    source: Source | None = None  # what is drawn on, where that is one shot, a frame, or views that are joined
    document: Document | None = None  # these three are None for text; the document is open until the next page
    page: Page | None = None
    scan: Scan | None = None
    puzzles: Mapping[int, Reading] = field(default_factory=dict)  # by their numbers in the file
    passed_over: Sequence[tuple[Reading, str]] = ()  # the other grids, each with the reason
    seconds: dict[str, float] = field(default_factory=dict)  # load, the scan's stages, and solve
    notes: tuple[Message, ...] = ()  # on grids that were passed over
    late: int | None = None  # the number of a page that ran out of time, and so has no `page` or `scan`
    warning: Message | None = None  # about Tesseract: worth saying once a run
