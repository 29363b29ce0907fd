"""The types that connect files to the other stages. The core imports this module, so it must not import Pillow."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, BinaryIO, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from vision.arrays import Pixels, Points

if TYPE_CHECKING:
    from PIL import Image

Colour = tuple[int, int, int]
Character = tuple[str, float, float]  # This is a character of real text, and the x and y of its middle in pixels.


@dataclass(frozen=True, eq=False)
class Page:
    """A page's pixels, for reading. Users see its *units*: pixels of the full picture, or points of a PDF."""

    number: int  # from 1
    pixels: Pixels  # RGB, upright and opaque; a reduced copy of a very large picture
    unit: float = 1.0  # the side of one of those pixels, in the page's units
    missing: NDArray[np.bool_] | None = None  # by row and column of `pixels`: True where the file had no data
    stretch: tuple[float, float] = (1.0, 1.0)  # by which x and y were enlarged to make a fax's pixels square
    digits: Sequence[Character] = ()  # These are the digits in a PDF's text. What is drawn may differ from them.

    @property
    def scale(self) -> Points:
        """The width and the height of a pixel, in the page's units."""
        return np.asarray(self.unit / np.array(self.stretch))

    def to_units(self, points: ArrayLike) -> Points:
        return np.asarray((np.asarray(points, float) + 0.5) * self.scale)

    def to_pixels(self, points: ArrayLike) -> Points:
        return np.asarray(np.asarray(points, float) / self.scale - 0.5)


@dataclass(frozen=True, eq=False)
class Shape:
    """An area to paint, in a page's units. An outline inside another is a hole."""

    outlines: tuple[Points, ...]
    colour: Colour
    opacity: float = 1.0
    by_winding: bool = False  # the non-zero winding rule of fonts, in place of the even-odd rule


@dataclass(frozen=True, eq=False)
class PageImage:
    """A page in full, as a viewer shows it: opaque, with square pixels, and its dpi and colour space in `info`."""

    image: Image.Image
    scale: tuple[float, float]  # pixels to one of the page's units, across and down
    true_size: bool = False  # its dpi gives the size of its paper, as a PDF's does


class Document(Protocol):
    """An open picture or PDF. Its methods raise `FileError`."""

    page_count: int

    def page(self, number: int) -> Page: ...

    def page_image(self, number: int) -> PageImage: ...

    def drawn(self, number: int, shapes: Sequence[Shape]) -> Image.Image:
        """A new picture of one page with the shapes on it."""

    def write(self, file: BinaryIO, shapes: Mapping[int, Sequence[Shape]], file_format: str) -> None:
        """Write the document as pixels, with the shapes on it. A format with no pages takes the first page drawn on."""

    def write_tiff(self, file: BinaryIO, numbers: Sequence[int], pages: Iterable[Image.Image]) -> None:
        """These pictures stand for the pages with these numbers. A TIFF keeps its other pages."""

    def close(self) -> None: ...
