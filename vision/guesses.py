"""Turns the network's heads into what a cell may hold, what mark it bears, and which side of the grid is up."""

import numpy as np

from vision.arrays import Floats
from vision.network import TURN_SHARES, Kind, Opinions
from vision.reading import ANY_NUMBER, NO_CLUE, UNNAMED, Guess, Style

WORTH_KEEPING = 1e-4
MARK_IN_DOUBT = 0.15  # a second meaning this likely makes a mark a doubt
# Log odds. One cell's vote is capped because a blot can be very sure; the picture as held wins a tie of 6s and 9s.
LOUDEST_VOTE, AS_HELD, CLEAR_LEAD = 6.0, 3.0, 2.0
MARKS = {Kind.DOT: Style.DOT, Kind.RING: Style.RING, Kind.SCRIBBLE: Style.SHADED, Kind.CROSS: Style.CROSS}


def side_up(opinions: Opinions) -> tuple[int, bool]:
    """The quarter turns that set the numbers upright, and whether that is clear."""
    odds = np.log(opinions.turn / TURN_SHARES + 1e-9)
    votes = np.maximum(odds - odds.max(axis=1, keepdims=True), -LOUDEST_VOTE)
    totals = opinions.kind[:, Kind.NUMBER] @ votes + (AS_HELD, 0, 0, 0)
    second, first = np.sort(totals)[-2:]
    return -int(totals.argmax()) % 4, bool(first - second > CLEAR_LEAD)


def numbers_are_circled(opinions: Opinions) -> bool:
    weights = opinions.kind[:, Kind.NUMBER]
    return bool(weights @ opinions.circled[:, 1] > weights.sum() / 2)


def clue_guesses(kind: Floats, numbers: Floats, circled: bool) -> tuple[Guess, ...]:
    unknown = kind[Kind.QUESTION] + circled * kind[Kind.CIRCLE]
    chances = {
        NO_CLUE: 1 - kind[Kind.NUMBER] - kind[Kind.OTHER] - unknown,
        ANY_NUMBER: unknown,
        UNNAMED: kind[Kind.OTHER],
    }
    numbers = numbers * kind[Kind.NUMBER]
    chances |= {str(number): numbers[number] for number in np.flatnonzero(numbers >= WORTH_KEEPING)}
    return ranked({text: float(chance) for text, chance in chances.items()})


def ranked(chances: dict[str, float]) -> tuple[Guess, ...]:
    kept = [Guess(text, chance) for text, chance in chances.items() if chance >= WORTH_KEEPING]
    return tuple(sorted(kept, key=lambda guess: -guess.probability))


def mark_styles(kind: Floats, fill: Style, circled: bool) -> tuple[Style, ...]:
    """What is drawn in the cell, or else its fill. Ink that is no known mark may be any."""
    chances = dict.fromkeys([fill, *MARKS.values()], 0.0)
    for drawn, style in MARKS.items():
        chances[style] += kind[drawn]
    chances[Style.RING] += (not circled) * kind[Kind.CIRCLE]
    chances[fill] += kind[Kind.EMPTY]
    if fill is Style.SHADED:
        chances[fill] += kind[Kind.OTHER]
    else:
        for style, share in ((fill, 0.4), (Style.SHADED, 0.3), (Style.DOT, 0.3)):
            chances[style] += share * kind[Kind.OTHER]
    best, *others = sorted(chances, key=lambda style: -chances[style])
    return best, *(style for style in others if chances[style] >= MARK_IN_DOUBT * sum(chances.values()) > 0)
