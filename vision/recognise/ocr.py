"""The one place that calls Tesseract. All of a page's numbers go in one image, so it starts once."""

import os
import re
import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from xml.etree import ElementTree

import cv2
import numpy as np
from pytesseract import pytesseract

from vision.arrays import Pixels
from vision.deadline import OutOfTime, seconds_left
from vision.evidence import UNNAMED, Guess
from vision.io.programs import mend_library_path
from vision.reading import TesseractError

TIMEOUT = 10.0  # seconds, and a little more for each number
REST = 3600.0  # seconds for which one that hung is not asked again: all of a run, but not all of a server's life
HEIGHT = 30  # of a number on the sheet, which is about what Tesseract was trained on
GAP = 1.1  # in heights: wide enough to part two numbers, narrow enough to keep a line together
COMMA = np.array([(0.14, -0.17), (0.28, -0.17), (0.27, -0.05), (0.15, 0.17), (0.07, 0.17)])  # in heights
PER_LINE = 16
STRETCHES = (0.85, 1.15)
CONFIG = "--psm 6 --dpi 300 -c tessedit_create_hocr=1 -c tessedit_do_invert=0 -c load_system_dawg=0 -c load_freq_dawg=0"
# A whitelist makes Tesseract drop clean digits, so the letters that it takes them for are mapped back instead.
LOOK_ALIKES = str.maketrans("OoDQIl|]iZzSsGbBg", "00001111122556689", ".,:;'‘’`_-()")
NOTHING = Guess(UNNAMED, 0.0)

Box = tuple[int, int, int, int]  # left, top, right, bottom
Word = tuple[Box, str, float]  # with its confidence
Glyphs = Sequence[Pixels | None]

_left_alone_until: dict[str | None, float] = {}  # by the program's path


def read(*grids: Glyphs) -> list[tuple[list[Guess], Pixels]]:
    """For each grid, a guess for each glyph, and its part of the image that Tesseract was given."""
    laid = [lay_out(glyphs) for glyphs in grids]
    width, tops = max(sheet.shape[1] for sheet, _ in laid), np.cumsum([0, *(len(sheet) for sheet, _ in laid)]).tolist()
    page = np.vstack([np.pad(sheet, [(0, 0), (0, width - sheet.shape[1])], constant_values=255) for sheet, _ in laid])
    count = sum(len(slots) for _, slots in laid)
    words = _words(page, TIMEOUT + count / 20) if count else []
    return [
        (_guesses([word for word in words if top <= word[0][1] < top + len(sheet)], slots, top, len(glyphs)), sheet)
        for glyphs, (sheet, slots), top in zip(grids, laid, tops, strict=False)
    ]


def _guesses(words: list[Word], slots: dict[int, Box], top: int, count: int) -> list[Guess]:
    found: dict[int, list[Guess]] = {}
    for (left, upper, right, lower), text, confidence in words:
        under = [index for index, slot in slots.items() if _covers((left, upper - top, right, lower - top), slot)]
        parts = re.findall(r"[^,.]+", text)
        for index, part in zip(under, parts if len(parts) == len(under) else [""] * len(under), strict=True):
            found.setdefault(index, []).append(Guess(part.translate(LOOK_ALIKES), confidence))
    return [_number(found.get(index, [])) for index in range(count)]


def read_thrice(*grids: Glyphs) -> list[tuple[list[Guess], Pixels]]:
    """For when there is no other reader: each glyph at three widths and among other neighbours. Two must agree."""
    return [(_agreeing(said), sheet) for said, sheet in read(*map(_tripled, grids))]


def _tripled(glyphs: Glyphs) -> Glyphs:
    narrow, wide = ([_stretched(glyph, factor) for glyph in glyphs] for factor in STRETCHES)
    return [*glyphs, *narrow[::-1], *wide[1::2], *wide[::2]]


def _agreeing(said: list[Guess]) -> list[Guess]:
    count = len(said) // 3
    again = dict(zip([*range(1, count, 2), *range(0, count, 2)], said[2 * count :], strict=True))
    return [_agreed([said[index], said[2 * count - 1 - index], again[index]]) for index in range(count)]


def _stretched(glyph: Pixels | None, factor: float) -> Pixels | None:
    return None if glyph is None else cv2.resize(glyph, None, fx=factor, fy=1)


def _agreed(guesses: list[Guess]) -> Guess:
    named = [guess for guess in guesses if guess.text != UNNAMED]
    if len(named) < 2 or len({guess.text for guess in named}) > 1:
        return NOTHING
    return max(named, key=lambda guess: guess.probability)


def lay_out(glyphs: Glyphs) -> tuple[Pixels, dict[int, Box]]:
    present = {index: glyph for index, glyph in enumerate(glyphs) if glyph is not None}
    per_line = -(-len(present) // max(1, -(-len(present) // PER_LINE)))  # even lines: a lone number reads badly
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
        return NOTHING
    return Guess(text, min(word.probability for word in words))


def _words(sheet: Pixels, timeout: float) -> list[Word]:
    found = []
    for element in _run(sheet, timeout).iter():
        title = re.match(r"bbox (\d+) (\d+) (\d+) (\d+); x_wconf (\d+)", element.get("title", ""))
        if title and element.get("class") == "ocrx_word":
            left, top, right, bottom, confidence = map(int, title.groups())
            found.append(((left, top, right, bottom), "".join(element.itertext()).strip(), confidence / 100))
    return found


def _run(sheet: Pixels, timeout: float) -> ElementTree.Element:
    program, allowed = shutil.which(pytesseract.tesseract_cmd), min(timeout, seconds_left())
    if monotonic() < _left_alone_until.get(program, 0):
        raise TesseractError("hung")
    png, limit = cv2.imencode(".png", sheet)[1].tobytes(), max(allowed, 0.01)  # to pytesseract, 0 is no limit
    try:
        return ElementTree.fromstring(_hocr(png, limit))
    except pytesseract.TesseractNotFoundError:
        raise TesseractError("missing") from None
    except pytesseract.TesseractError as error:
        kind = "no-language" if re.search("traineddata|loading language", str(error.message)) else "failed"
        raise TesseractError(kind, str(error.message)) from None
    except RuntimeError:
        if allowed < timeout:
            raise OutOfTime from None
        _left_alone_until[program] = monotonic() + REST
        raise TesseractError("hung", f"{timeout:.0f} s") from None
    except (OSError, SystemExit, UnicodeError, ElementTree.ParseError) as error:
        raise TesseractError("failed", str(error)) from None


def _hocr(png: bytes, timeout: float) -> bytes:
    """In a folder of our own: pytesseract finds its files by a glob, which some characters in TMPDIR defeat."""
    os.environ.setdefault("OMP_THREAD_LIMIT", "1")  # its threads only slow so small a job
    mend_library_path()
    with TemporaryDirectory(prefix="kuromasu-", ignore_cleanup_errors=True) as folder:
        image, base = Path(folder, "sheet.png"), Path(folder, "read")
        image.write_bytes(png)
        pytesseract.run_tesseract(str(image), str(base), "hocr", "eng", CONFIG, timeout=timeout)
        # It repeats the image's path, which need not be UTF-8, nor even legal in XML.
        return re.sub(rb"(?s)title='image .*?; bbox", b"title='bbox", base.with_suffix(".hocr").read_bytes(), count=1)
