"""Draws a puzzle as some other app or press might, for testing recognition on looks that no sample has."""

from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw, ImageFont

FINE = 3  # drawn this many times too large, then reduced


@dataclass(frozen=True)
class Look:
    cell: int = 40
    margin: float = 1.5  # in cells
    page: str = "white"
    ground: str = "white"
    clue_ground: str | None = None
    ink: str = "black"
    lines: str | None = "black"
    width: float = 1
    frame: float = 0
    dash: int = 0
    tiles: float = 0  # the gap, in cells
    circles: bool = False
    text: float = 0.6
    font: str | None = None
    black: str = "black"  # a colour, or "cross"
    white: str = "dot"  # a colour, or "dot", "ring" or "cross"
    border: bool = True
    labels: bool = False  # row and column numbers outside the grid


def draw(clues, look=None, marks=None):
    look, rows = look or Look(), [row.split() for row in clues]
    cell, margin = look.cell * FINE, max(look.margin * look.cell, look.frame / 2, look.width / 2) * FINE
    right, bottom = margin + len(rows[0]) * cell, margin + len(rows) * cell
    image = Image.new("RGB", (round(right + margin), round(bottom + margin)), look.page)
    pen, size = ImageDraw.Draw(image), look.text * cell
    font = ImageFont.truetype(look.font, size) if look.font else ImageFont.load_default(size)
    for (row, col), clue in np.ndenumerate(np.array(rows)):
        _cell(
            pen,
            look,
            font,
            margin + (col + 0.5) * cell,
            margin + (row + 0.5) * cell,
            clue,
            marks[row][col] if marks else ".",
        )
    if look.lines and not look.tiles:
        drawn = slice(None) if look.border else slice(1, -1)
        for y in np.arange(margin, bottom + 1, cell)[drawn]:
            for start, end in _dashes(margin, right, look.dash * FINE):
                pen.line([(start, y), (end, y)], look.lines, round(look.width * FINE))
        for x in np.arange(margin, right + 1, cell)[drawn]:
            for start, end in _dashes(margin, bottom, look.dash * FINE):
                pen.line([(x, start), (x, end)], look.lines, round(look.width * FINE))
    if half := look.frame * FINE / 2:
        pen.rectangle([margin - half, margin - half, right + half, bottom + half], None, look.ink, round(2 * half))
    for count, along in ((len(rows), (0, 1)), (len(rows[0]), (1, 0))) if look.labels else ():
        for n in range(1, count + 1):
            pen.text([margin + (step * n - 0.5) * cell for step in along], str(n), look.ink, font, "mm")
    return np.asarray(image.reduce(FINE))


def _dashes(start, end, dash):
    return [(at, min(at + dash, end)) for at in np.arange(start, end, 2 * dash)] if dash else [(start, end)]


def _cell(pen, look, font, x, y, clue, mark):
    def box(radius):
        return [x - radius * cell, y - radius * cell, x + radius * cell, y + radius * cell]

    cell, style = look.cell * FINE, {"#": look.black, "o": look.white}.get(mark)
    fill = style if style not in (None, "dot", "ring", "cross") else (clue != "." and look.clue_ground) or look.ground
    pen.rounded_rectangle(box(0.5 - look.tiles / 2), look.tiles * cell, fill)
    if clue != "." and look.circles:
        pen.ellipse(box(0.43), None, look.ink, max(FINE, cell // 30))
    if clue != "." and not (clue == "?" and look.circles):
        pen.text((x, y), clue, look.ink, font, "mm")
    if style == "dot":
        pen.ellipse(box(0.08), look.ink)
    if style == "ring":
        pen.ellipse(box(0.2), None, look.ink, cell // 20)
    if style == "cross":
        left, top, right, bottom = box(0.25)
        pen.line([(left, top), (right, bottom)], look.ink, cell // 16)
        pen.line([(left, bottom), (right, top)], look.ink, cell // 16)


LOOKS = {
    "plain": Look(),
    "tiny cells": Look(cell=16, text=0.7),
    "huge cells": Look(cell=300, width=2, margin=0.3),
    "no margin": Look(margin=0),
    "no margin, framed": Look(margin=0, frame=4, lines="#888"),
    "faint lines": Look(lines="#eee"),
    "dotted lines": Look(dash=2, lines="#777", frame=3),
    "long dashes": Look(cell=60, dash=7, frame=3, circles=True, text=0.5),
    "no lines": Look(lines=None, frame=3),
    "no border": Look(border=False, lines="#999"),
    "thick frame": Look(frame=10),
    "thick lines": Look(width=6),
    "dark": Look(page="#111", ground="#222", ink="#ddd", lines="#444", black="#ccc"),
    "white on a dark page": Look(page="#123", lines="#bbb"),
    "white lines": Look(ground="#dde", lines="white", width=2, black="#223"),
    "light tiles": Look(cell=56, ground="#e4e4ea", tiles=0.1, black="#333"),
    "far tiles": Look(cell=56, page="#bbada0", ground="#eee4da", tiles=0.18, text=0.5, black="#333"),
    "dark tiles": Look(
        page="#101018", ground="#283048", clue_ground="#4cf", ink="#012", tiles=0.08, black="orange", white="white"
    ),
    "grey unknowns": Look(ground="#bbb", clue_ground="white", white="white"),
    "numbered edges": Look(labels=True),
    "crosses for white": Look(white="cross"),
    "crosses for black": Look(black="cross", white="ring"),
    "blue and yellow": Look(black="#26c", white="#ffa"),
    "grey shading": Look(black="#aaa"),
}
