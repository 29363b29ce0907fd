"""Where a drawing goes on a page of the user's PDF."""

from collections.abc import Sequence
from dataclasses import dataclass

Rectangle = tuple[float, float, float, float]  # left, top, right and bottom, in points from a page's top left


@dataclass(frozen=True)
class PageLayer:
    page: int  # from 1
    place: Rectangle
    covers: Sequence[Rectangle] = ()  # where it must also lie above the page's annotations
    grows: bool = False  # the page is enlarged to show it all
