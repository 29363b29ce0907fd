"""Draws the lines of a grid as a program, a press or a hand makes them, and the ruling of the paper itself."""

from itertools import product
from random import Random

import numpy as np

from vision.arrays import Pixels, Points
from vision.lattice import Lattice
from vision.training.pages.canvas import Colour, block, curve, fill, lightness, mix, oval, paint, shade, stroke
from vision.training.pages.design import Design
from vision.training.pages.draft import Draft, Place


def lay_out(random: Random, design: Design, rows: int, cols: int, left: int, top: int) -> Lattice:
    """Returns the grid's lattice. A hand with no squares to follow spaces its lines unevenly, and bends them."""
    wide, high = round(design.cell * max(design.oblong, 1)), round(design.cell * max(1 / design.oblong, 1))
    points = np.dstack(np.meshgrid(left + wide * np.arange(cols + 1.0), top + high * np.arange(rows + 1.0))) - 0.5
    if design.medium == "drawn" and design.ruling != "none":
        shake = design.cell * (random.uniform(0.003, 0.02) if design.squares else random.uniform(0.01, 0.1))
        generator = np.random.default_rng(random.getrandbits(32))
        for across in (points[..., 1], points[..., 0].T):
            along = np.linspace(-1, 1, across.shape[1])
            offset, lean, bow = generator.normal(0, shake, (3, len(across), 1)).clip(-2 * shake, 2 * shake)
            across += offset + 0.7 * lean * along + 0.5 * bow * along**2 + generator.normal(0, shake / 4, across.shape)
    return Lattice(points)


def rule_paper(draft: Draft) -> None:
    random, design, mask = draft.random, draft.design, draft.blank()
    step = design.cell / design.squares if design.squares else design.cell * random.uniform(0.35, 1.3)
    start = np.median(draft.lattice.points[:, 0, 0]), np.median(draft.lattice.points[0, :, 1])
    xs, ys = (
        np.arange((at if design.squares else random.uniform(0, step)) % step, side, step)
        for at, side in zip(start, mask.shape[::-1], strict=True)
    )
    width = random.choice([1, 1, 2])
    if design.paper == "dotted":
        radius = random.uniform(0.4, 1.6)
        for centre in np.dstack(np.meshgrid(xs, ys)).reshape(-1, 2):
            fill(mask, oval(centre, radius)[::4])
    else:
        for y in ys:
            block(mask, 0, y, mask.shape[1], y + width)
        for x in xs if design.paper == "squared" else xs[random.randrange(len(xs)) :][:1]:
            block(mask, x, 0, x + width, mask.shape[0])
    colour = random.choice([(70, 130, 200), (90, 110, 190), (110, 110, 110), shade(random, 90, 140, 50)])
    paint(draft.pixels, mask, colour, random.uniform(0.2, 0.8) * (1.25 if design.paper == "dotted" else 1))


def ground(image: Pixels, design: Design, lattice: Lattice, place: Place, colour: Colour) -> None:
    """Fills one cell, or its tile."""
    (left, top), (right, bottom) = lattice.points[place] + 0.5, lattice.points[place[0] + 1, place[1] + 1] + 0.5
    gap = (0.015 + 0.6 * design.line_width) * design.cell
    if design.ruling != "tiles":
        block(image, left, top, right, bottom, colour)
    elif not design.roundness:
        block(image, left + gap, top + gap, right - gap, bottom - gap, colour)
    else:
        middle, squareness = ((left + right - 1) / 2, (top + bottom - 1) / 2), design.roundness
        fill(image, oval(middle, (right - left) / 2 - gap - 0.5, (bottom - top) / 2 - gap - 0.5, squareness), colour)


