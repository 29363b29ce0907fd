"""What `debug` returns: each stage's values, able to show themselves in a notebook. Indices count from 0."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape
from typing import TYPE_CHECKING, Literal

from kuromasu.output.saving import notebook_png
from kuromasu.result import Result

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from PIL.Image import Image


@dataclass(frozen=True, eq=False)
class Picture:
    pixels: NDArray[np.uint8] = field(repr=False)  # height × width, × 3 for RGB

    def image(self) -> Image:
        from PIL.Image import fromarray

        return fromarray(self.pixels)

    def _repr_png_(self) -> bytes:
        return notebook_png(self.image())


@dataclass(frozen=True, eq=False)
class LatticeStage:
    rows: int
    cols: int
    points: NDArray[np.float64] = field(repr=False)  # (rows + 1) × (cols + 1) × 2: each crossing's x and y in `input`
    cut_off: tuple[str, ...]
    picture: Picture = field(repr=False)  # the fitted lines on the page

    def _repr_png_(self) -> bytes:
        return self.picture._repr_png_()


@dataclass(frozen=True, eq=False)
class Crops:
    """Each cell as the network saw it. `crops[row, col]` is one."""

    pixels: NDArray[np.uint8] = field(repr=False)  # rows × cols × side × side × 3

    def __getitem__(self, place: tuple[int, int]) -> Picture:
        return Picture(self.pixels[place])

    def _repr_png_(self) -> bytes:
        rows, cols, side = self.pixels.shape[:3]
        return Picture(self.pixels.swapaxes(1, 2).reshape(rows * side, cols * side, 3))._repr_png_()


@dataclass(frozen=True)
class Guesses:
    """One reader's probabilities. `guesses[row, col]` has a cell's, best first, and none where it was not asked.

    A guess is a number, "." for no clue, "?" for a question mark, or "*" for ink that the reader cannot name.
    """

    reader: Literal["network", "tesseract"]
    cells: tuple[tuple[Mapping[str, float], ...], ...] = field(repr=False)

    def __getitem__(self, place: tuple[int, int]) -> Mapping[str, float]:
        return self.cells[place[0]][place[1]]

    def _repr_html_(self) -> str:
        def html(cell: Mapping[str, float]) -> str:
            likely = [(text, chance) for rank, (text, chance) in enumerate(cell.items()) if not rank or chance >= 0.01]
            if [text for text, _ in likely] == ["."]:
                return "·"
            return "<br>".join(f"<b>{escape(text)}</b>&nbsp;{chance:.0%}" for text, chance in likely[:3])

        rows = ("".join(f'<td style="border:1px solid #999">{html(cell)}</td>' for cell in row) for row in self.cells)
        return f"<table><caption>{self.reader}</caption>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"


@dataclass(frozen=True, eq=False)
class Stages:
    """A stage that was not reached is None. A typed puzzle has only its result."""

    result: Result
    input: Picture | None = None  # the page
    maps: Mapping[str, Picture] = field(default_factory=dict)  # the finder's "centres" and "borders", over the page
    candidates: Picture | None = None  # each place that looked like a grid
    lattice: LatticeStage | None = None
    straight: Picture | None = None
    crops: Crops | None = None
    network: Guesses | None = None
    tesseract: Guesses | None = None
    seconds: Mapping[str, float] = field(default_factory=dict)

    def _repr_html_(self) -> str:
        shown = {**self.maps, "candidates": self.candidates, "lattice": self.lattice, "straight": self.straight}
        pictures = {**shown, "crops": self.crops, "result": self.result}
        figures = "".join(
            f'<figure style="margin:4px"><img alt="" style="max-width:100%;max-height:300px" '
            f'src="data:image/png;base64,{b64encode(png).decode()}"><figcaption>{name}</figcaption></figure>'
            for name, stage in pictures.items()
            if stage and (png := stage._repr_png_())
        )
        tables = "".join(guesses._repr_html_() for guesses in (self.network, self.tesseract) if guesses)
        return f'<p>{escape(self.result.message)}</p><div style="display:flex;flex-wrap:wrap">{figures}</div>{tables}'
