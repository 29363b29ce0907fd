"""Holds each cell against the grid's others.

Two readers of one crop share its damage, so their agreement says nothing about what was painted over. The rest of the
grid does: its printed clues share an ink, a height and a place in the cell, and one player's marks look alike.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Floats, Mask, Pixels
from vision.recognise.glyphs import Glyph
from vision.recognise.network import CELL, CROP, Kind, Probabilities

FEWEST = 3  # others that say what is usual
PLAIN = 0.95
ALONE = 0.05  # what the odds of a kind are multiplied by where no other cell shows it
MARKS = [Kind.RING, Kind.DOT, Kind.SCRIBBLE, Kind.CROSS, Kind.DASH, Kind.NOTE]
SPREADS = 6.0  # median deviations from the usual before a cell stands out, so that a rough photo forgives more
OFF_CENTRE = 0.085  # in cells: half a narrow digit, which is how far a number moves when it loses one
OTHER_HEIGHT = 0.17  # as a share; old-style figures differ by more, and then the spread allows it
OTHER_INK = 0.25
OTHER_MARK = 0.3  # a blot's colour against the player's shading, in shares of the paper's brightness
MIDDLE = slice(CROP // 2 - CELL // 4, CROP // 2 + CELL // 4)


@dataclass(frozen=True, eq=False)
class Likeness:
    """A value for each cell."""

    unlike: Mask  # it may hide anything
    other_ink: Mask  # its number was added to the clues, in an app or with a pen


def in_company(probabilities: Probabilities) -> Probabilities:
    """A kind of mark that no other cell shows is less likely; so is handwriting amid print, and print amid writing."""
    kind, manners = probabilities.kind.copy(), probabilities.written * probabilities.kind[:, [Kind.NUMBER]]
    kind[:, Kind.CIRCLE] *= ALONE / _company(kind[:, [Kind.RING]])[:, 0]  # a round one among a player's rings
    kind[:, MARKS] *= _company(kind[:, MARKS])
    kind[:, Kind.OTHER] *= _company(manners)[:, 0]  # the network knows letters only in print
    manners *= _company(manners)
    kind[:, Kind.NUMBER] = manners.sum(axis=1) / _company(probabilities.kind[:, [Kind.NUMBER]])[:, 0]
    written = (manners + 1e-12) / (manners + 1e-12).sum(axis=1, keepdims=True)
    return replace(probabilities, kind=kind / kind.sum(axis=1, keepdims=True), written=written)


def _company(chances: Floats) -> Floats:
    """From ALONE to 1 for each cell and column, by how many other cells plainly show that."""
    plain = chances > PLAIN
    return np.asarray((ALONE ** (1 - (plain.sum(axis=0) - plain).clip(0, FEWEST) / FEWEST)), np.float32)


def vouched_for(probabilities: Probabilities, crops: Pixels) -> Probabilities:
    """A blot that looks just like the player's plain shading is more of it, though alone it could pass for a coin."""
    plain = (probabilities.kind[:, Kind.SCRIBBLE] > PLAIN) & (probabilities.covered[:, 1] < 1 - PLAIN)
    if plain.sum() < FEWEST:
        return probabilities
    small = cv2.resize(crops.reshape(-1, CROP, 3), None, fx=1 / 4, fy=1 / 4, interpolation=cv2.INTER_AREA)
    looks = np.log(small.reshape(len(plain), CROP // 4, CROP // 4, 3)[:, 1:-1, 1:-1] + 8.0).reshape(len(plain), -1, 3)
    looks = (looks - looks.max(axis=1, keepdims=True)).reshape(len(plain), -1)  # against the paper, in any light
    usual = np.median(looks[plain], axis=0)
    distances = np.abs(looks - usual).mean(axis=1)
    alike = ~plain & (distances <= np.quantile(distances[plain], 0.75)) & (probabilities.kind[:, Kind.SCRIBBLE] > 0.5)
    kind, covered = probabilities.kind.copy(), probabilities.covered.copy()
    kind[alike], covered[alike] = kind[plain].mean(axis=0), covered[plain].mean(axis=0)
    return replace(probabilities, kind=kind, covered=covered)


def compare(probabilities: Probabilities, glyphs: Mapping[int, Glyph | None], crops: Pixels) -> Likeness:
    unlike, other_ink = np.zeros((2, len(probabilities.kind)), bool)
    plain = (probabilities.kind[:, Kind.NUMBER] > 0.5) & (probabilities.written[:, 1] < 0.5)
    plain &= probabilities.struck[:, 1] < 0.1
    clues = {index: glyph for index, glyph in glyphs.items() if glyph and plain[index]}
    if len(clues) > FEWEST:
        indices = np.array(list(clues))
        moved = _stands_out(np.array([[glyph.middle] for glyph in clues.values()]), OFF_CENTRE)
        resized = _stands_out(np.log([[glyph.height] for glyph in clues.values()]), OTHER_HEIGHT)
        inked = _stands_out(np.array([glyph.ink for glyph in clues.values()]), OTHER_INK)
        uncircled = _stands_out(probabilities.circled[indices, 1:], 0.8) & (probabilities.circled[indices, 1] < 0.5)
        # An app greys or reddens a clue and changes nothing else, so ink alone says nothing.
        clean = probabilities.circled[indices, 1].round() == np.median(probabilities.circled[indices, 1]).round()
        added = inked & resized & clean  # one alone is more likely a shadow's edge
        other_ink[indices] = (inked & uncircled) | (added & (added.sum() > 1))
        inks = np.array([glyph.ink.mean() for glyph in clues.values()])
        reversed_ = (inks * np.median(inks) < 0) & (np.abs(inks) > OTHER_INK / 2)  # light on dark, as on a badge
        unlike[indices] = (~inked & clean & moved) | (reversed_ & (reversed_.sum() < FEWEST))
    return Likeness(unlike | _foreign_blots(probabilities, crops), other_ink)


def _stands_out(values: Floats, least: float) -> Mask:
    distances = np.linalg.norm(values - np.median(values, axis=0), axis=1)
    return np.asarray(distances > max(least, SPREADS * np.median(distances)))


def _foreign_blots(probabilities: Probabilities, crops: Pixels) -> Mask:
    """Shading that is the only one of its kind, or of another colour than the rest."""
    foreign = np.zeros(len(probabilities.kind), bool)
    shaded = np.flatnonzero(probabilities.kind[:, Kind.SCRIBBLE] > 0.5)
    if len(shaded) > FEWEST:
        pixels = crops.reshape(-1, CROP, CROP, 3)[shaded]
        paper = np.quantile(pixels.reshape(len(shaded), -1, 3), 0.95, axis=1) + 1
        colours = np.quantile(pixels[:, MIDDLE, MIDDLE].reshape(len(shaded), -1, 3), 0.2, axis=1) / paper
        foreign[shaded] = _stands_out(colours - colours.mean(axis=1, keepdims=True), OTHER_MARK)
    else:
        foreign[shaded] = (len(shaded) == 1) & (probabilities.covered[shaded, 1] > 0.01)
    return foreign
