"""Has the networks and Tesseract read a page's grids."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.detect.fit import Fit
from vision.evidence import Evidence, Fault, Guess, Place
from vision.lattice import Lattice
from vision.reading import Reading, TesseractError
from vision.recognise import context, decode, digits, glyphs, network, ocr, tesseract
from vision.recognise.context import NUMBER, Heads
from vision.recognise.crops import MARGIN, close_up, crops_of, grounds_of, in_grey, part_of
from vision.recognise.headers import header_lines, own_cells
from vision.recognise.network import CELL, Probabilities
from vision.recognise.orientation import side_up
from vision.recognise.quality import faults
from vision.stopwatch import Stopwatch

PLAINLY_NUMBER = 0.8  # bricks and tiles have specks that look a little like one
MAY_BE_PRINT = 0.1  # such a cell goes to Tesseract, which is no witness to handwriting: see docs/accuracy.md


@dataclass(frozen=True, eq=False)
class Seen:
    """What the networks make of one grid, set the right side up and without its headers and buttons."""

    fit: Fit
    sure_of_turn: bool
    straight: Pixels
    heads: Heads
    features: Floats
    faults: tuple[Fault, ...]
    lifted: dict[Place, Pixels | None]  # its printed numbers, for Tesseract


Testimony = tuple[dict[Place, Guess], Pixels | None]  # Tesseract's word on each cell, and what it was shown


class Readers:
    """Reads the grids of one page. If Tesseract fails, the networks read alone."""

    def __init__(
        self,
        pixels: Pixels,
        reader: str,
        stopwatch: Stopwatch,
        weights: Path | None = None,
        size: tuple[int, int] | None = None,
    ) -> None:
        """A grid of the `size` that the user gave keeps its outer rows, whatever they look like."""
        self.pixels = pixels if pixels.ndim == 3 else cv2.cvtColor(pixels, cv2.COLOR_GRAY2RGB)
        self.reader, self.stopwatch, self.weights, self.size = reader, stopwatch, weights, size
        self.trouble: TesseractError | None = None

    def read(self, fits: Sequence[Fit]) -> list[Reading | None]:
        """Tesseract starts once for them all. A grid with no numbers reads as None, unless the user pointed it out."""
        grids = {fit: seen for fit in fits if (seen := self._look(fit))}
        testimonies = dict(zip(grids, self._ask_tesseract(list(grids.values())), strict=True))
        return [self._reading(grids[fit], *testimonies[fit]) if fit in grids else None for fit in fits]

    def _look(self, fit: Fit) -> Seen | None:
        with self.stopwatch("cells"):
            sharp, on_sharp = fit.lattice.region(self.pixels, 1.2 * glyphs.SIDE)
            small, on_small = on_sharp.region(sharp, 1.2 * CELL)
            straight = on_small.straighten(small, CELL, MARGIN)
        with self.stopwatch("network"):
            scores, features = network.scores_and_features(crops_of(straight))
            turn, sure = side_up(self._naming(straight, scores), crops_of(straight))
            sure = sure or (fit.given and not turn)  # corners are given from the top left
            if turn:  # only an upright number is named
                fit, on_sharp, straight = fit.turned(turn), on_sharp.turned(turn), np.rot90(straight, turn).copy()
                scores, features = network.scores_and_features(crops_of(straight))
            top, left = header_lines(Probabilities.of(scores), fit.lattice.rows, fit.lattice.cols)
            part = np.s_[top:, left:]
            kept = np.arange(len(scores)).reshape(fit.lattice.rows, -1)[part]
            fit, on_sharp, straight = fit.part(*part), on_sharp.part(*part), part_of(straight, *part)
            heads = self._together(fit, straight, scores[kept.ravel()], features[kept.ravel()])
            if not fit.given and sorted(kept.shape) != sorted(self.size or ()):
                *own, plain = own_cells(heads.outside[..., 1])
                fit, on_sharp, straight = fit.part(*own), on_sharp.part(*own), part_of(straight, *own)
                fit, heads, kept = replace(fit, sure=fit.sure and plain), heads.part(*own), kept[*own]
            heads = heads if self.weights else digits.with_second_opinion(heads, sharp, on_sharp)
        if not fit.given and not (heads.content[..., NUMBER] * heads.covered[..., 0] > PLAINLY_NUMBER).any():
            return None
        with self.stopwatch("cells"):
            found = faults(in_grey(straight), grounds_of(straight), heads.covered[..., 1] > 0.5, fit.lattice.pitch)
            lifted = self._lift_print(sharp, on_sharp, heads, Fault("blurred") in found)
        return Seen(fit, sure, straight, heads, features[kept], found, lifted)

    def _naming(self, straight: Pixels, scores: Floats) -> Probabilities:
        """What the network that names the digits says of each cell alone."""
        return network.classify(crops_of(straight), self.weights) if self.weights else Probabilities.of(scores)

    def _together(self, fit: Fit, straight: Pixels, scores: Floats, features: Floats) -> Heads:
        heads = context.read(context.tokens(crops_of(straight), scores, features))
        if self.weights:
            heads = decode.with_tuning(heads, Probabilities.of(scores), self._naming(straight, scores))
        if fit.out_of_view is not None:
            heads.covered[fit.out_of_view] = 0, 1
        return heads

    def _lift_print(self, pixels: Pixels, lattice: Lattice, heads: Heads, blurred: bool) -> dict[Place, Pixels | None]:
        if self.reader == "network":
            return {}
        printed = heads.content[..., NUMBER] * heads.written[..., 0] > MAY_BE_PRINT
        lifted, middles = {}, heads.middles
        for row, col in np.argwhere(printed).tolist():
            cell = in_grey(close_up(pixels, lattice, row, col, glyphs.SIDE))
            cell = tesseract.deblurred(cell) if blurred else cell
            lifted[row, col] = glyphs.lift(cell, heads.circled[row, col, 1] > 0.5, middles[row, col])
        return lifted

    def _ask_tesseract(self, grids: Sequence[Seen]) -> list[Testimony]:
        try:
            if not self.trouble and any(seen.lifted for seen in grids):
                with self.stopwatch("tesseract"):
                    ask = ocr.read_thrice if self.reader == "tesseract" else ocr.read
                    read = ask(*(list(seen.lifted.values()) for seen in grids))
                return [
                    (dict(zip(seen.lifted, said, strict=True)), sheet if seen.lifted else None)
                    for seen, (said, sheet) in zip(grids, read, strict=True)
                ]
        except TesseractError as error:
            if self.reader == "tesseract":
                raise
            self.trouble = error
        return [({}, None)] * len(grids)

    def _reading(self, seen: Seen, said: dict[Place, Guess], sheet: Pixels | None) -> Reading:
        names, straight = self.reader != "tesseract", seen.straight
        with self.stopwatch("cells"):
            cells = decode.cells_of(seen.heads, seen.features, said, grounds_of(straight), network_names=names)
        evidence = Evidence(cells, seen.fit.sides, seen.fit.sure, seen.sure_of_turn, seen.faults)
        lattice = replace(seen.fit.lattice, cut_off=evidence.cut_off)
        return Reading(lattice, evidence, straight, crops_of(straight), sheet, names)
