"""Amends the networks' reading of a cell where the grid's other cells contradict it. This needs no training."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.arrays import Floats, Pixels
from vision.detect.surface import extended
from vision.evidence import ANY_NUMBER, FLAT, NO_CLUE, Side, Style
from vision.lattice import Lattice
from vision.recognise.appearance import middles_of
from vision.recognise.context import CONTENTS, NUMBER, Heads
from vision.recognise.crops import MARGIN, crops_of, in_grey
from vision.recognise.network import CELL, Kind
from vision.recognise.twins import are_like, copies_of

NOTHING, QUESTION = CONTENTS.index(NO_CLUE), CONTENTS.index(ANY_NUMBER)
STYLES = list(Style)
FAINT = 0.2  # Ink is faint if it has less than this share of the strongest number's contrast.
AS_FAINT = 0.3  # Two cells are equally faint if the logarithms of their contrasts differ by less than this.
LONG_IN_TRAINING = 0.35  # About this share of the numbers on the training pages has two digits.
SURE_STYLE = 0.9  # From this probability, a cell can stand as an example of its style.
SURE_SIDE = 0.85  # The finder is sure of a side if its two probabilities multiply to this.
SAMPLE = 15  # The usual bare cell is the median of so many.
SHOWS_THROUGH = 0.6  # This is the probability that a number is on the back of the page, if other ink like it is.


def without_stray_circles(heads: Heads, kinds: Floats) -> Heads:
    """An empty circle is a clue only among circled numbers. Elsewhere it is the player's ring.

    `kinds` has the cell network's probabilities, which tell a circle from a question mark.
    """
    numbers = heads.content[..., NUMBER]
    uncircled = np.average(heads.circled[..., 0], weights=numbers + 1e-6)
    circle = kinds[..., Kind.CIRCLE] + kinds[..., Kind.RING]
    ring = heads.content[..., QUESTION] * uncircled * circle / (circle + kinds[..., Kind.QUESTION] + 1e-9)
    style = heads.style * (1 - ring[..., None])
    style[..., STYLES.index(Style.RING)] += ring
    return replace(heads, content=_emptied(heads.content, QUESTION, ring), style=style)


def without_show_through(heads: Heads, crops: Pixels) -> Heads:
    """A 0 or an 8 on the back of the page looks the right way round, but is as faint as the rest of that side."""
    inner = in_grey(crops)[..., 2 * MARGIN : -2 * MARGIN, 2 * MARGIN : -2 * MARGIN]
    contrasts, numbers = np.log1p(np.ptp(inner, axis=(2, 3)).astype(float)), heads.content[..., NUMBER]
    faint = (numbers > 0.5) & (contrasts < contrasts[numbers > 0.5].max(initial=0) + np.log(FAINT))
    bare = contrasts[heads.content[..., NOTHING] * heads.style[..., STYLES.index(Style.NONE)] > 0.5]
    share = np.zeros_like(numbers)
    share[faint] = SHOWS_THROUGH * ((np.abs(contrasts[faint][:, None] - bare) < AS_FAINT).sum(axis=1) > 1)
    return replace(heads, content=_emptied(heads.content, NUMBER, share * numbers))


def with_usual_lengths(heads: Heads) -> Heads:
    """Where hardly any other number has two digits, a thick 1 is less likely to be 11, and a smudged 6 to be 16."""
    numbers = heads.content[..., NUMBER]
    long = numbers * (1 - heads.tens[..., 0])
    share = (long.sum() - long + 1) / (numbers.sum() - numbers + 2)
    tens = heads.tens.copy()
    tens[..., 1:] *= np.minimum(share / LONG_IN_TRAINING, 1)[..., None]
    return replace(heads, tens=tens / tens.sum(axis=2, keepdims=True))


def goes_on_outside(heads: Heads, pixels: Pixels, lattice: Lattice, sides: Sequence[Side]) -> bool:
    """Whether copies of the grid's marks or bare cells lie just past a side of which the finder is unsure."""
    past: list[tuple[int | slice, int | slice]] = [np.s_[0, 1:-1], np.s_[1:-1, -1], np.s_[-1, 1:-1], np.s_[1:-1, 0]]
    if not (lines := [line for line, side in zip(past, sides, strict=False) if side.stops * side.border < SURE_SIDE]):
        return False
    small, on_small = extended(lattice, 1).region(pixels, 1.2 * CELL)
    crops = crops_of(on_small.straighten(small, CELL, MARGIN))
    signs = [STYLES.index(style) for style in (Style.DOT, Style.RING, Style.CROSS, Style.DISC, Style.DASH)]
    marks = copies_of(crops, np.pad(heads.style[..., signs].sum(axis=2) > SURE_STYLE, 1))
    bare = heads.content[..., NOTHING] * heads.style[..., STYLES.index(Style.NONE)] > SURE_STYLE
    # Squared paper goes on past any grid that is drawn on it, so only a screen's flat cells count.
    bare &= middles_of(crops[1:-1, 1:-1])[1] < FLAT / 4
    some = crops[1:-1, 1:-1][bare][:SAMPLE]
    barest = np.median(some, axis=0).astype(np.uint8) if 4 * bare.sum() > bare.size else None
    return any(
        marks[line].sum() > 1 or (barest is not None and are_like(crops[line], barest).mean() > 0.5) for line in lines
    )


def _emptied(content: Floats, choice: int, probability: Floats) -> Floats:
    """Moves so much probability from that choice to an empty cell."""
    moved = content.copy()
    moved[..., choice] -= probability
    moved[..., NOTHING] += probability
    return moved
