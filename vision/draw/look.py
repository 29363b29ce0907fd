"""How a picture is to look. It is plain data, so that options can be checked with no pixel library."""

from dataclasses import dataclass
from typing import Literal

Style = Literal["fill", "hatch", "outline"]
View = Literal["original", "crop", "straight", "clean"]


@dataclass(frozen=True)
class Look:
    colour: tuple[int, int, int] | None = None  # None for one that stands out on the page
    opacity: float | None = None  # None for solid on a clean board, and nearly so on a picture
    style: Style = "fill"
    view: View = "original"
    coordinates: bool = False
    caption: bool = False

    @property
    def keeps_the_page(self) -> bool:
        """Whether the picture is the input as it is, with only the overlay added."""
        return self.view == "original" and not self.coordinates and not self.caption


PLAIN = Look()
