"""The drawing options. They are plain data, so that they can be checked without importing an image library."""

from dataclasses import dataclass
from typing import Literal

from vision.draw.overlay import Place

ShadingStyle = Literal["fill", "hatch", "outline"]
ViewName = Literal["original", "crop", "straight", "clean"]
PRINTED_INCHES = 7.5  # the longer side of a picture on paper: it fits A4 and Letter


@dataclass(frozen=True)
class Notes:
    """The user's own annotations."""

    rings: tuple[Place, ...] = ()
    labels: tuple[tuple[Place, str], ...] = ()
    text: str = ""

    @property
    def cells(self) -> list[Place]:
        return [*self.rings, *(cell for cell, _ in self.labels)]


NO_NOTES = Notes()


@dataclass(frozen=True)
class Look:
    """How a result is to be drawn."""

    colour: tuple[int, int, int] | None = None  # None for one that stands out on the page
    opacity: float | None = None  # None for solid on a clean grid, and nearly so on a picture
    style: ShadingStyle = "fill"
    view: ViewName = "original"
    coordinates: bool = False
    caption: bool = False
    notes: Notes = NO_NOTES


PLAIN = Look()
