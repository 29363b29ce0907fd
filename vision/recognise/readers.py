"""Has the network and Tesseract read one grid."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.detect.fit import Fit
from vision.lattice import Lattice
from vision.reading import Guess, Reading, Style, TesseractError
from vision.recognise import colours, decode, glyphs, likeness, network, tesseract
from vision.recognise.crops import MARGIN, close_up, crops_of, in_grey
from vision.recognise.glyphs import Glyph
from vision.recognise.headers import header_lines
from vision.recognise.network import CELL, CROP, Kind, Probabilities
from vision.recognise.quality import faults, glare
from vision.recognise.show_through import line_contrast, without_faint_ink
from vision.stopwatch import Stopwatch

SETTLED = 0.995  # a cell that the network is this sure of is not looked at again
PLAINLY_NUMBER = 0.8  # bricks and tiles have specks that look a little like one
MAY_BE_NUMBER = 0.1  # such a cell goes to Tesseract, if it is print
OTHER_SPANS = (1.15, 1.35)  # cell widths in the second and third looks; a chance misreading rarely lasts through all
SHOW_THEIR_GROUND = (Kind.EMPTY, Kind.DOT, Kind.RING, Kind.CROSS, Kind.DASH, Kind.NOTE)


@dataclass(frozen=True, eq=False)
class Glance:
    """The network's first look at a grid, set the right side up and without its headers."""

    lattice: Lattice
    indices: Floats  # rows × cols: each cell's place in the grid as it was found
    probabilities: Probabilities
    turn: int
    sure_of_turn: bool


@dataclass(frozen=True, eq=False)
class Grid:
    """One grid, cut into what each reader takes."""

    fit: Fit
    glance: Glance
    pixels: Pixels  # its part of the page, at the network's resolution
    lattice: Lattice  # on those
    straight: Pixels
    lifted: dict[int, Glyph | None]  # its printed numbers, by a cell's index


Testimony = tuple[dict[int, Guess], tuple[Pixels, ...]]  # Tesseract's word by a cell's index, and what it was shown


