"""What the report holds about one input. It has the addresses of images, and no pixels."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from kuromasu.evaluate.summary import Summary
from kuromasu.messages import Text
from kuromasu.report.sheet import FLAGS, CellView
from kuromasu.trust.verdict import Group
from vision.evidence import Side
from vision.reading import Proposal

# The stages in order, each with the key of its time in `PageResult.seconds`.
STAGES = {
    "input": "load",
    "evidence": "evidence",
    "candidates": "locate",
    "lattice": "locate",
    "straight": "cells",
    "tesseract": "tesseract",
    "cells": "network",
    "result": "solve",
}


@dataclass(frozen=True)
class Illustration:
    name: str  # of its file
    address: str
    width: int
    height: int
    subject: str = ""  # which of the finder's maps it is


@dataclass
class GridView:
    key: str  # unique in its report
    number: int | None  # None for a grid that got no record
    size: tuple[int, int]
    status: str | None = None
    message: Text = ""
    figures: dict[str, list[Illustration]] = field(default_factory=dict)  # by stage
    cells: list[list[CellView]] = field(default_factory=list)
    sides: dict[str, Side] = field(default_factory=dict)  # by name
    groups: Sequence[Group] = ()  # of marks

    @property
    def suspects(self) -> list[CellView]:
        flagged = [cell for row in self.cells for cell in row if cell.flag not in (None, "set")]
        return sorted(
            flagged, key=lambda cell: (list(FLAGS).index(cell.flag or ""), not cell.open_ended, cell.mark_in_doubt)
        )


@dataclass
class PageView:
    number: int
    size: tuple[int, int] | None = None  # width and height; None for text
    seconds: dict[str, float] = field(default_factory=dict)
    figures: dict[str, list[Illustration]] = field(default_factory=dict)
    candidates: Sequence[Proposal] = ()
    notes: Sequence[Text] = ()
    grids: list[GridView] = field(default_factory=list)


@dataclass(frozen=True)
class Problem:
    stage: str
    texts: tuple[Text, ...]  # what went wrong
    advice: Text = ""  # what to try
    # The command that answers the question comes second, after the sentence that introduces it.
    command: tuple[Text, str] | None = None
    page: PageView | None = None
    grid: GridView | None = None
    guessed: bool = False  # Only a label could tell whether it is a misreading or a misprint.

    @property
    def anchor(self) -> str | None:
        """The ID of the section that shows its stage, if there is one."""
        views = [(self.grid.key, self.grid.figures)] if self.grid else []
        views += [(f"page{self.page.number}", self.page.figures)] if self.page else []
        stages = (self.stage, "candidates") if self.stage == "cells" else (self.stage,)
        return next((f"{key}-{stage}" for stage in stages for key, shown in views if stage in shown), None)


@dataclass
class Case:
    summary: Summary
    pages: list[PageView] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
