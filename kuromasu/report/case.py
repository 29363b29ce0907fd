"""What the report holds about one input. It has the addresses of images, and no pixels."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from kuromasu.evaluate.blame import Blame
from kuromasu.evaluate.summary import Summary
from kuromasu.messages import Text
from kuromasu.report.editor import EditableLabel
from kuromasu.report.sheet import FLAGS, CellView, by_reading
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

    @property
    def by_reading(self) -> dict[str, list[CellView]]:
        return by_reading(cell for row in self.cells for cell in row)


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
    blame: Blame
    texts: tuple[Text, ...]  # what went wrong
    advice: Text = ""  # what to try
    # The command that answers the question comes second, after the sentence that introduces it.
    command: tuple[Text, str] | None = None
    page: PageView | None = None
    grid: GridView | None = None
    guessed: bool = False  # There is no label, so its fault is only the likeliest.

    @property
    def cells(self) -> list[CellView]:
        """The cells to look at. Those that show the fault come first."""
        if not (self.grid and self.grid.cells) or self.blame.stage == "lattice":
            return []
        at_fault = [self.grid.cells[row][col] for row, col in self.blame.cells]
        return at_fault + [cell for cell in self.grid.suspects if cell.place not in self.blame.cells]

    @property
    def anchor(self) -> str | None:
        """The ID of the section that shows its stage, if there is one."""
        if self.grid and self.grid.groups and self.blame.fault == "legend":
            return f"{self.grid.key}-legend"
        own = self.blame.stage
        views = [(self.grid.key, self.grid.figures)] if self.grid else []
        views += [(f"page{self.page.number}", self.page.figures)] if self.page else []
        stages = (own, "candidates") if own == "cells" else (own,)
        return next((f"{key}-{stage}" for stage in stages for key, shown in views if stage in shown), None)


@dataclass
class Case:
    summary: Summary
    pages: list[PageView] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    editor: EditableLabel | None = None
