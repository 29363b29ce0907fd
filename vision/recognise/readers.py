"""Runs the networks and Tesseract on a page's grids, and gives a reading of each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.detect.fit import Fit
from vision.evidence import UNNAMED, Evidence, Extent, Fault, Guess, Place
from vision.lattice import Lattice
from vision.reading import Reading, TesseractError
from vision.recognise import context, decode, digits, glyphs, network, ocr, peers, tesseract
from vision.recognise.context import NUMBER, Heads
from vision.recognise.crops import MARGIN, close_up, crops_of, grounds_of, in_grey, part_of
from vision.recognise.headers import header_lines, own_cells
from vision.recognise.network import CELL, Probabilities
from vision.recognise.oblong import square_cells
from vision.recognise.orientation import is_confirmed_upright, orientation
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
    close_ups: dict[Place, Pixels]  # These are the cells with printed numbers, in grey, for Tesseract.
    extents: list[Extent]  # Each of these parts may be the puzzle. The likeliest is first.

    @property
    def is_blurred(self) -> bool:
        return Fault("blurred") in self.faults

    def lifted(self, *, deblur: bool) -> list[Pixels | None]:
        """Isolates the number of each close-up."""
        circled, middles = self.heads.circled[..., 1] > 0.5, self.heads.middles
        return [
            glyphs.lift(tesseract.deblurred(cell) if deblur else cell, circled[at], middles[at])
            for at, cell in self.close_ups.items()
        ]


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
        reader: str,
        stopwatch: Stopwatch,
        weights: Path | None = None,
        size: tuple[int, int] | None = None,
    ) -> None:
        """A grid that has the `size` which the user gave keeps its outer rows, whatever they look like."""
        self.reader, self.stopwatch, self.weights, self.size = reader, stopwatch, weights, size
        self.trouble: TesseractError | None = None

    def read(self, pixels: Pixels, fits: Sequence[Fit]) -> list[Reading | None]:
        """Starts Tesseract once for all. A grid with no numbers gives None, unless the user gave its corners."""
        return self.finish(self.start(pixels, fits))

    def start(self, pixels: Pixels, fits: Sequence[Fit]) -> StartedReadings:
        """Does all that comes before Tesseract."""
        colour = pixels if pixels.ndim == 3 else cv2.cvtColor(pixels, cv2.COLOR_GRAY2RGB)
        grids, alone = [self._run_networks(colour, fit) for fit in fits], self.reader == "tesseract"
        with self.stopwatch("cells"):
            numbers = [seen.lifted(deblur=alone and seen.is_blurred) for seen in grids if seen]
            return StartedReadings(grids, ocr.Request(numbers, thrice=alone) if any(numbers) else None)

    def finish(self, started: StartedReadings, *, deblur: bool = True) -> list[Reading | None]:
        by_tesseract = iter(self._ask_tesseract(started, deblur=deblur and self.reader == "both"))
        return [self._reading(seen, *next(by_tesseract)) if seen else None for seen in started.grids]

    def _run_networks(self, pixels: Pixels, fit: Fit) -> NetworkReading | None:
        with self.stopwatch("cells"):
            squared = square_cells(pixels, fit.lattice, glyphs.SIDE)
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
            top, left = header_lines(Probabilities.of(scores), crops_of(straight))
            part = np.s_[top:, left:]
            kept = np.arange(len(scores)).reshape(fit.lattice.rows, -1)[part]
            fit, on_sharp, straight = fit.part(*part), on_sharp.part(*part), part_of(straight, *part)
            heads = self._read_in_context(fit, straight, scores[kept.ravel()], features[kept.ravel()])
            extents: list[Extent] = [np.s_[:, :]]
            if not fit.given and sorted(kept.shape) != sorted(self.size or ()):
                own, extents, plain = own_cells(heads.outside[..., 1], fit.added)
                fit, on_sharp, straight = fit.part(*own), on_sharp.part(*own), part_of(straight, *own)
                heads, kept = heads.part(*own), kept[own]
                fit = replace(fit, sure=fit.sure and plain)
            if not self.weights:
                heads = peers.with_usual_lengths(digits.with_second_opinion(heads, sharp, on_sharp))
        if not fit.given and not (heads.content[..., NUMBER] * heads.covered[..., 0] > SURELY_NUMBER).any():
            return None
        with self.stopwatch("cells"):
            found = faults(in_grey(straight), grounds_of(straight), heads.covered[..., 1] > 0.5, fit.lattice.pitch)
            close_ups = self._close_ups(sharp, on_sharp, heads)
        return NetworkReading(fit, sure, straight, heads, features[kept], found, close_ups, extents)

    def _naming_probabilities(self, straight: Pixels, scores: Floats) -> Probabilities:
        """Returns the probabilities of the network that names the digits: the tuned one if there is one."""
        return network.classify(crops_of(straight), self.weights) if self.weights else Probabilities.of(scores)

    def _read_in_context(self, fit: Fit, straight: Pixels, scores: Floats, features: Floats) -> Heads:
        crops, shipped = crops_of(straight), Probabilities.of(scores)
        heads = context.read(context.tokens(crops, scores, features))
        kinds = shipped.kind.reshape(*crops.shape[:2], -1)
        heads = peers.without_show_through(peers.without_stray_circles(heads, kinds), crops)
        heads = peers.with_usual_questions(heads)
        if self.weights:
            heads = decode.with_tuning(heads, shipped, self._naming_probabilities(straight, scores))
        if fit.out_of_view is not None:
            heads.covered[fit.out_of_view] = 0, 1
        return heads

    def _close_ups(self, pixels: Pixels, lattice: Lattice, heads: Heads) -> dict[Place, Pixels]:
        printed = heads.content[..., NUMBER] * heads.written[..., 0] > MAY_BE_PRINT
        places = [] if self.reader == "network" else np.argwhere(printed).tolist()
        return {(row, col): in_grey(close_up(pixels, lattice, row, col, glyphs.SIDE)) for row, col in places}

    def _ask_tesseract(self, started: StartedReadings, *, deblur: bool) -> list[TesseractReading]:
        grids = [seen for seen in started.grids if seen]
        try:
            if started.request and not self.trouble:
                with self.stopwatch("tesseract"):
                    read = started.request.guesses()
                    read = _deblurred_if_disputed(grids, read) if deblur else read
                return [
                    (dict(zip(seen.close_ups, guesses, strict=True)), sheet if seen.close_ups else None)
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
        upright = seen.sure_of_orientation or (names and is_confirmed_upright(chain(*cells)))
        evidence = Evidence(cells, seen.fit.sides, seen.fit.sure, upright, seen.faults)
        lattice = replace(seen.fit.lattice, cut_off=evidence.cut_off)
        return likeliest_part(Reading(lattice, evidence, straight, crops_of(straight), sheet, names), seen.extents)


def _deblurred_if_disputed(
    grids: Sequence[NetworkReading], read: list[tuple[list[Guess], Pixels]]
) -> list[tuple[list[Guess], Pixels]]:
    """Reads a blurred grid again, sharpened, if Tesseract differs from the networks on it.

    Deblurring is not done at once, because importing it takes twice as long as reading a photo.
    """
    disputed = {
        index: seen.lifted(deblur=True)
        for index, (seen, (guesses, _)) in enumerate(zip(grids, read, strict=True))
        if seen.is_blurred and _is_disputed(seen, guesses)
    }
    again = dict(zip(disputed, ocr.read(*disputed.values()), strict=True)) if disputed else {}
    return [again.get(index, first) for index, first in enumerate(read)]


def _is_disputed(seen: NetworkReading, guesses: Sequence[Guess]) -> bool:
    """Where Tesseract names nothing, it matters only if the networks are unsure."""
    numbers = seen.heads.numbers
    return any(
        numbers[at].max() < SURELY_NAMED if guess.text == UNNAMED else guess.text != str(numbers[at].argmax())
        for at, guess in zip(seen.close_ups, guesses, strict=True)
    )