def grounds(image: Pixels, random: Random, design: Design, lattice: Lattice) -> set[Place]:
    """Paints the board, and returns the cells that it tints, as apps and magazines do to boxes, rows or cells."""
    (left, top), (right, bottom) = lattice.corners[[0, 2]] + 0.5
    if design.ruling == "tiles":
        rim = random.choice([0, 0.05, 0.3]) * design.cell
        block(image, left - rim, top - rim, right + rim, bottom + rim, _grout(random, design))
    elif design.ground != design.page:
        block(image, left, top, right, bottom, design.ground)
    pattern = random.choice(["none"] * 17 + ["boxes", "boxes", "cross", "any", "any", "chequers", "rows", "cursor"])
    tints = [mix(design.ground, shade(random, 60, 220, 90), random.uniform(0.1, 0.5)) for _ in range(4)]
    at = random.randrange(lattice.rows), random.randrange(lattice.cols)
    patterned, odd, share = set(), random.randrange(2), random.choice([1, 0.75])
    for row, col in np.ndindex(lattice.rows, lattice.cols):
        tinted = {
            "boxes": (row // 3 + col // 3 + odd) % 2,
            "rows": (row + odd) % 2,
            "cursor": (row, col) == at,
            "cross": row == at[0] or col == at[1],
            "chequers": (row + col) % 2,
        }
        if (pattern == "any" and random.random() < share) or tinted.get(pattern):
            ground(image, design, lattice, (row, col), random.choice(tints) if pattern == "any" else tints[0])
            patterned.add((row, col))
        elif design.ruling == "tiles":
            ground(image, design, lattice, (row, col), design.ground)
    return patterned


def _grout(random: Random, design: Design) -> Colour:
    apart = abs(lightness(design.page) - lightness(design.ground)) > 10
    return design.page if apart and random.random() < 0.8 else design.line


def rule(image: Pixels, random: Random, design: Design, lattice: Lattice) -> None:
    xs, ys = lattice.points[0, :, 0] + 0.5, lattice.points[:, 0, 1] + 0.5
    half, mask = max(1, round(design.line_width * design.cell)) / 2, np.zeros(image.shape[:2], np.uint8)
    drawn = slice(1, -1) if design.ruling == "inner" else slice(None)
    if design.ruling == "bevels" or (design.ruling == "tiles" and design.roundness != 2 and random.random() < 0.25):
        _outline_cells(image, design, xs, ys)
    elif design.ruling == "dots":
        for centre in lattice.points.reshape(-1, 2):
            fill(mask, oval(centre, half + 1)[::4])
    elif design.ruling == "ascii":
        _characters(mask, random, design.cell, xs, ys, half + 0.01)
    elif design.ruling != "tiles":
        dash = random.choice([2, 3, 4, 6]) * (design.ruling == "dashes")
        share = random.choice([0, 0, 0.3, 0.6]) if design.ruling == "none" else 1  # A printer drops some hairlines.
        share = 0.8 if design.ruling != "none" and design.frame and random.random() < 0.06 else share
        for view, lines, ends in ((mask, ys, xs), (mask.T, xs, ys)):
            along = np.arange(max(0, round(ends[0] - half + 0.01)), min(len(view.T), round(ends[-1] + half + 0.01)))
            along = along[along // dash % 2 == 0] if dash else along
            for at in lines[drawn]:
                if random.random() < share:
                    view[max(0, round(at - half + 0.01)) : max(0, round(at + half + 0.01)), along] = 255
    paint(image, mask, design.line, 1 if design.line_width > 0.02 else random.uniform(0.65, 1))
    heavy = random.choice([design.ink, design.ink, design.ink, mix(design.line, design.ink, 0.4)])
    if design.boxes:
        thick = max(half + 0.5, design.frame * design.cell / 2 * random.choice([1, 1, 0.6]))
        _boxes(image, random, design.boxes, xs, ys, thick + 0.01, heavy)
    if design.frame:
        width = max(1.0, design.frame * design.cell)
        out = random.choice([width / 2, width / 2, width - half, width + 0.1 * design.cell * (random.random() < 0.3)])
        left, top, right, bottom = xs[0] - out, ys[0] - out, xs[-1] + out, ys[-1] + out
        for edges in ((left, top, right, top + width), (left, bottom - width, right, bottom)):
            block(image, *edges, heavy)
        for edges in ((left, top, left + width, bottom), (right - width, top, right, bottom)):
            block(image, *edges, heavy)


def _characters(mask: Pixels, random: Random, cell: int, xs: Points, ys: Points, half: float) -> None:
    """Draws lines out of `+`, `-` and `|`, as a terminal does."""
    count, ink, bar = random.choice([3, 4, 4, 5]), random.uniform(0.45, 0.95), random.uniform(0.18, 0.27) * cell
    step = (xs[1] - xs[0]) / count
    plus, reach = random.choice([0.45, 0.45, 0]) * min(step, 0.3 * cell), ink * step / 2
    for y in ys:
        for x in np.linspace(xs[0], xs[-1], count * (len(xs) - 1) + 1):
            block(mask, x - reach, y - half, x + reach, y + half)
    for x in xs:
        for y in ys:
            block(mask, x - half, y - max(plus, half), x + half, y + max(plus, half))
        for y in (ys[1:] + ys[:-1]) / 2:
            block(mask, x - half, y - bar, x + half, y + bar)


def _outline_cells(image: Pixels, design: Design, xs: Points, ys: Points) -> None:
    gap = (design.ruling == "tiles") * (0.015 + 0.6 * design.line_width) * design.cell + 0.5
    lit = mix(design.ground, (255, 255, 255), 0.7) if design.ruling == "bevels" else design.ink
    for top, bottom in zip(ys[:-1] + gap, ys[1:] - gap - 1, strict=True):
        for left, right in zip(xs[:-1] + gap, xs[1:] - gap - 1, strict=True):
            stroke(image, [(left, bottom), (left, top), (right, top)], 1, lit)
            stroke(image, [(left, bottom), (right, bottom), (right, top)], 1, mix(design.line, design.ink, 0.4))


def _boxes(image: Pixels, random: Random, size: int, xs: Points, ys: Points, half: float, colour: Colour) -> None:
    for row, col in product(range(len(ys) - 1), range(len(xs) - 1)):
        if row and (row % size == 0 if size > 1 else random.random() < 0.4):
            block(image, xs[col] - half, ys[row] - half, xs[col + 1] + half, ys[row] + half, colour)
        if col and (col % size == 0 if size > 1 else random.random() < 0.4):
            block(image, xs[col] - half, ys[row] - half, xs[col] + half, ys[row + 1] + half, colour)


def rule_by_hand(draft: Draft) -> None:
    """Draws lines that overshoot their ends or stop short."""
    random, design = draft.random, draft.design
    sloppy, width = random.uniform(0, 0.13), design.pen_width * design.cell * random.uniform(0.8, 1.3)
    heavier = random.choice([1, 1, 1, 1.8])
    width = max(width, 2.3) if design.squares else width  # The paper's own lines would hide a thinner one.
    for lines in (draft.lattice.points, draft.lattice.points.swapaxes(0, 1)):
        for index, line in enumerate(lines):
            outer = index in (0, len(lines) - 1)
            if outer or design.ruling != "none":
                path = line.copy()
                for end, before in ((0, 1), (-1, -2)):
                    path[end] += (line[end] - line[before]) * sloppy * random.uniform(-0.7, 2)
                pressure = random.randint(190, 255)
                stroke(draft.pen, curve(path), width * (heavier if outer else 1), pressure)
