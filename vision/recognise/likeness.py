"""Holds each cell against the grid's others.

Two readers of one crop share its damage, so their agreement says nothing about what was painted over. The rest of the
grid does: its printed clues share an ink, a height and a place in the cell, one player's marks look alike, and
every cell has its lines.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Floats, Mask, Pixels
from vision.recognise.glyphs import Glyph
from vision.recognise.network import CELL, CROP, Kind, Probabilities
from vision.recognise.show_through import BLACK_LEVEL

FEWEST = 3  # others that say what is usual
PLAIN = 0.95
ALONE = 0.05  # what the odds of a kind are multiplied by where no other cell shows it
MARKS = [Kind.RING, Kind.DOT, Kind.SCRIBBLE, Kind.CROSS, Kind.DASH, Kind.NOTE]
STRUCK = 0.9  # a badge or a coin can look a little like a pen's stroke
TRACE = 0.003  # the probability of a cover that nine in ten sound clues stay below
SPREADS = 6.0  # median deviations from the usual before a cell stands out, so that a rough photo forgives more
OFF_CENTRE = 0.085  # in cells: half a narrow digit, which is how far a number moves when it loses one
OTHER_HEIGHT = 0.17  # as a share; old-style figures differ by more, and then the spread allows it
OTHER_INK = 0.25
RINGED = 0.3  # so much more probability of a circle than is usual: the rim of a badge looks a little like one
GLINT = 0.1  # well over the halo that a camera's sharpening leaves
NO_LINES = 0.5  # of the contrast of the grid's fainter lines: a blank cell with less has something blank over it
OTHER_BACKING = 0.45  # this and the next two are in logarithms of brightness
MOTTLED = 0.04
TWIN = 0.06  # two cells that differ by less, on average, look the same
TWINS_APART = 2.0  # times the usual distance from a mark to the one most like it


@dataclass(frozen=True, eq=False)
class Likeness:
    """A value for each cell."""

    unlike: Mask  # it may hide anything
    other_ink: Mask  # its number was added to the clues, in an app or with a pen
    lone: Mask  # no other cell has such a mark, or is so mottled


def in_company(probabilities: Probabilities) -> Probabilities:
    """A kind of mark that no other cell shows is less likely; so is handwriting amid print, and print amid writing."""
    kind, manners = probabilities.kind.copy(), probabilities.written * probabilities.kind[:, [Kind.NUMBER]]
    kind[:, Kind.CIRCLE] *= ALONE / _company(kind[:, [Kind.RING]])[:, 0]  # a round one among a player's rings
    kind[:, MARKS] *= _company(kind[:, MARKS])
    company = _company(manners)
    kind[:, Kind.OTHER] *= company[:, 0]  # the network knows letters only in print
    manners *= company
    # A smudge is no digit in particular.
    manners[:, 1] *= np.where(company[:, 1] < 1, probabilities.numbers.max(axis=1), 1)
    kind[:, Kind.NUMBER] = manners.sum(axis=1) / _company(probabilities.kind[:, [Kind.NUMBER]])[:, 0]
    written = (manners + 1e-12) / (manners + 1e-12).sum(axis=1, keepdims=True)
    return replace(probabilities, kind=kind / kind.sum(axis=1, keepdims=True), written=written)


def _company(chances: Floats) -> Floats:
    """From ALONE to 1 for each cell and column, by how many other cells plainly show that."""
    plain = chances > PLAIN
    return np.asarray((ALONE ** (1 - (plain.sum(axis=0) - plain).clip(0, FEWEST) / FEWEST)), np.float32)


def vouched_for(probabilities: Probabilities, looks: Floats) -> Probabilities:
    """A blot that looks just like the player's plain shading is more of it, though alone it could pass for a coin."""
    plain = (probabilities.kind[:, Kind.SCRIBBLE] > PLAIN) & (probabilities.covered[:, 1] < 1 - PLAIN)
    if plain.sum() < FEWEST:
        return probabilities
    distances = np.abs(looks - np.median(looks[plain], axis=0)).mean(axis=(1, 2, 3))
    alike = ~plain & (distances <= np.quantile(distances[plain], 0.75)) & (probabilities.kind[:, Kind.SCRIBBLE] > 0.5)
    kind, covered = probabilities.kind.copy(), probabilities.covered.copy()
    kind[alike], covered[alike] = kind[plain].mean(axis=0), covered[plain].mean(axis=0)
    return replace(probabilities, kind=kind, covered=covered)


