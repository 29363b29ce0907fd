"""Amends the networks' reading of a cell where the grid's other cells contradict it. This needs no training."""

from dataclasses import replace

import numpy as np

from vision.arrays import Floats, Pixels
from vision.evidence import ANY_NUMBER, NO_CLUE, Style
from vision.recognise.context import CONTENTS, NUMBER, Heads
from vision.recognise.crops import MARGIN, in_grey
from vision.recognise.network import Kind

NOTHING, QUESTION = CONTENTS.index(NO_CLUE), CONTENTS.index(ANY_NUMBER)
STYLES = list(Style)
FAINT = 0.2  # Ink is faint if it has less than this share of the strongest number's contrast.
AS_FAINT = 0.3  # Two cells are equally faint if the logarithms of their contrasts differ by less than this.
LONG_IN_TRAINING = 0.35  # About this share of the numbers on the training pages has two digits.
QUESTIONS_IN_TRAINING = 0.015  # This share of the clues on the training pages is a question mark.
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


def with_usual_questions(heads: Heads) -> Heads:
    """Where no other clue is a question mark, a small 7 or 2 is less likely to be one."""
    number, question = heads.content[..., NUMBER], heads.content[..., QUESTION]
    either = number + question
    share = (question.sum() - question + QUESTIONS_IN_TRAINING) / (either.sum() - either + 1)
    weighted, content = question * np.minimum(share / QUESTIONS_IN_TRAINING, 1), heads.content.copy()
    content[..., QUESTION] = either * weighted / (number + weighted + 1e-12)
    content[..., NUMBER] = either * number / (number + weighted + 1e-12)
    return replace(heads, content=content)


def _emptied(content: Floats, choice: int, probability: Floats) -> Floats:
    """Moves so much probability from that choice to an empty cell."""
    moved = content.copy()
    moved[..., choice] -= probability
    moved[..., NOTHING] += probability
    return moved
