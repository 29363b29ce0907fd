"""How a picture is to look. It is plain data, so that options can be checked with no pixel library."""

from dataclasses import dataclass
from typing import Literal

from vision.draw.overlay import Place

Style = Literal["fill", "hatch", "outline"]
View = Literal["original", "crop", "straight", "clean"]
PRINTED_INCHES = 7.5  # the longer side of a picture on paper: it fits A4 and Letter


@dataclass(frozen=True)
class Notes:
    """What the user adds of their own."""

    rings: tuple[Place, ...] = ()
    labels: tuple[tuple[Place, str], ...] = ()
    text: str = ""

    @property
    def cells(self) -> list[Place]:
        return [*self.rings, *(cell for cell, _ in self.labels)]


NO_NOTES = Notes()


@dataclass(frozen=True)
class Look:
    colour: tuple[int, int, int] | None = None  # None for one that stands out on the page
    opacity: float | None = None  # None for solid on a clean board, and nearly so on a picture
    style: Style = "fill"
    view: View = "original"
    coordinates: bool = False
    caption: bool = False
    notes: Notes = NO_NOTES


PLAIN = Look()
