"""Turns the network's heads into what a cell may hold, what mark it bears, and which side of the grid is up."""

import cv2
import numpy as np

from vision.arrays import Floats, Mask
from vision.reading import ANY_NUMBER, NO_CLUE, UNNAMED, CellReading, Guess, Style
from vision.recognise.colours import CellColours
from vision.recognise.likeness import Likeness
from vision.recognise.network import TURN_SHARES, Kind, Probabilities

WORTH_KEEPING = 1e-4
HIDDEN = 0.3  # the chance that glare or a blot hides a clue, or part of one
# The probability of a cover from which a cell may hide anything. Less will do on print, where a cover can make another
# number, and far less for a number in doubt or beside a cover.
COVERED, ON_PRINT, SUSPECT = 0.15, 0.05, 0.02
# And from which it stops a puzzle from being blamed. Bare paper has more false alarms.
HINT_ON_NUMBER, HINT = 0.01, 0.05
PLAINLY_COVERED = 0.9  # what shows of such a cell is not even a best guess
CLEAR = 0.98  # a number this likely is not in doubt
MARK_IN_DOUBT = 0.1  # a second meaning this likely makes a mark a doubt
SURE_MARK = 0.95  # a mark less likely than this may not be there, so it is never held against the player
# Log odds. One cell's vote is capped because a blot can be very sure; the picture as held wins a tie of 6s and 9s.
LOUDEST_VOTE, AS_HELD, CLEAR_LEAD = 6.0, 3.0, 2.0
MARKS = {
    Kind.DOT: Style.DOT,
    Kind.RING: Style.RING,
    Kind.SCRIBBLE: Style.SHADED,
    Kind.CROSS: Style.CROSS,
    Kind.DASH: Style.DASH,
}


def side_up(probabilities: Probabilities) -> tuple[int, bool]:
    """The quarter turns that set the numbers upright, and whether that is clear. Only numbers vote."""
    odds = np.log(probabilities.turn / TURN_SHARES + 1e-9)
    votes = np.maximum(odds - odds.max(axis=1, keepdims=True), -LOUDEST_VOTE)
    voters = probabilities.kind[:, Kind.NUMBER] * probabilities.covered[:, 0]
    totals = np.where(voters > 0.5, voters, 0) @ votes + (AS_HELD, 0, 0, 0)
    second, first = np.sort(totals)[-2:]
    return -int(totals.argmax()) % 4, bool(first - second > CLEAR_LEAD)


def cells_of(
    probabilities: Probabilities,
    said: dict[int, Guess],
    colours: CellColours,
    likeness: Likeness,
    hidden: Mask,
    network_names: bool,
) -> tuple[tuple[CellReading, ...], ...]:
    """`said` is Tesseract's word, by a cell's index. Without `network_names`, the network only sorts the cells."""
    circled, numbers, cols = _numbers_are_circled(probabilities), probabilities.numbers, hidden.shape[1]
    near_hidden = cv2.dilate(hidden.astype(np.uint8), np.ones((3, 3), np.uint8))
    scribbles = (probabilities.kind[:, Kind.SCRIBBLE] > CLEAR).any()
    plainly_covered = (probabilities.covered[:, 1] > PLAINLY_COVERED).reshape(hidden.shape)
    near_cover = cv2.dilate(plainly_covered.astype(np.uint8), np.ones((3, 3), np.uint8))

    def cell(row: int, col: int) -> CellReading:
        index, fill = row * cols + col, colours.styles[row][col]
        kind, witness, covered = probabilities.kind[index], said.get(index), probabilities.covered[index, 1]
        styles, best = _mark_styles(kind, fill, circled), int(numbers[index].argmax())
        written, struck = float(probabilities.written[index, 1]), bool(probabilities.struck[index, 1] > 0.5)
        clean_print = kind.argmax() == Kind.NUMBER and written < 0.5 and not struck
        dissent = witness is not None and witness.text not in (str(best), UNNAMED)
        unclear = clean_print and (dissent or numbers[index, best] * kind[Kind.NUMBER] < CLEAR)
        lost = hidden[row, col] and kind.argmax() == Kind.EMPTY and styles != (Style.SHADED,)
        suspect = unclear or (near_cover[row, col] and kind.argmax() == Kind.NUMBER)
        foreign = covered > (SUSPECT if suspect else ON_PRINT if clean_print else COVERED) or likeness.unlike[index]
        if obscured := bool(foreign or lost or (unclear and near_hidden[row, col])):
            hiding = covered if covered > PLAINLY_COVERED else HIDDEN
            kind = kind * (1 - hiding) + hiding * (np.arange(len(Kind)) == Kind.NOTE)
            styles = tuple(dict.fromkeys((Style.NONE, *styles) if covered > 0.5 else (*styles, Style.NONE)))
        if scribbles and fill is Style.SHADED and kind.argmax() == Kind.EMPTY:  # amid pen work, it may be a shadow
            styles = tuple(dict.fromkeys((*styles, Style.NONE)))
        named = clue_guesses(kind, numbers[index], circled)
        if not network_names:
            witness = named[0] if named[0].text in (NO_CLUE, ANY_NUMBER) else witness or Guess(UNNAMED, 0.0)
            named = ()
        hue = int(colours.hues[row, col]) if fill is Style.COLOUR else 0
        written = max(written, float(likeness.other_ink[index])) * bool(
            probabilities.kind[index, Kind.NUMBER] > WORTH_KEEPING
        )
        on_black, odd = (
            bool(colours.on_black[row, col]),
            bool(likeness.lone[index] or covered > (HINT_ON_NUMBER if kind.argmax() == Kind.NUMBER else HINT)),
        )
        return CellReading(named, witness, styles, hue, on_black, obscured, written, struck, odd)

    return tuple(tuple(cell(row, col) for col in range(cols)) for row in range(len(hidden)))


def _numbers_are_circled(probabilities: Probabilities) -> bool:
    weights = probabilities.kind[:, Kind.NUMBER]
    return bool(weights @ probabilities.circled[:, 1] > weights.sum() / 2)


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


def _mark_styles(kind: Floats, fill: Style, circled: bool) -> tuple[Style, ...]:
    """What is drawn in the cell, or else its fill. Ink that is no known mark may be any."""
    chances = dict.fromkeys([fill, *MARKS.values()], 0.0)
    for drawn, style in MARKS.items():
        chances[style] += kind[drawn]
    chances[Style.RING] += (not circled) * kind[Kind.CIRCLE]
    chances[fill] += kind[Kind.EMPTY] + kind[Kind.NOTE] + kind[Kind.NUMBER] * (kind[Kind.NUMBER] > 0.9)
    if fill is Style.SHADED:
        chances[fill] += kind[Kind.OTHER]
    else:
        for style, share in ((fill, 0.4), (Style.SHADED, 0.3), (Style.DOT, 0.3)):
            chances[style] += share * kind[Kind.OTHER]
    best, *others = sorted(chances, key=lambda style: -chances[style])
    total = sum(chances.values())
    likely = [best, *(style for style in others if chances[style] >= MARK_IN_DOUBT * total > 0)]
    return tuple(dict.fromkeys(likely + [Style.NONE] * bool(chances[best] < SURE_MARK * total)))
