"""Draws what surrounds a puzzle: text, buttons, boxes, pictures, headers and other grids."""

from functools import cache
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw

from vision.arrays import Pixels
from vision.lattice import Lattice
from vision.training.pages import ruling
from vision.training.pages.canvas import block, curve, fill, flat, mix, noise, oval, paint, shade, stamp, stroke
from vision.training.pages.design import Materials, pick
from vision.training.pages.draft import Draft, printed
from vision.training.pages.typefaces import font

Box = tuple[int, int, int, int]  # This is left, top, right and bottom.

TEXTS = 30  # So many columns of text are typeset once, and every block is cut from one of them.
LETTERS = "eeeettaaooiinnsshrrdlcumwfgypbvk"


def text_block(random: Random, materials: Materials, shape: tuple[int, ...], letter: float) -> Pixels:
    """Returns a mask of running text, in letters about so many pixels high."""
    column, zoom = _column(materials, random.randrange(TEXTS)), letter / 12
    top, left = random.randrange(len(column) // 2), random.choice([0, random.randrange(len(column) // 2)])
    rows, cols = (max(1, round(side / zoom)) for side in shape[:2])
    part = cv2.copyMakeBorder(column, 0, max(0, top + rows - 600), 0, max(0, left + cols - 600), cv2.BORDER_WRAP)
    return cv2.resize(part[top : top + rows, left : left + cols], shape[1::-1], interpolation=cv2.INTER_AREA)


@cache
def _column(materials: Materials, seed: int) -> Pixels:
    random, image = Random(seed), Image.new("L", (600, 600))
    face, letters = random.choice(random.choice(materials.families).faces), LETTERS
    letters = {0: LETTERS.upper(), 1: "0123456789", 2: LETTERS + "0123456789"}.get(seed % 8, LETTERS)
    for y in range(0, 590, random.randint(18, 32)):
        words = ("".join(random.choices(letters, k=random.randint(1, 8))) for _ in range(random.choice([16, 16, 6])))
        ImageDraw.Draw(image).text((0, y), " ".join(words), 255, font(face, 17))
    return np.asarray(image)


def texture(random: Random, shape: tuple[int, ...]) -> Pixels:
    """Returns a texture like that of a desk, a cloth or a photograph."""
    grain = noise(random, shape, random.choice([2, 6, 30, 90]), random.choice([2, 4, 10, 60]))
    if random.random() < 0.3:
        grain = np.sign(grain)
    image, mask = flat(shape, shade(random, 10, 230, 40)), cv2.convertScaleAbs(grain, None, 45, 128)
    paint(image, mask, shade(random, 0, 255, 40), random.uniform(0, 1))
    return image


def surround(draft: Draft, materials: Materials) -> None:
    """Fills the four margins, each at its own distance from the grid."""
    random, cell = draft.random, draft.design.cell
    (left, top), (right, bottom) = draft.lattice.corners.min(axis=0), draft.lattice.corners.max(axis=0)
    height, width = draft.pixels.shape[:2]
    edge = draft.design.frame * cell + 2
    gaps = [edge + random.choice([random.uniform(0.05, 0.4), random.uniform(0.1, 1.6)]) * cell for _ in range(4)]
    prose = random.random() < (0.3 if draft.design.medium == "print" else 0.1)
    if window := draft.design.medium == "screen" and random.random() < 0.25:  # A window's bars touch the board.
        gaps = [edge] * 4
    top, right, bottom, left = int(top - gaps[0]), int(right + gaps[1]), int(bottom + gaps[2]), int(left - gaps[3])
    margins = (0, 0, width, top), (right, top, width, bottom), (0, bottom, width, height), (0, top, left, bottom)
    for side, box in enumerate(margins):
        part = draft.pixels[max(box[1], 0) : max(box[3], 0), max(box[0], 0) : max(box[2], 0)]
        if min(part.shape[:2]) < 4:
            continue
        if draft.design.medium == "drawn":
            thing = pick(random, nothing=6, writing=2, texture=1.5)
        elif prose:
            thing = "text"
        elif window:
            thing = pick(random, nothing=1, panel=2, buttons=1, icons=2)
        else:
            thing = pick(random, nothing=3, text=4, panel=1.5, buttons=1.5, texture=1, grid=1.2, rule=1, writing=0.4)
        if thing == "grid" and draft.design.furniture == "nothing":
            _another_grid(draft, side)
        else:
            _fill_margin(draft, materials, part, thing)
    if draft.design.medium != "drawn" and random.random() < 0.15:  # This is a card or a box around the puzzle.
        stroke(draft.pixels, [(left, top), (right, top), (right, bottom), (left, bottom)], 1, draft.design.line, True)
    if draft.design.furniture == "nothing" and random.random() < 0.1:
        _headers(draft)
    if draft.design.medium == "screen" and draft.design.ground != draft.design.page and random.random() < 0.2:
        _drop_shadow(draft)


def _drop_shadow(draft: Draft) -> None:
    random, mask, cell = draft.random, draft.blank(), draft.design.cell
    fill(mask, draft.lattice.corners + np.array([0, random.uniform(0, 0.2) * cell]))
    soft = cv2.GaussianBlur(mask, (0, 0), random.uniform(0.05, 0.25) * cell)
    paint(draft.pixels, soft, (0, 0, 0), random.uniform(0.15, 0.5))


def _fill_margin(draft: Draft, materials: Materials, part: Pixels, thing: str) -> None:
    random, design, (height, width) = draft.random, draft.design, part.shape[:2]
    if thing == "texture":
        part[:] = texture(random, part.shape)
    if thing == "panel":
        part[:] = shade(random, 0, 255, random.choice([0, 70]))
    if thing == "text" or (thing in ("panel", "rule") and random.random() < 0.6):
        ink = design.ink if thing != "panel" else shade(random, 0, 255)
        paint(part, text_block(random, materials, part.shape, design.cell * random.triangular(0.12, 1.1, 0.25)), ink)
    if thing == "rule":
        stroke(
            part,
            [(0, 0), (width - 1, 0), (width - 1, height - 1), (0, height - 1)],
            random.uniform(1, 5),
            design.ink,
            True,
        )
    if thing == "buttons":
        high, colour = design.cell * random.uniform(0.5, 1.3), random.choice([design.ground, shade(random, 0, 255, 60)])
        wide, gap = high * random.choice([1, 1, 2, 3]), random.uniform(2, 0.4 * design.cell)
        y = random.choice([high / 2, height - high / 2])
        for x in np.arange(random.uniform(0.5, 2) * wide, width, wide + gap):
            fill(part, outline := oval((x, y), wide / 2, high / 2, 12), colour)
            stroke(part, outline, 1, design.line, closed=True)
            label = "".join(random.choices("123456789" if wide == high else LETTERS, k=1 if wide == high else 4))
            stamp(part, printed(design.face, label, high / 2.5, wide * 0.8), (x, y), design.ink)
    if thing == "icons":
        part[:] = mix(design.ground, shade(random, 0, 255), random.uniform(0, 0.3))
        for x in np.arange(random.uniform(0.3, 1) * design.cell, width, design.cell * random.uniform(0.6, 1.5)):
            for y in (design.cell * 0.45, height - design.cell * 0.45):
                sign = random.choice(["<", ">", "=", "x", "?", "||", "+", "Menu", "0:19"])
                stamp(part, printed(design.face, sign, design.cell * 0.25, design.cell), (x, y), design.ink)
    if thing == "writing":
        for _ in range(random.randint(1, 4)):
            at = np.array([random.uniform(0, width), random.uniform(0, height)])
            figures = design.hand.write(random, str(random.randint(1, 9999)), design.cell * 0.6, design.cell * 2, 1.5)
            stamp(part, figures, at, design.pen)
            doodle = [(random.gauss(0, design.cell), random.gauss(0, design.cell / 3)) for _ in range(4)]
            stroke(part, curve(doodle) + at[::-1], 1, design.pen)


def _another_grid(draft: Draft, side: int) -> None:
    """Draws a second grid in the same style and often in line with the first, as the next puzzle on a page is."""
    random, design, own = draft.random, draft.design, draft.lattice
    gap = round(
        design.cell
        * (1.3 * max(design.frame, design.line_width) + random.choice([0.07, 0.15, random.uniform(0.1, 1.2)]))
    )
    gap += round(0.35 * design.cell) * (design.ruling in ("tiles", "inner"))
    outward = np.array([(0, -1), (1, 0), (0, 1), (-1, 0)][side])
    shift = outward * (own.corners[2] - own.corners[0] + gap) + outward[::-1] * random.choice(
        [0, 0, random.randint(-50, 50)]
    )
    other = Lattice(own.points + shift)
    ruling.grounds(draft.pixels, random, design, other)
    ruling.rule(draft.pixels, random, design, other)
    for row, col in np.ndindex(other.rows, other.cols):
        if (chance := random.random()) < 0.2:
            number = printed(design.face, str(random.randint(2, 14)), design.text * design.cell, 0.8 * design.cell)
            stamp(draft.pixels, number, other.at(row + 0.5, col + 0.5), design.ink)
        elif chance < 0.25:
            ruling.ground(draft.pixels, design, other, (row, col), design.ink)
    draft.others.append(other)


def _headers(draft: Draft) -> None:
    """Draws numbers or letters beside the rows and above the columns."""
    random, design, lattice = draft.random, draft.design, draft.lattice
    away, height = design.frame + random.uniform(0.3, 0.55), design.text * design.cell * random.uniform(0.6, 1)
    for count, column in ((lattice.rows, False), (lattice.cols, True)):
        names = "ABCDEFGHIJKLMNOPQRSTUVWXYZ" if random.random() < 0.3 else [str(n) for n in range(1, count + 1)]
        for index, name in zip(range(count), names, strict=False):
            at = lattice.at(-away, index + 0.5) if column else lattice.at(index + 0.5, -away)
            stamp(draft.pixels, printed(design.face, name, height, 0.6 * design.cell), at, design.ink)


def show_through(draft: Draft, materials: Materials) -> None:
    """Draws mirrored print from the back of the page, which is text or another puzzle."""
    random, design = draft.random, draft.design
    back = text_block(random, materials, draft.pixels.shape, design.cell * random.uniform(0.2, 0.6))
    if random.random() < 0.5:
        back[:] = 0
        shift = [random.choice([0, random.uniform(-0.5, 0.5)]) * design.cell for _ in "xy"]
        for place in draft.cells:
            x, y = draft.centres[place] + shift
            block(back, x - design.cell / 2, y - design.cell / 2, x + design.cell / 2, y - design.cell / 2 + 1)
            block(back, x - design.cell / 2, y - design.cell / 2, x - design.cell / 2 + 1, y + design.cell / 2)
            if random.random() < 0.3:
                number = printed(design.face, str(random.randint(1, 12)), design.text * design.cell, 0.8 * design.cell)
                stamp(back, number[:, ::-1], (x, y))
    else:
        back = cv2.flip(back, 1)
    soft = cv2.GaussianBlur(back, (0, 0), random.uniform(0.3, 1.6))
    paint(draft.pixels, soft, mix(design.ink, design.page, 0.1), random.uniform(0.03, 0.14))
