"""Has the network and Tesseract read one grid."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields

import numpy as np

from vision.arrays import Floats, Pixels
from vision.detect.evidence import Pyramid
from vision.detect.fit import Fit
from vision.lattice import Lattice
from vision.reading import Guess, Reading, TesseractError
from vision.recognise import colours as fills
from vision.recognise import crops as cells
from vision.recognise import decode as guesses
from vision.recognise import glyphs, network, tesseract
from vision.recognise.network import CELL, CROP, Kind, Probabilities
from vision.recognise.quality import faults, glare
from vision.recognise.show_through import without_faint_ink
from vision.stopwatch import Stopwatch

PLAINLY_EMPTY = 0.995  # such a cell is not looked at again
PLAINLY_NUMBER = 0.95  # bricks and tiles have specks that look a little like one
MAY_BE_NUMBER = 0.1  # such a cell goes to Tesseract
OTHER_SPANS = (1.12, 1.38)  # cell widths in the second and third looks; a chance misreading rarely lasts through all
SHOW_THEIR_GROUND = (Kind.EMPTY, Kind.DOT, Kind.RING, Kind.CROSS)


class Readers:
    """Reads the grids of one page. After Tesseract fails once, the network reads alone."""

    def __init__(self, pixels: Pixels, pyramid: Pyramid, reader: str, stopwatch: Stopwatch) -> None:
        self.pixels, self.pyramid, self.reader, self.stopwatch = pixels, pyramid, reader, stopwatch
        self.trouble: TesseractError | None = None

    def read(self, fit: Fit) -> Reading | None:
        """None for a grid with no numbers."""
        with self.stopwatch("cells"):
            level, scale = self.pyramid.for_pitch(fit.lattice.pitch, 1.2 * CELL)
            grey, on_grey = cells.region(level, fit.lattice.scaled(scale), 1.2 * CELL)
            straight = on_grey.straighten(grey, CELL, cells.MARGIN)
            as_held = cells.crops_of(straight)
        with self.stopwatch("network"):
            first = network.classify(as_held)
        if not (first.kind[:, Kind.NUMBER] > PLAINLY_NUMBER).any():
            return None

        first = without_faint_ink(first, as_held)
        turn, sure_of_turn = guesses.side_up(first)
        lattice, straight = fit.lattice.turned(turn), np.ascontiguousarray(np.rot90(straight, turn))
        first = _rows(first, np.rot90(np.arange(len(first.kind)).reshape(fit.lattice.rows, -1), turn).ravel())
        crops = cells.crops_of(straight)
        with ThreadPoolExecutor(1) as beside:  # Tesseract is another process, so the rest is done while it runs
            witness = beside.submit(self._ask_tesseract, lattice, first)
            with self.stopwatch("network"):
                probabilities = _look_again(first, crops, grey, on_grey.turned(turn), turned=turn != 0)
                probabilities = without_faint_ink(probabilities, crops)
            with self.stopwatch("cells"):
                kinds = probabilities.kind.argmax(axis=1).reshape(crops.shape[:2])
                grounds = fills.judge(self.pixels, lattice, kinds == Kind.NUMBER, np.isin(kinds, SHOW_THEIR_GROUND))
                glaring = glare(crops, lined=fit.score > 0)
                found_faults = faults(straight, glaring, lattice.pitch)
            said, strips = witness.result()
        hidden = glaring if fit.covered is None else glaring | np.rot90(fit.covered, turn)
        read = guesses.cells_of(probabilities, said, grounds, hidden, network_names=self.reader != "tesseract")
        return Reading(lattice, read, straight, crops, strips, found_faults, fit.sure and sure_of_turn)

    def _ask_tesseract(
        self, lattice: Lattice, probabilities: Probabilities
    ) -> tuple[dict[int, Guess], tuple[Pixels, ...]]:
        if self.reader == "network" or self.trouble:
            return {}, ()
        with self.stopwatch("tesseract"):
            grey, scale = self.pyramid.for_pitch(lattice.pitch, 0.75 * glyphs.SIDE)
            asked = np.flatnonzero(probabilities.kind[:, Kind.NUMBER] > MAY_BE_NUMBER).tolist()
            on_grey = lattice.scaled(scale)
            close_ups = [cells.close_up(grey, on_grey, *divmod(index, lattice.cols), glyphs.SIDE) for index in asked]
            lifted = [
                glyphs.lift(cell, probabilities.circled[index, 1] > 0.5)
                for index, cell in zip(asked, close_ups, strict=True)
            ]
            try:
                said, sheet = tesseract.read_thrice(lifted) if self.reader == "tesseract" else tesseract.read(lifted)
            except TesseractError as error:
                if self.reader == "tesseract":
                    raise
                self.trouble = error
                return {}, ()
        return dict(zip(asked, said, strict=True)), (sheet,)


def _rows(probabilities: Probabilities, order: Floats) -> Probabilities:
    return Probabilities(*(getattr(probabilities, head.name)[order] for head in fields(Probabilities)))


def _look_again(first: Probabilities, crops: Pixels, grey: Pixels, lattice: Lattice, turned: bool) -> Probabilities:
    """Averages three upright looks at each cell that holds anything."""
    inked = np.flatnonzero(first.kind[:, Kind.EMPTY] < PLAINLY_EMPTY)
    looks = [network.classify(crops.reshape(-1, CROP, CROP)[inked]) if turned else _rows(first, inked)]
    closer = [
        cells.close_up(grey, lattice, *divmod(index, lattice.cols), CROP, span)
        for span in OTHER_SPANS
        for index in inked.tolist()
    ]
    others = network.classify(np.array(closer))
    looks += [_rows(others, np.arange(len(inked)) + look * len(inked)) for look in range(len(OTHER_SPANS))]
    merged = _rows(first, np.arange(len(first.kind)))
    for head in fields(Probabilities):
        getattr(merged, head.name)[inked] = np.mean([getattr(look, head.name) for look in looks], axis=0)
    return merged
