"""Draws things that touch a grid and could pass for its cells: a keypad, a window's bars, or a spreadsheet."""

from dataclasses import replace
from string import ascii_uppercase

import numpy as np

from vision.lattice import Lattice
from vision.training.pages.canvas import Colour, block, fill, lightness, mix, oval, shade, stamp, stroke, unlike
from vision.training.pages.draft import Draft, printed

SIGNS = ("<", ">", "x", "?", "=", "+", "*", "#", "OK", "C", "@", "&", "«", "»", "§", "¶")
WORDS = ("New", "Redo", "Check", "Erase", "Notes", "Back", "Next", "Menu", "Help", "Reset")


def furnish(draft: Draft) -> None:
    """This runs before the grid is drawn. A spreadsheet may change the design, so that the puzzle's edge shows."""
    random, kind = draft.random, draft.design.furniture
    if kind == "keypad":
        draft.keypads = random.sample(range(4), random.choice([1, 1, 2]))
        for side in draft.keypads:
            _keypad(draft, side)
    elif kind == "window":
        _window(draft)
    elif kind == "headers":
        _headers(draft, draft.lattice)
    elif kind == "spreadsheet":
        _spreadsheet(draft)


def _keypad(draft: Draft, side: int) -> None:
    """Draws keys in line with the cells, or at a pitch of their own. Their look sets them apart from the grid."""
    random, design, turned = draft.random, draft.design, draft.lattice.turned(side)
    squareness, tiles = random.choice([2, 4, 6, 30, 30, 30]), design.ruling == "tiles"
    gap = random.choice([0, 0, design.frame / 2, random.uniform(0, 0.25), random.uniform(0, 0.6)]) + 0.05 * tiles
    least = random.choice([10, 10, 50]) if design.frame or gap > 0.15 or (squareness < 30 and not tiles) else 45
    far = unlike(random, design.ground, 60, random.choice([0, 20, 120]))
    colour = mix(
        design.ground, far, min(1, least * random.uniform(1, 4) / abs(lightness(far) - lightness(design.ground)))
    )
    ink = design.ink if abs(lightness(colour) - lightness(design.ink)) > 90 else unlike(random, colour, 100)
    high, inset = random.choice([1, 1, 1, random.uniform(0.7, 1.3)]), random.choice([0, 0, 0.02, 0.06])
    rim = random.choice([None, design.line, design.line, mix(colour, ink, random.uniform(0.3, 0.9))])
    raised = random.random() < 0.3
    count = turned.cols if random.random() < 0.65 else random.randint(2, turned.cols + 2 * (random.random() < 0.3))
    pitch = random.choice([1, 1, random.uniform(0.9, 1.1), random.uniform(0.8, 1.35)])
    wide = random.choice([pitch, min(pitch, 1)])
    first = (turned.cols - count * pitch) / 2 if pitch != 1 or random.random() < 0.6 else 0
    labels = random.choice(["counting", "counting", "numbers", "sparse", "signs", "words"])
    face, height = random.choice([(design.face, design.text), (None, random.uniform(0.18, 0.4))])
    for row, col in np.ndindex(random.choice([1, 1, 1, 1, 2]), count):
        middle = -gap - (row + 0.5) * high, first + (col + 0.5) * pitch
        outline = oval(middle[::-1], wide / 2 - inset, high / 2 - inset, squareness)
        outline = turned.at(outline[:, 1], outline[:, 0])
        if raised:
            stroke(draft.pixels, outline + 0.7, 1.5, mix(colour, (0, 0, 0), 0.7), closed=True)
        fill(draft.pixels, outline, colour)
        if rim:
            stroke(draft.pixels, outline, 1, rim, closed=True)
        texts = {"counting": str(row * count + col + 1), "signs": random.choice(SIGNS), "words": random.choice(WORDS)}
        if labels != "sparse" or random.random() < 0.5:
            text = texts.get(labels, str(random.randint(1, 12)))
            stamp(draft.pixels, printed(face, text, height * design.cell, 0.75 * design.cell), turned.at(*middle), ink)