class Readers:
    """Reads the grids of one page. If Tesseract fails, the network reads alone."""

    def __init__(self, pixels: Pixels, reader: str, stopwatch: Stopwatch, weights: Path | None = None) -> None:
        self.pixels = pixels if pixels.ndim == 3 else cv2.cvtColor(pixels, cv2.COLOR_GRAY2RGB)
        self.reader, self.stopwatch, self.weights = reader, stopwatch, weights
        self.trouble: TesseractError | None = None

    def read(self, fits: Sequence[Fit]) -> list[Reading | None]:
        """Tesseract starts once for them all. A grid with no numbers reads as None."""
        grids = {fit: grid for fit in fits if (grid := self._cut(fit))}
        testimonies = dict(zip(grids, self._ask_tesseract([grid.lifted for grid in grids.values()]), strict=True))
        return [self._judge(grids[fit], *testimonies[fit]) if fit in grids else None for fit in fits]

    def _cut(self, fit: Fit) -> Grid | None:
        with self.stopwatch("cells"):
            sharp, on_sharp = fit.lattice.region(self.pixels, 1.2 * glyphs.SIDE)
            small, on_small = on_sharp.region(sharp, 1.2 * CELL)
        with self.stopwatch("network"):
            glance = self._glance(fit.lattice, crops_of(on_small.straighten(small, CELL, MARGIN)))
        if glance is None:
            return None
        with self.stopwatch("cells"):
            on_sharp, on_small = (_as(found, glance) for found in (on_sharp, on_small))
            lifted = _lift_print(sharp, on_sharp, likeness.in_company(glance.probabilities))
            return Grid(fit, glance, small, on_small, on_small.straighten(small, CELL, MARGIN), lifted)

    def _judge(self, grid: Grid, said: dict[int, Guess], strips: tuple[Pixels, ...]) -> Reading:
        fit, glance, crops = grid.fit, grid.glance, crops_of(grid.straight)
        with self.stopwatch("network"):
            greys, looks = in_grey(crops), likeness.looks_of(crops)
            lines, probabilities = line_contrast(greys), likeness.vouched_for(self._look_again(grid), looks)
            probabilities = likeness.in_company(without_faint_ink(probabilities, greys, lines))
        with self.stopwatch("cells"):
            kinds = probabilities.kind.argmax(axis=1).reshape(crops.shape[:2])
            bare = np.isin(kinds, SHOW_THEIR_GROUND) & (probabilities.covered[:, 1] < 0.5).reshape(kinds.shape)
            grounds = colours.judge(grid.pixels, grid.lattice, kinds == Kind.NUMBER, bare)
            filled = np.isin(np.ravel(grounds.styles), (Style.SHADED, Style.COLOUR))
            alike, glaring = likeness.compare(probabilities, grid.lifted, looks, lines, filled), glare(greys, lines)
            found = faults(in_grey(grid.straight), glaring, glance.lattice.pitch)
        hidden = glaring if fit.covered is None else glaring | fit.covered.ravel()[glance.indices]
        sure, sides = fit.sure and glance.sure_of_turn, fit.sides[glance.turn :] + fit.sides[: glance.turn]
        cells = decode.cells_of(probabilities, said, grounds, alike, hidden, self.reader != "tesseract")
        return Reading(
            glance.lattice, cells, grid.straight, crops, strips, found, sure, sides, self.weights, grounds.patchwork
        )

    def _glance(self, lattice: Lattice, crops: Pixels) -> Glance | None:
        as_held = network.classify(crops, self.weights)
        if not (as_held.kind[:, Kind.NUMBER] * as_held.covered[:, 0] > PLAINLY_NUMBER).any():
            return None
        greys = in_grey(crops)
        turn, sure = decode.side_up(without_faint_ink(as_held, greys, line_contrast(greys)))
        if turn:  # only an upright number is named
            inked = np.flatnonzero(as_held.kind[:, Kind.NUMBER] + as_held.kind[:, Kind.OTHER] > 1 - SETTLED)
            upright = np.rot90(crops.reshape(-1, CROP, CROP, 3)[inked], turn, axes=(1, 2))
            as_held = _averaged(as_held, inked, [network.classify(upright, self.weights)])
        indices = np.rot90(np.arange(lattice.rows * lattice.cols).reshape(lattice.rows, -1), turn)
        top, left = header_lines(as_held.rows(indices.ravel()), *indices.shape)
        lattice, indices = lattice.turned(turn), indices[top:, left:]
        return Glance(
            replace(lattice, points=lattice.points[top:, left:]), indices, as_held.rows(indices.ravel()), turn, sure
        )

    def _look_again(self, grid: Grid) -> Probabilities:
        """Averages three looks at each cell that is not settled."""
        first, pixels, lattice = grid.glance.probabilities, grid.pixels, grid.lattice
        numbers = np.where(first.kind.argmax(axis=1) == Kind.NUMBER, first.numbers.max(axis=1), 1)
        unsure = np.flatnonzero(first.kind.max(axis=1) * first.covered.max(axis=1) * numbers < SETTLED)
        others = [
            np.array([close_up(pixels, lattice, *divmod(index, lattice.cols), CROP, span) for index in unsure.tolist()])
            for span in OTHER_SPANS
        ]
        return _averaged(
            first, unsure, [first.rows(unsure), *(network.classify(look, self.weights) for look in others)]
        )

    def _ask_tesseract(self, grids: Sequence[Mapping[int, Glyph | None]]) -> list[Testimony]:
        pictures = [[glyph.pixels if glyph else None for glyph in lifted.values()] for lifted in grids]
        try:
            if self.reader != "network" and not self.trouble and any(grids):
                with self.stopwatch("tesseract"):
                    read = (tesseract.read_thrice if self.reader == "tesseract" else tesseract.read)(*pictures)
                return [
                    (dict(zip(lifted, said, strict=True)), (sheet,) if lifted else ())
                    for lifted, (said, sheet) in zip(grids, read, strict=True)
                ]
        except TesseractError as error:
            if self.reader == "tesseract":
                raise
            self.trouble = error
        return [({}, ())] * len(grids)


def _as(lattice: Lattice, glance: Glance) -> Lattice:
    """A copy of the lattice that was found, numbered and trimmed as in the glance."""
    return Lattice(lattice.turned(glance.turn).points[-glance.lattice.rows - 1 :, -glance.lattice.cols - 1 :])


def _lift_print(pixels: Pixels, lattice: Lattice, probabilities: Probabilities) -> dict[int, Glyph | None]:
    """By a cell's index. Tesseract is no witness to handwriting: see docs/accuracy.md."""
    printed = (probabilities.kind[:, Kind.NUMBER] > MAY_BE_NUMBER) & (probabilities.written[:, 1] < 0.9)
    return {
        index: glyphs.lift(close_up(pixels, lattice, *divmod(index, lattice.cols), glyphs.SIDE), circled > 0.5)
        for index, circled in zip(np.flatnonzero(printed).tolist(), probabilities.circled[printed, 1], strict=True)
    }


def _averaged(whole: Probabilities, indices: Floats, looks: list[Probabilities]) -> Probabilities:
    """The whole, with the mean of the looks for the cells at those indices."""
    merged = whole.rows(np.arange(len(whole.kind)))
    for head in fields(Probabilities):
        getattr(merged, head.name)[indices] = np.mean([getattr(look, head.name) for look in looks], axis=0)
    return merged
