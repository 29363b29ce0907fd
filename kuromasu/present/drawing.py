"""What to draw for a result, and on what. It is plain data, from which `shapes` and `output` make pictures."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from kuromasu.options import Options
from kuromasu.source import Source
from vision.draw.look import NO_NOTES, PLAIN, Look
from vision.draw.overlay import Overlay, Place

if TYPE_CHECKING:
    from vision.io.page import Colour
    from vision.lattice import Lattice


@dataclass(frozen=True, eq=False)
class Placing:
    """Where a grid lies in a picture or a PDF."""

    page: int
    lattice: Lattice  # in the page's units
    ink: Colour


@dataclass(frozen=True)
class Slide:
    """One frame of a walkthrough."""

    heading: str
    text: str
    overlay: Overlay


@dataclass(frozen=True, eq=False)
class Drawing:
    source: Source
    clues: Sequence[Sequence[str]]
    marks: Sequence[str]
    overlay: Overlay
    placing: Placing | None = None  # It is None for a typed puzzle, which is drawn on a clean grid.
    caption: str = ""
    lang: str = "en"
    shows_reading: bool = False  # Each clue and mark that was read in the picture gets a label.
    solved: bool = False  # The overlay is a whole solution.
    slides: Sequence[Slide] = ()  # for a walkthrough: each step, and then the end
    seconds: float = Options.page_timeout  # for drawing its page
    command: str = "solve"
    unsure: Collection[Place] = ()  # cells that may or may not be shaded, and those just past a side that is cut off
    look: Look = PLAIN  # the drawing options that `kuromasu.annotate` was given

    @property
    def page(self) -> int:
        return self.placing.page if self.placing else 1

    def is_clean(self, look: Look) -> bool:
        return self.placing is None or look.view == "clean"

    def overlay_for(self, look: Look) -> Overlay:
        """A clean grid already shows what was read, so it needs neither labels nor the user's edits."""
        if self.is_clean(look):
            return replace(self.overlay, edits={})
        if not self.shows_reading or look.notes != NO_NOTES:  # The user's own notes replace the labels.
            return self.overlay
        cells = ((r, c, clue) for r, row in enumerate(self.clues) for c, clue in enumerate(row))
        signs = {
            (r, c): self.marks[r][c] if clue == "." else clue
            for r, c, clue in cells
            if (r, c) not in self.overlay.edits
        }
        return replace(self.overlay, seen={cell: sign for cell, sign in signs.items() if sign != "."})