def _window(draft: Draft) -> None:
    """Draws a window that the board fills, between a title bar and a status bar that are about a cell high."""
    random, design, cell = draft.random, draft.design, draft.design.cell
    (left, top), (right, bottom) = draft.lattice.corners[[0, 2]] + 0.5
    rim = cell * (design.frame / 2 + random.choice([0, 0, 0.05]) + 0.06 * (design.ruling == "tiles"))
    above, below = cell * random.uniform(0.5, 1.15), cell * random.choice([0, random.uniform(0.35, 1)])
    colour = mix(design.ground, shade(random, 0, 255), random.uniform(0.03, 0.3))
    draft.pixels[:] = random.choice([design.page, shade(random, 0, 255, 40)])
    draft.others.clear()
    block(draft.pixels, left - rim, top - above, right + rim, bottom + below + rim, colour)
    for y, words in ((top - above / 2, "Puzzle"), (bottom + below / 2, f"0{random.randint(0, 9)}:41" * bool(below))):
        if words:
            stamp(draft.pixels, printed(design.face, words, 0.22 * cell, 2 * cell), ((left + right) / 2, y), design.ink)
    boxed, step = random.random() < 0.6, cell * random.uniform(0.55, 1.05)
    for index in range(random.randint(1, 3)):
        for x in (left + (index + 0.55) * step, right - (index + 0.55) * step)[: 1 + (index < 2)]:
            if boxed and random.random() < 0.8:
                fill(draft.pixels, key := oval((x, top - above / 2), 0.46 * step, 0.36 * above, 10), design.ground)
                stroke(draft.pixels, key, 1, mix(colour, design.ink, 0.25), closed=True)
            stamp(
                draft.pixels,
                printed(design.face, random.choice(SIGNS), 0.2 * cell, step),
                (x, top - above / 2),
                design.ink,
            )


def _spreadsheet(draft: Draft) -> None:
    """Draws a spreadsheet in which the puzzle is set off by a border, by darker lines, or by a fill."""
    random, design = draft.random, draft.design
    paper, by = design.ground, random.choice(["border", "border", "border", "lines", "fill"])
    faint = mix(paper, design.ink, random.uniform(0.07, 0.25))
    if by == "border":
        draft.design = replace(design, line=random.choice([faint, design.line]), frame=random.uniform(0.025, 0.1))
        if lightness(draft.design.line) != lightness(faint):
            draft.design = replace(draft.design, frame=max(draft.design.frame, 2.2 * design.line_width))
    elif by == "lines":
        draft.design = replace(design, line=mix(paper, design.ink, random.uniform(0.6, 1)))
    else:
        fill_colour = mix(paper, unlike(random, paper, 90, 90), random.uniform(0.15, 0.35))
        draft.design = replace(design, ground=fill_colour, line=mix(fill_colour, design.ink, 0.3), frame=0)
    before, after = ([random.choice(counts) for _ in "xy"] for counts in ([0, 0, 1, 1, 2], [0, 1, 1, 2, 9, 9]))
    table = draft.lattice.resized(before[0], after[0], after[1], before[1])
    xs, ys = table.points[0, :, 0] + 0.5, table.points[:, 0, 1] + 0.5
    block(draft.pixels, xs[0], ys[0], xs[-1], ys[-1], paper)
    for x in xs:
        block(draft.pixels, x - 0.49, ys[0], x + 0.51, ys[-1], faint)
    for y in ys:
        block(draft.pixels, xs[0], y - 0.49, xs[-1], y + 0.51, faint)
    draft.design = replace(draft.design, page=paper)
    if random.random() < 0.75:
        _headers(draft, table)


def _headers(draft: Draft, table: Lattice) -> None:
    """Draws boxed letters above the columns, and numbers beside the rows."""
    random, design = draft.random, draft.design
    colour: Colour = mix(mix(design.ground, design.ink, random.uniform(0.06, 0.25)), shade(random, 90, 200, 60), 0.1)
    deep, height = random.choice([1, 1, random.uniform(0.5, 1)]), design.cell * random.uniform(0.22, 0.42)
    rim = mix(colour, design.ink, random.uniform(0.1, 0.4))
    boxes: list[tuple[tuple[float, float], tuple[int, int], str]]
    boxes = [((-deep, col), (0, col + 1), ascii_uppercase[col % 26]) for col in range(table.cols)]
    boxes += [((row, -deep), (row + 1, 0), str(row + 1)) for row in range(table.rows)]
    for start, end, name in [*boxes, ((-deep, -deep), (0, 0), "")]:
        (left, top), (right, bottom) = table.at(*start) + 0.5, table.at(*end) + 0.5
        block(draft.pixels, left - 0.5, top - 0.5, right + 0.5, bottom + 0.5, rim)
        block(draft.pixels, left + 0.5, top + 0.5, right - 0.5, bottom - 0.5, colour)
        if name:
            label = printed(design.face, name, height, 0.6 * design.cell)
            stamp(draft.pixels, label, ((left + right) / 2, (top + bottom) / 2), design.ink)
