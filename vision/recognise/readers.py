"""Runs the networks and Tesseract on a page's grids, and gives a reading of each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.detect.fit import Fit
from vision.evidence import UNNAMED, Evidence, Extent, Fault, Guess, Place
from vision.lattice import Lattice
from vision.reading import Reading, TesseractError
from vision.recognise import context, decode, digits, glyphs, network, ocr, tesseract
from vision.recognise.context import NUMBER, Heads
from vision.recognise.crops import MARGIN, close_up, crops_of, grounds_of, in_grey, part_of
from vision.recognise.headers import header_lines, own_cells
from vision.recognise.network import CELL, Probabilities
from vision.recognise.oblong import square_cells
from vision.recognise.orientation import orientation
from vision.recognise.parts import likeliest_part
from vision.recognise.quality import faults
from vision.stopwatch import Stopwatch

# A grid needs one number that is this certain, because bricks and tiles have specks that look a little like one.
SURELY_NUMBER = 0.8
SURELY_NAMED = 0.995  # No other number is a candidate beside one that is this certain.
MAY_BE_PRINT = 0.1  # A cell with this probability of print goes to Tesseract, which cannot read handwriting.


@dataclass(frozen=True, eq=False)
class NetworkReading:
    """What the networks make of one grid, once it is upright and its headers and buttons are removed."""

    fit: Fit
    sure_of_orientation: bool
    straight: Pixels
    heads: Heads
    features: Floats
    faults: tuple[Fault, ...]
    lifted: dict[Place, Pixels | None]  # These are its printed numbers, isolated for Tesseract.
    deblurred: Callable[[], dict[Place, Pixels | None]] | None  # If the page is blurred, it isolates them sharpened.
    extents: list[Extent]  # Each of these parts may be the puzzle. The likeliest is first.


@dataclass(frozen=True, eq=False)
class StartedReadings:
    """A page's grids, as they wait for Tesseract."""

    grids: list[NetworkReading | None]
    request: ocr.Request | None


