"""Has the network and Tesseract read one grid."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields

import cv2
import numpy as np

from vision import cells, fills, glyphs, guesses, network, tesseract
from vision.arrays import Floats, Mask, Pixels
from vision.evidence import Pyramid
from vision.faint import line_contrast, without_faint_ink
from vision.faults import faults
from vision.fit import Fit
from vision.lattice import Lattice
from vision.network import CELL, CROP, Kind, Opinions
from vision.reading import ANY_NUMBER, NO_CLUE, UNNAMED, Cell, Guess, Reading, Style, TesseractError
from vision.stopwatch import Stopwatch

PLAINLY_EMPTY = 0.995  # such a cell is not looked at again
MAY_BE_NUMBER = 0.1  # such a cell goes to Tesseract
OTHER_SPANS = (1.12, 1.38)  # cell widths in the second and third looks; a chance misreading rarely lasts through all
WASHED_AWAY = 0.25  # of the lines' usual contrast
HIDDEN = 0.3  # the chance given to a clue where the lines have vanished too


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
        with self.stopwatch("network"):
            first = network.classify(cells.crops_of(straight))
        if not (first.kind.argmax(axis=1) == Kind.NUMBER).any():
            return None

        first = without_faint_ink(first, cells.crops_of(straight))
        turn, sure_of_turn = guesses.side_up(first)
        lattice, straight = fit.lattice.turned(turn), np.ascontiguousarray(np.rot90(straight, turn))
        first = _rows(first, np.rot90(np.arange(len(first.kind)).reshape(fit.lattice.rows, -1), turn).ravel())
        crops = cells.crops_of(straight)
        with ThreadPoolExecutor(1) as beside:  # Tesseract is another process, so the rest is done while it runs
            witness = beside.submit(self._ask_tesseract, lattice, first)
            with self.stopwatch("network"):
                opinions = _look_again(first, crops, grey, on_grey.turned(turn), turned=turn != 0)
                opinions = without_faint_ink(opinions, crops)
            with self.stopwatch("cells"):
                kinds = opinions.kind.argmax(axis=1).reshape(crops.shape[:2])
                grounds = fills.judge(self.pixels, lattice, kinds == Kind.NUMBER, np.isin(kinds, _SHOW_THEIR_GROUND))
                found_faults = faults(straight, crops, lattice.pitch)
            said, strips = witness.result()
        covered = np.zeros(kinds.shape, bool) if fit.covered is None else np.rot90(fit.covered, turn)
        if fit.score > 0:  # in a grid with no lines, their absence says nothing
            covered = covered | (line_contrast(crops).reshape(kinds.shape) < WASHED_AWAY)
        read = self._cells(opinions, said, grounds, covered)
        return Reading(lattice, read, straight, crops, strips, found_faults, fit.sure and sure_of_turn)

    def _ask_tesseract(self, lattice: Lattice, opinions: Opinions) -> tuple[dict[int, Guess], tuple[Pixels, ...]]:
        if self.reader == "network" or self.trouble:
            return {}, ()
        with self.stopwatch("tesseract"):
            grey, scale = self.pyramid.for_pitch(lattice.pitch, 0.75 * glyphs.SIDE)
            asked = np.flatnonzero(opinions.kind[:, Kind.NUMBER] > MAY_BE_NUMBER).tolist()
            on_grey = lattice.scaled(scale)
            close_ups = [cells.close_up(grey, on_grey, *divmod(index, lattice.cols), glyphs.SIDE) for index in asked]
            lifted = [
                glyphs.lift(cell, opinions.circled[index, 1] > 0.5)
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

    def _cells(
        self, opinions: Opinions, said: dict[int, Guess], grounds: fills.Fills, covered: Mask
    ) -> tuple[tuple[Cell, ...], ...]:
        circled, numbers = guesses.numbers_are_circled(opinions), opinions.numbers
        rows, cols = covered.shape
        blots = covered | (opinions.kind[:, Kind.OTHER] > 0.5).reshape(rows, cols)
        near_blot = cv2.dilate(blots.astype(np.uint8), np.ones((3, 3), np.uint8))  # it may hide part of a number

        def cell(row: int, col: int) -> Cell:
            index, fill = row * cols + col, grounds.styles[row][col]
            kind = opinions.kind[index]
            hidden = covered[row, col] and kind.argmax() == Kind.EMPTY and fill is not Style.SHADED
            unconfirmed = kind.argmax() == Kind.NUMBER and said.get(index, tesseract.NOTHING).text != str(
                numbers[index].argmax()
            )
            if hidden or (unconfirmed and near_blot[row, col]):
                kind = kind * (1 - HIDDEN) + HIDDEN * (np.arange(len(Kind)) == Kind.OTHER)
            ranked, witness = guesses.clue_guesses(kind, numbers[index], circled), said.get(index)
            if self.reader == "tesseract":
                ranked, witness = (), _without_network(ranked[0], witness)
            styles = guesses.mark_styles(kind, fill, circled)
            if near_blot[row, col] and styles[0] is not Style.NONE:
                styles = (*styles, Style.NONE)
            hue = int(grounds.hues[row, col]) if fill is Style.COLOUR else 0
            return Cell(ranked, witness, styles, hue, bool(grounds.on_black[row, col]))

        return tuple(tuple(cell(row, col) for col in range(cols)) for row in range(rows))


_SHOW_THEIR_GROUND = (Kind.EMPTY, Kind.DOT, Kind.RING, Kind.CROSS)


def _without_network(sorted_as: Guess, witness: Guess | None) -> Guess:
    """Tesseract cannot tell a blank or a mark from a number, so the network still sorts the cells. It names no digit."""
    if sorted_as.text in (NO_CLUE, ANY_NUMBER):
        return sorted_as
    return witness or Guess(UNNAMED, 0.0)


def _rows(opinions: Opinions, order: Floats) -> Opinions:
    return Opinions(*(getattr(opinions, head.name)[order] for head in fields(Opinions)))


def _look_again(first: Opinions, crops: Pixels, grey: Pixels, lattice: Lattice, turned: bool) -> Opinions:
    """Averages three upright looks at each cell that holds anything."""
    inked = np.flatnonzero(first.kind[:, Kind.EMPTY] < PLAINLY_EMPTY)
    looks = [network.classify(crops.reshape(-1, CROP, CROP)[inked]) if turned else _rows(first, inked)]
    closer = [
        cells.close_up(grey, lattice, *divmod(index, lattice.cols), CROP, span)
        for span in OTHER_SPANS
        for index in inked
    ]
    others = network.classify(np.array(closer))
    looks += [_rows(others, np.arange(len(inked)) + look * len(inked)) for look in range(len(OTHER_SPANS))]
    merged = _rows(first, np.arange(len(first.kind)))
    for head in fields(Opinions):
        getattr(merged, head.name)[inked] = np.mean([getattr(look, head.name) for look in looks], axis=0)
    return merged
