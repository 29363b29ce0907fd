"""The pages of an answer key: small grids in rows, solved or not, each under its title. It is black and white."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from vision.draw import typeface
from vision.draw.layers import PURE_BLACK, PURE_WHITE, shapes
from vision.draw.look import Look, ShadingStyle
from vision.draw.overlay import Overlay
from vision.draw.sheets.clean_grid import clean_grid
from vision.draw.sheets.margins import LEADING, wrapped
from vision.draw.sheets.sheet import Box, Sheet, TextLine
from vision.lattice import Lattice

POINT = 5  # The sheet has this many pixels to a point.
MARGIN, GAP, FOOTER = 42 * POINT, 16 * POINT, 24 * POINT  # FOOTER is from the bottom of the paper.
TEXT, SMALLEST_TEXT = 9.5 * POINT, 6 * POINT
LEAST_CELL, LARGEST_CELL = 12 * POINT, 30 * POINT  # In a smaller cell, a number is under 7 points.
USUAL_SIDE = 12  # A grid with this many cells on a side takes a single slot, however many slots a page has.


@dataclass(frozen=True)
class KeyItem:
    number: str  # such as "21."; it may be empty
    name: str  # shortened where it does not fit
    page: str
    clues: Sequence[Sequence[str]] = ()
    solution: Sequence[str] = ()
    reason: str = ""  # It stands in place of the grid.


def key_pages(
    entries: Sequence[KeyItem], paper: tuple[float, float], per_page: int, title: str, style: ShadingStyle = "fill"
) -> Iterator[Sheet]:
    """Yields a sheet for each page. `paper` is its width and height in points."""
    whole = Box(0, 0, round(paper[0] * POINT), round(paper[1] * POINT))
    layout = _Layout(whole, per_page)
    pages = list(layout.pages(entries))
    for number, placed in enumerate(pages, 1):
        footer = f"{title} · {number} / {len(pages)}"
        line = TextLine(footer, whole.right / 2, whole.bottom - FOOTER, 0.85 * TEXT, PURE_BLACK, centred=True)
        page = Sheet(whole, PURE_WHITE, info={"dpi": (72 * POINT,) * 2}, true_size=True)
        for index, box in placed:
            part = _answer(entries[index], box, layout.text, style)
            page = page.adding(part.shapes, part.labels)
        yield page.adding(labels=[line])


class _Layout:
    """A page is a table of equal slots. A large grid takes a block of them."""

    def __init__(self, paper: Box, per_page: int) -> None:
        room = [side - 2 * MARGIN + GAP for side in paper.size]
        tables = [(across, -(-per_page // across)) for across in range(1, per_page + 1)]
        self._table = max(tables, key=lambda table: min(room[0] / table[0], room[1] / table[1]))
        self._pitch, self._per_page = [room[0] / self._table[0], room[1] / self._table[1]], per_page
        self.text = max(min(TEXT, self._pitch[0] / 16), SMALLEST_TEXT)

    def pages(self, entries: Sequence[KeyItem]) -> Iterator[list[tuple[int, Box]]]:
        """For each page, the index of each entry and its box. They stay in reading order."""
        placed: list[tuple[int, Box]] = []
        col = row = height = 0
        for index, entry in enumerate(entries):
            across, down = self._block(entry)
            if col + across > self._table[0]:
                col, row, height = 0, row + height, 0
            if row + down > self._table[1] or len(placed) == self._per_page:
                yield placed
                placed, col, row, height = [], 0, 0, 0
            placed.append((index, self._box(col, row, across, down)))
            col, height = col + across, max(height, down)
        yield placed

    def _block(self, entry: KeyItem) -> tuple[int, int]:
        """The smallest block of slots in which its cells are large enough, or else as large as they can be."""
        if not entry.clues:
            return 1, 1
        rows, cols = len(entry.clues), len(entry.clues[0])
        least = min(LEAST_CELL, _cell_size(USUAL_SIDE, USUAL_SIDE, self._box(0, 0, 1, 1), self.text))
        return max(
            product(range(1, self._table[0] + 1), range(1, self._table[1] + 1)),
            key=lambda block: (
                min(_cell_size(rows, cols, self._box(0, 0, *block), self.text), least),
                -block[0] * block[1],
            ),
        )

    def _box(self, col: int, row: int, across: int, down: int) -> Box:
        (x, y), end = self._pitch, MARGIN - GAP
        sides = MARGIN + col * x, MARGIN + row * y, end + (col + across) * x, end + (row + down) * y
        return Box(*map(round, sides))


def _cell_size(rows: int, cols: int, box: Box, text: float) -> int:
    return int(min(box.size[0] / cols, (box.size[1] - 1.6 * text) / rows, LARGEST_CELL))


def _answer(entry: KeyItem, box: Box, text: float, style: ShadingStyle) -> Sheet:
    lead, baseline, room = entry.number and f"{entry.number} ", box.top + text, box.size[0] / text
    indent = typeface.width(lead, bold=True)
    name = _shortened(entry.name, room - indent - typeface.width(entry.page)) + entry.page
    title = [
        TextLine(lead, box.left, baseline, text, PURE_BLACK, bold=True),
        TextLine(name, box.left + indent * text, baseline, text, PURE_BLACK),
    ]
    title = [line for line in title if line.text]
    if entry.reason:
        lines = enumerate(wrapped(entry.reason, room), 1)
        reason = [
            TextLine(line, box.left, baseline + (n + 0.3) * LEADING * text, text, PURE_BLACK) for n, line in lines
        ]
        return Sheet(box, PURE_WHITE, labels=(*title, *(line for line in reason if line.y < box.bottom)))
    rows, cols = len(entry.clues), len(entry.clues[0])
    cell, left, top = _cell_size(rows, cols, box, text), box.left, round(box.top + 1.6 * text)
    lattice = Lattice.from_corners(Box(left, top, left + cols * cell, top + rows * cell).corners, rows, cols)
    black = [(r, c) for r, row in enumerate(entry.solution) for c, fill in enumerate(row) if fill == "#"]
    drawn = clean_grid(entry.clues, ["." * cols] * rows, lattice, circled=style == "circled")
    return Sheet(box, PURE_WHITE, (), (*title, *drawn.labels), drawn.shapes).adding(
        shapes(Overlay(black=black), lattice, PURE_BLACK, Look(opacity=1, style=style))
    )


def _shortened(name: str, room: float) -> str:
    """Shortens a name in the middle, since the names in a series differ at the end."""
    shorter = (f"{name[:keep]}…{name[-keep:]}" for keep in range(min(len(name) // 2, int(2 * room)), 0, -1))
    return name if typeface.width(name) <= room else next((one for one in shorter if typeface.width(one) <= room), "…")