def compare(
    probabilities: Probabilities, glyphs: Mapping[int, Glyph | None], looks: Floats, lines: Floats, filled: Mask
) -> Likeness:
    """`lines` is how well each cell's lines show, and `filled` marks the cells that have a colour of their own."""
    unlike, other_ink, lone = np.zeros((3, len(probabilities.kind)), bool)
    kinds = probabilities.kind.argmax(axis=1)
    printed = (probabilities.kind[:, Kind.NUMBER] > 0.5) & (probabilities.written[:, 1] < 0.5)
    clues = {i: glyph for i, glyph in glyphs.items() if glyph and printed[i] and probabilities.struck[i, 1] < STRUCK}
    if len(clues) > FEWEST:
        places = np.array(list(clues))
        unlike[places], other_ink[places] = _odd_clues(list(clues.values()), probabilities.rows(places))
    if (numbers := kinds == Kind.NUMBER).sum() > FEWEST:  # on a badge or a coin, which the lifting takes for ink
        middles = looks[numbers, 2:-2, 2:-2].mean(axis=(1, 2)) - looks[numbers, 1::5, 1::5].mean(axis=(1, 2))
        unlike[numbers] |= _few(_stands_out(middles - middles.mean(axis=1, keepdims=True), OTHER_BACKING))

    shaded = (kinds == Kind.SCRIBBLE) | (filled & (kinds == Kind.EMPTY))
    for alike in (shaded, *(kinds == kind for kind in MARKS if kind != Kind.SCRIBBLE)):
        lone[alike] = _have_no_twin(looks[alike])
    blots = shaded & lone & ((shaded.sum() > 2) | (probabilities.covered[:, 1] > 0.01))
    if (blank := (kinds == Kind.EMPTY) & ~shaded).sum() > FEWEST:
        mottling = _mottling(looks[blank])  # a shadow's edge crosses more cells than one
        lone[blank] = mottling > max(MOTTLED, TWINS_APART * np.sort(mottling)[-2])
    unlined = blank & (lines < NO_LINES * np.quantile(lines, 0.15))
    return Likeness(unlike | blots | unlined, other_ink, lone)


def _odd_clues(clues: list[Glyph], probabilities: Probabilities) -> tuple[Mask, Mask]:
    """Those that may hide anything, and those that a player added."""
    circled, untouched = probabilities.circled[:, 1], probabilities.struck[:, 1] < 1 - STRUCK
    moved = _stands_out(np.array([[glyph.middle] for glyph in clues]), OFF_CENTRE)
    resized = _stands_out(np.log([[glyph.height] for glyph in clues]), OTHER_HEIGHT)
    backed = _stands_out(np.array([glyph.backing for glyph in clues]), OTHER_BACKING)
    shiny = _stands_out(np.array([[glyph.shine] for glyph in clues]), GLINT)
    inks = np.array([glyph.ink for glyph in clues])
    # An app greys or reddens a clue and changes nothing else, so ink alone says nothing, unless it is light for dark.
    inked, flipped = _stands_out(inks, OTHER_INK), inks.mean(axis=1) * np.sign(np.median(inks)) < -OTHER_INK / 2
    clean = untouched & (circled.round() == np.median(circled).round())
    added = inked & resized & clean  # one alone is more likely a shadow's edge
    # Each of these is common alone, but a clue in an ink of its own seldom differs in a second way too.
    own_ink = inked & (_nearest(inks, cv2.NORM_L2) > OTHER_INK)
    on_disc = own_ink & (backed | resized | (circled > np.median(circled) + RINGED))
    hinted = (probabilities.covered[:, 1] > TRACE) & (own_ink | _few(moved | resized | backed | shiny))
    alone = (on_disc | hinted).sum() == 1  # more are a player's rings, or lie under a shadow's edge
    return (
        (~inked & clean & moved) | _few(untouched & (backed | flipped | shiny)) | (alone & (on_disc | hinted)),
        (inked & untouched & ~clean & (circled < 0.5)) | (added & (added.sum() > 1)),
    )


def _few(cells: Mask) -> Mask:
    """What several cells share is the page's own style."""
    return np.asarray(cells & (cells.sum() < FEWEST))


def _mottling(looks: Floats) -> Floats:
    """How far each cell's middle is from an even slope of light."""
    inner = looks[:, 1:-1, 1:-1]
    bumps = inner + inner[:, ::-1, ::-1] - 2 * inner.mean(axis=(1, 2), keepdims=True)
    return np.asarray(bumps.std(axis=(1, 2, 3)))


def _stands_out(values: Floats, least: float) -> Mask:
    distances = np.linalg.norm(values - np.median(values, axis=0), axis=1)
    return np.asarray(distances > max(least, SPREADS * np.median(distances)))


def looks_of(crops: Pixels) -> Floats:
    """Each cell in 8 × 8 colours, against the lightest thing around it, so that the light does not matter."""
    small = cv2.resize(crops.reshape(-1, CROP, 3), None, fx=8 / CELL, fy=8 / CELL, interpolation=cv2.INTER_AREA)
    looks = np.log(small.reshape(-1, small.shape[1], small.shape[1], 3) + np.float32(BLACK_LEVEL))
    return np.asarray((looks - looks.max(axis=(1, 2), keepdims=True))[:, 1:-1, 1:-1])


def _have_no_twin(looks: Floats) -> Mask:
    if len(looks) < 2:
        return np.ones(len(looks), bool)
    nearest = _nearest(looks, cv2.NORM_L1)
    usual = np.median(nearest) if len(looks) > 2 else 0
    return np.asarray(nearest > max(TWIN * looks[0].size, TWINS_APART * usual))


def _nearest(values: Floats, norm: int) -> Floats:
    """The distance from each to the one most like it."""
    flat = values.reshape(len(values), -1).astype(np.float32)
    return np.array([pair[1].distance for pair in cv2.BFMatcher(norm).knnMatch(flat, flat, k=2)])