# These are Tesseract's guesses for a grid, and the image that it was given.
TesseractReading = tuple[dict[Place, Guess], Pixels | None]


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
        """A grid that has the `size` which the user gave keeps its outer rows, whatever they look like."""
        self.pixels = pixels if pixels.ndim == 3 else cv2.cvtColor(pixels, cv2.COLOR_GRAY2RGB)
        self.reader, self.stopwatch, self.weights, self.size = reader, stopwatch, weights, size
        self.trouble: TesseractError | None = None

    def read(self, fits: Sequence[Fit]) -> list[Reading | None]:
        """Starts Tesseract once for all. A grid with no numbers gives None, unless the user gave its corners."""
        return self.finish(self.start(fits))

    def start(self, fits: Sequence[Fit]) -> StartedReadings:
        """Does all that comes before Tesseract."""
        grids = [self._run_networks(fit) for fit in fits]
        numbers = [list(seen.lifted.values()) for seen in grids if seen]
        with self.stopwatch("cells"):
            return StartedReadings(
                grids, ocr.Request(numbers, thrice=self.reader == "tesseract") if any(numbers) else None
            )

    def finish(self, started: StartedReadings) -> list[Reading | None]:
        by_tesseract = iter(self._ask_tesseract([seen for seen in started.grids if seen], started.request))
        return [self._reading(seen, *next(by_tesseract)) if seen else None for seen in started.grids]

    def _run_networks(self, fit: Fit) -> NetworkReading | None:
        with self.stopwatch("cells"):
            squared = square_cells(self.pixels, fit.lattice, glyphs.SIDE)
            sharp, on_sharp = squared.pixels, squared.lattice
            small, on_small = on_sharp.region(sharp, 1.2 * CELL)
            straight = on_small.straighten(small, CELL, MARGIN)
        with self.stopwatch("network"):
            scores, features = network.logits_and_features(crops_of(straight))
            turn, sure = orientation(self._naming_probabilities(straight, scores), crops_of(straight))
            sure = sure or (fit.given and not turn)  # The user gives corners from the top left.
            if turn:  # The networks name only upright numbers.
                fit, on_sharp, straight = fit.turned(turn), on_sharp.turned(turn), np.rot90(straight, turn).copy()
                scores, features = network.logits_and_features(crops_of(straight))
            top, left = header_lines(Probabilities.of(scores), fit.lattice.rows, fit.lattice.cols)
            part = np.s_[top:, left:]
            kept = np.arange(len(scores)).reshape(fit.lattice.rows, -1)[part]
            fit, on_sharp, straight = fit.part(*part), on_sharp.part(*part), part_of(straight, *part)
            heads = self._read_in_context(fit, straight, scores[kept.ravel()], features[kept.ravel()])
            extents: list[Extent] = [np.s_[:, :]]
            if not fit.given and sorted(kept.shape) != sorted(self.size or ()):
                own, extents, plain = own_cells(heads.outside[..., 1])
                fit, on_sharp, straight = fit.part(*own), on_sharp.part(*own), part_of(straight, *own)
                fit, heads, kept = replace(fit, sure=fit.sure and plain), heads.part(*own), kept[own]
            heads = heads if self.weights else digits.with_second_opinion(heads, sharp, on_sharp)
        if not fit.given and not (heads.content[..., NUMBER] * heads.covered[..., 0] > SURELY_NUMBER).any():
            return None
        with self.stopwatch("cells"):
            found = faults(in_grey(straight), grounds_of(straight), heads.covered[..., 1] > 0.5, fit.lattice.pitch)
            lift, blurred = partial(self._lift_print, sharp, on_sharp, heads), Fault("blurred") in found
            lifted = lift(deblur=blurred and self.reader == "tesseract")
        deblurred = partial(lift, deblur=True) if blurred and self.reader == "both" else None
        return NetworkReading(fit, sure, straight, heads, features[kept], found, lifted, deblurred, extents)

    def _naming_probabilities(self, straight: Pixels, scores: Floats) -> Probabilities:
        """Returns the probabilities of the network that names the digits: the tuned one if there is one."""
        return network.classify(crops_of(straight), self.weights) if self.weights else Probabilities.of(scores)

    def _read_in_context(self, fit: Fit, straight: Pixels, scores: Floats, features: Floats) -> Heads:
        heads = context.read(context.tokens(crops_of(straight), scores, features))
        if self.weights:
            heads = decode.with_tuning(heads, Probabilities.of(scores), self._naming_probabilities(straight, scores))
        if fit.out_of_view is not None:
            heads.covered[fit.out_of_view] = 0, 1
        return heads

    def _lift_print(
        self, pixels: Pixels, lattice: Lattice, heads: Heads, *, deblur: bool
    ) -> dict[Place, Pixels | None]:
        if self.reader == "network":
            return {}
        printed = heads.content[..., NUMBER] * heads.written[..., 0] > MAY_BE_PRINT
        lifted, middles = {}, heads.middles
        for row, col in np.argwhere(printed).tolist():
            cell = in_grey(close_up(pixels, lattice, row, col, glyphs.SIDE))
            cell = tesseract.deblurred(cell) if deblur else cell
            lifted[row, col] = glyphs.lift(cell, heads.circled[row, col, 1] > 0.5, middles[row, col])
        return lifted

    def _ask_tesseract(self, grids: Sequence[NetworkReading], request: ocr.Request | None) -> list[TesseractReading]:
        try:
            if request and not self.trouble:
                with self.stopwatch("tesseract"):
                    read = _deblurred_if_disputed(grids, request.guesses())
                return [
                    (dict(zip(seen.lifted, guesses, strict=True)), sheet if seen.lifted else None)
                    for seen, (guesses, sheet) in zip(grids, read, strict=True)
                ]
        except TesseractError as error:
            if self.reader == "tesseract":
                raise
            self.trouble = error
        return [({}, None)] * len(grids)

    def _reading(self, seen: NetworkReading, guesses: dict[Place, Guess], sheet: Pixels | None) -> Reading:
        names, straight = self.reader != "tesseract", seen.straight
        with self.stopwatch("cells"):
            cells = decode.cells_of(seen.heads, seen.features, guesses, straight, network_names=names)
        evidence = Evidence(cells, seen.fit.sides, seen.fit.sure, seen.sure_of_orientation, seen.faults)
        lattice = replace(seen.fit.lattice, cut_off=evidence.cut_off)
        return likeliest_part(Reading(lattice, evidence, straight, crops_of(straight), sheet, names), seen.extents)


def _deblurred_if_disputed(
    grids: Sequence[NetworkReading], read: list[tuple[list[Guess], Pixels]]
) -> list[tuple[list[Guess], Pixels]]:
    """Reads a blurred grid again, sharpened, if Tesseract differs from the networks on it.

    Deblurring is not done at once, because importing it takes twice as long as reading a photo.
    """
    disputed = {
        index: list(seen.deblurred().values())
        for index, (seen, (guesses, _)) in enumerate(zip(grids, read, strict=True))
        if seen.deblurred and _is_disputed(seen, guesses)
    }
    again = dict(zip(disputed, ocr.read(*disputed.values()), strict=True)) if disputed else {}
    return [again.get(index, first) for index, first in enumerate(read)]


def _is_disputed(seen: NetworkReading, guesses: Sequence[Guess]) -> bool:
    """Where Tesseract names nothing, it matters only if the networks are unsure."""
    numbers = seen.heads.numbers
    return any(
        numbers[at].max() < SURELY_NAMED if guess.text == UNNAMED else guess.text != str(numbers[at].argmax())
        for at, guess in zip(seen.lifted, guesses, strict=True)
    )
