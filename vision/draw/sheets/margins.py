"""Adds row and column numbers and captions beside a grid. The sheet grows where they need room."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil
from unicodedata import category

import numpy as np

from vision.arrays import Points
from vision.draw import figures, typeface
from vision.draw.layers import PURE_BLACK, PURE_WHITE, Layer, place_layers
from vision.draw.sheets.sheet import Box, Sheet, TextLine
from vision.io.page import Colour
from vision.lattice import Lattice

DARK_PAPER: Colour = (22, 24, 28)
STRIP, STRIP_GAP = 0.56, 0.28  # in cells: the width of the strip under the numbers, and its distance from the grid
COORDINATES_REACH = STRIP + STRIP_GAP + 0.1

LINE_LENGTH = 32  # in font sizes, which gives about 70 letters to a line
SMALLEST_SIZE = 13  # pixels
NARROWEST = 18  # A picture narrower than this many font sizes gets margins, or each word would have its own line.
LEADING, PADDING = 1.35, 0.8  # in font sizes
USUAL_LINES = 5  # In a slide show, a longer caption is set smaller, since every slide has room for the longest.
PAGE_LINE_LENGTH = 54  # in font sizes: 11 points on A4
PAGE_MARGIN = 0.05  # of a page's shorter side
BLANK = 32  # A row of pixels that varies less than this, out of 255, holds only a scan's noise.
SHRINKING = (1, 0.9, 0.8, 0.72)
CLOSING = "、。，」』）"  # No line may begin with these.


def with_coordinates(sheet: Sheet, lattice: Lattice) -> Sheet:
    shapes = place_layers(_coordinates(lattice, sheet), lattice)
    rows, cols = (np.r_[-COORDINATES_REACH, 0 : cells + 1] for cells in (lattice.rows, lattice.cols))
    return replace(sheet.adding(shapes), box=sheet.box.joined(Box.around(lattice.at(rows[:, None], cols))))


def with_caption(sheet: Sheet, text: str) -> Sheet:
    """Adds a caption below the sheet. Each line of the text starts a paragraph."""
    captions = Captions(sheet, [("", text)])
    return captions.sheet.adding(labels=captions.lines("", text))


def with_caption_on_page(sheet: Sheet, text: str, grids: Box) -> Sheet:
    """Puts a caption in a blank band of a document's page: the first below the grids, or else the last.

    The page grows only if it has no such band.
    """
    (background,) = sheet.backgrounds
    size = max(min(background.box.size) / PAGE_LINE_LENGTH, SMALLEST_SIZE)
    inset = round(PAGE_MARGIN * min(background.box.size))
    box = Box(
        min(max(round(grids.left - PADDING * size), inset), background.box.right // 2),
        0,
        background.box.right - inset,
        0,
    )
    labels = _caption("", text, box, size, PURE_BLACK, SHRINKING[:1])
    height, grey = ceil(labels[-1].y + 1.2 * PADDING * size), np.asarray(background.image.convert("L"))[:, inset:-inset]
    taken = np.ptp(grey, axis=1) > BLANK if grey.size else np.ones(len(grey), bool)
    taken[: inset // 2] = taken[len(taken) - inset // 2 :] = True  # Printers cannot reach the edges.
    for covered in (Box.around(np.concatenate(shape.outlines)) for shape in sheet.shapes):
        taken[max(covered.top, 0) : max(covered.bottom, 0)] = True
    counted = np.r_[0, np.cumsum(taken)]
    tops = np.flatnonzero(counted[height:] == counted[:-height])
    if not tops.size:
        return with_caption(sheet, text)
    top = int(next(iter(tops[tops >= grids.bottom]), tops[-1]))
    colour = PURE_BLACK if grey[top : top + height].mean() > 127 else PURE_WHITE
    return sheet.adding(labels=[replace(label, y=label.y + top, colour=colour) for label in labels])


class Captions:
    """Lays out captions below a sheet, which is enlarged once to fit the longest of them."""

    def __init__(self, sheet: Sheet, texts: Sequence[tuple[str, str]]) -> None:
        """`texts` are pairs of a heading and a text."""
        width, height = sheet.box.size
        self._size = size = max(min(width, 1.5 * height) / LINE_LENGTH, SMALLEST_SIZE)
        spare = ceil(max(NARROWEST * size - width, 0) / 2)
        self._box = box = sheet.box._replace(left=sheet.box.left - spare, right=sheet.box.right + spare)
        self._colour, self._scales = _text_colour(sheet), SHRINKING if len(texts) > 1 else SHRINKING[:1]
        bottom = max(self.lines(*text)[-1].y for text in texts) + 1.2 * PADDING * size
        self.sheet = replace(sheet, box=box._replace(bottom=ceil(bottom)))

    def lines(self, heading: str, text: str) -> list[TextLine]:
        return _caption(heading, text, self._box, self._size, self._colour, self._scales)


def _coordinates(lattice: Lattice, sheet: Sheet) -> Iterator[Layer]:
    out = -0.5 - STRIP_GAP - STRIP / 2
    places = [((out, col), col) for col in range(lattice.cols)] + [((row, out), row) for row in range(lattice.rows)]
    if sheet.backgrounds:  # The numbers need a plain strip, since anything may lie beside the grid.
        yield [(out, -0.5)], (_strip(lattice.cols),), sheet.paper, 1
        yield [(-0.5, out)], (_strip(lattice.rows)[:, ::-1],), sheet.paper, 1
    for place, index in places:
        yield [place], figures.lettering(str(index + 1), 0.27 if index < 99 else 0.2), _text_colour(sheet, 60), 1


def _strip(cells: int) -> Points:
    """A strip along the columns. It has a point at each grid line, so that it bends with the page."""
    along = np.r_[0 : cells + 1, cells:-1:-1]
    return np.column_stack([np.repeat([-STRIP / 2, STRIP / 2], cells + 1), along])


def _text_colour(sheet: Sheet, fade: int = 0) -> Colour:
    grey = 240 - fade if sheet.paper == DARK_PAPER else 20 + fade
    return grey, grey, grey


def _caption(heading: str, text: str, box: Box, size: float, colour: Colour, scales: Sequence[float]) -> list[TextLine]:
    left, room = box.left + PADDING * size, box.size[0] - 2 * PADDING * size
    for scale in scales:
        lines = list(wrapped(text, room / (size * scale)))
        if len(lines) * scale <= USUAL_LINES:
            break
    headings = [(line, size, True) for line in wrapped(heading, room / size, bold=True) if line]
    labels, y = [], box.bottom + (PADDING - LEADING + typeface.DIGIT_HEIGHT) * size
    for line, line_size, bold in (*headings, *((line, size * scale, False) for line in lines)):
        y += LEADING * line_size
        x = left + typeface.is_right_to_left(line) * (room - typeface.width(line, bold) * line_size)
        labels.append(TextLine(line, x, y, line_size, colour, bold))
    return labels


def wrapped(text: str, room: float, *, bold: bool = False) -> Iterator[str]:
    """Wraps text to `room` font sizes. A wider word, such as a Japanese sentence, breaks between letters."""
    for paragraph in text.split("\n"):
        line, used = "", 0.0
        for word in paragraph.split():
            pieces = [word] if typeface.width(word, bold) <= room else _letters(word)
            for piece in pieces:
                if line and used + typeface.width(piece, bold) > room:
                    yield line.rstrip()
                    line, used = "", 0.0
                line, used = line + piece, used + typeface.width(piece, bold)
            line, used = f"{line} ", used + typeface.width(" ", bold)
        yield line.rstrip()


def _letters(word: str) -> list[str]:
    """Splits a word into letters, each with its accents and with the punctuation after it."""
    letters = [word[0]]
    for sign in word[1:]:
        if category(sign).startswith("M") or sign in CLOSING:
            letters[-1] += sign
        else:
            letters.append(sign)
    return letters
