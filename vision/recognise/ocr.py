"""Reads printed numbers with Tesseract. They are laid out as lines on one image, so that it starts only once."""

import re
from collections.abc import Sequence
from contextlib import suppress

import cv2
import numpy as np

from vision.arrays import Pixels
from vision.evidence import UNNAMED, Guess
from vision.reading import TesseractError
from vision.recognise import tesseract
from vision.recognise.tesseract import Box, Word

HEIGHT = 30  # A number is scaled to this many pixels, which is about what Tesseract was trained on.
GAP = 1.1  # In heights. It is wide enough to separate two numbers, and narrow enough to keep a line together.
COMMA = np.array([(0.14, -0.17), (0.28, -0.17), (0.27, -0.05), (0.15, 0.17), (0.07, 0.17)])  # in heights
PER_LINE = 16
STRETCHES = (0.85, 1.15)  # These are the other two widths at which a glyph is read thrice.
# A whitelist makes Tesseract drop clean digits, so the letters that it takes them for are mapped back instead.
LOOK_ALIKES = str.maketrans("OoDQIl|]iZzSsGbBg", "00001111122556689", ".,:;'‘’`_-()")
UNREADABLE = Guess(UNNAMED, 0.0)

Glyphs = Sequence[Pixels | None]


class Request:
    """The numbers of one page's grids, laid out on one image for Tesseract."""

    def __init__(self, grids: Sequence[Glyphs], *, thrice: bool = False) -> None:
        """Without a second reader, each glyph is read `thrice`: at three widths, among different neighbours."""
        self._grids, self._thrice = [*map(_tripled, grids)] if thrice else grids, thrice
        self._layouts = [lay_out(glyphs) for glyphs in self._grids]
        width = max(sheet.shape[1] for sheet, _ in self._layouts)
        padded = [
            np.pad(sheet, [(0, 0), (0, width - sheet.shape[1])], constant_values=255) for sheet, _ in self._layouts
        ]
        self.image, self.count = np.vstack(padded), sum(len(slots) for _, slots in self._layouts)
        self.words: list[Word] | None = None if self.count else []  # It is None until Tesseract has answered.

    def guesses(self) -> list[tuple[list[Guess], Pixels]]:
        """Returns each grid's guesses and its part of the image. It runs Tesseract, unless that has answered."""
        words = tesseract.words(self.image, self.count) if self.words is None else self.words
        read, top = [], 0
        for glyphs, (sheet, slots) in zip(self._grids, self._layouts, strict=True):
            guesses = _guesses(
                [word for word in words if top <= word[0][1] < top + len(sheet)], slots, top, len(glyphs)
            )
            read.append((_votes(guesses) if self._thrice else guesses, sheet))
            top += len(sheet)
        return read


def read(*grids: Glyphs) -> list[tuple[list[Guess], Pixels]]:
    return Request(grids).guesses()


def answer_together(requests: Sequence[Request]) -> None:
    """Starts Tesseract once for all. If that fails, they stay unanswered, so a bad page spoils only its own run."""
    waiting = [request for request in requests if request.words is None]
    if len(waiting) > 1:
        with suppress(TesseractError):
            answers = tesseract.words_of_each([one.image for one in waiting], sum(one.count for one in waiting))
            for request, words in zip(waiting, answers, strict=True):
                request.words = words


def _guesses(words: list[Word], slots: dict[int, Box], top: int, count: int) -> list[Guess]:
    """Assigns the words to the slots that they cover. A word that spans several slots is split at its commas."""
    found: dict[int, list[Guess]] = {}
    for (left, upper, right, lower), text, confidence in words:
        under = [index for index, slot in slots.items() if _covers((left, upper - top, right, lower - top), slot)]
        parts = re.findall(r"[^,.]+", text)
        for index, part in zip(under, parts if len(parts) == len(under) else [""] * len(under), strict=True):
            found.setdefault(index, []).append(Guess(part.translate(LOOK_ALIKES), confidence))
    return [_number(found.get(index, [])) for index in range(count)]


def _tripled(glyphs: Glyphs) -> Glyphs:
    narrow, wide = ([_stretched(glyph, factor) for glyph in glyphs] for factor in STRETCHES)
    return [*glyphs, *narrow[::-1], *wide[1::2], *wide[::2]]


def _votes(guesses: list[Guess]) -> list[Guess]:
    """Undoes the order of `_tripled`, and votes on each glyph. Two of its three readings must agree."""
    count = len(guesses) // 3
    again = dict(zip([*range(1, count, 2), *range(0, count, 2)], guesses[2 * count :], strict=True))
    return [_vote([guesses[index], guesses[2 * count - 1 - index], again[index]]) for index in range(count)]


def _stretched(glyph: Pixels | None, factor: float) -> Pixels | None:
    return None if glyph is None else cv2.resize(glyph, None, fx=factor, fy=1)


def _vote(guesses: list[Guess]) -> Guess:
    """Any disagreement leaves the number unknown, unless two confident readings outvote a hesitant one."""
    confident = [guess for guess in guesses if guess.is_confident]
    named = confident if len(confident) > 1 else [guess for guess in guesses if guess.text != UNNAMED]
    if len(named) < 2 or len({guess.text for guess in named}) > 1:
        return UNREADABLE
    return max(named, key=lambda guess: guess.probability)


def lay_out(glyphs: Glyphs) -> tuple[Pixels, dict[int, Box]]:
    """Returns the image, and where each glyph lies on it."""
    present = {index: glyph for index, glyph in enumerate(glyphs) if glyph is not None}
    per_line = -(-len(present) // max(1, -(-len(present) // PER_LINE)))  # A line of one number reads badly.
    slots: dict[int, Box] = {}
    left = HEIGHT
    for place, (index, glyph) in enumerate(present.items()):
        line, left = place // per_line, HEIGHT if place % per_line == 0 else left
        width = int(np.clip(round(glyph.shape[1] * HEIGHT / glyph.shape[0]), 2, 3 * HEIGHT))
        slots[index] = left, (2 * line + 1) * HEIGHT, left + width, (2 * line + 2) * HEIGHT
        left += width + round(GAP * HEIGHT)
    right, bottom = (max((slot[side] for slot in slots.values()), default=0) + HEIGHT for side in (2, 3))
    sheet = np.full((bottom, right), 255, np.uint8)
    for index, (left, top, right, bottom) in slots.items():
        sheet[top:bottom, left:right] = cv2.resize(present[index], (right - left, HEIGHT), interpolation=cv2.INTER_AREA)
        # Without a comma after each, Tesseract takes a line of lone digits for one long number.
        cv2.fillConvexPoly(sheet, np.rint((COMMA * HEIGHT + (right, bottom)) * 16).astype(np.int32), 0, cv2.LINE_AA, 4)
    return sheet, slots


def _covers(word: Box, slot: Box) -> bool:
    wide, high = (min(word[axis + 2], slot[axis + 2]) - max(word[axis], slot[axis]) for axis in (0, 1))
    return wide > 0.3 * min(slot[2] - slot[0], word[2] - word[0]) and high > 0.5 * HEIGHT


def _number(words: list[Guess]) -> Guess:
    text = "".join(word.text for word in words)
    if not re.fullmatch(r"[1-9][0-9]*|0", text) or not all(word.text for word in words):
        return UNREADABLE
    return Guess(text, min(word.probability for word in words))
