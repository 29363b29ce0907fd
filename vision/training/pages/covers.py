"""Everyday things that lie over a grid, and what each of them hides."""

import math
from collections.abc import Callable

import cv2
import numpy as np

from vision.arrays import Pixels, Points
from vision.training.pages.canvas import (
    Colour,
    curve,
    fill,
    lightness,
    mix,
    noise,
    oval,
    paint,
    rotated,
    shade,
    stamp,
    stroke,
)
from vision.training.pages.clutter import LETTERS, text_block, texture
from vision.training.pages.look import Materials
from vision.training.pages.sheet import Place, Sheet, printed

Cover = Callable[[Sheet, Pixels, Points], None]  # draws a thing at a point, and marks what it hides in the mask

WHITE, BLACK = (255, 255, 255), (0, 0, 0)
ARROW = np.array([(0, 0), (0, 16), (4, 12.5), (7, 19), (9.5, 18), (6.7, 11.7), (11.5, 11.5)]) / 19
HAND = np.array([(4, 0), (6, 0), (6, 6), (14, 8), (14, 14), (12, 19), (5, 19), (0, 11), (1, 9), (4, 11)]) / 19
# Shares of a number's ink, or of the middle of a cell with none: up to the first is harmless, the second is cover.
OF_NUMBER, OF_MIDDLE = (0.01, 0.07), (0.03, 0.16)
VISIBLE = 14  # grey levels by which a cover must differ from the ground to be seen at all


def cover(sheet: Sheet, place: Place, thing: Cover | None = None) -> None:
    """Lays the thing, or one of COVERS, on or beside the cell's number."""
    random, truth = sheet.random, sheet.cells[place]
    at = sheet.near(place, random.choice([0.03, 0.12, 0.25]))
    if len(truth.text) > 1 and random.random() < 0.5:
        at = sheet.near(place, 0.03) + np.array(
            [random.choice([-1, -1, 1]) * 0.45 * sheet.look.text * sheet.look.cell, 0]
        )
    before, mask = sheet.pixels.copy(), sheet.blank()
    (thing or COVERS[random.choice(list(COVERS))])(sheet, mask, at)
    _record(sheet, mask, before)


def _record(sheet: Sheet, mask: Pixels, before: Pixels) -> None:
    left, top, width, height = cv2.boundingRect(mask)
    cell, changed = sheet.look.cell, cv2.absdiff(before, sheet.pixels)
    for place, truth in sheet.cells.items():
        x, y = sheet.centres[place]
        if not (left - cell / 2 < x < left + width + cell / 2 and top - cell / 2 < y < top + height + cell / 2):
            continue
        part = np.s_[max(0, int(y - cell / 2)) : int(y + cell / 2), max(0, int(x - cell / 2)) : int(x + cell / 2)]
        matters = sheet.blank()
        if truth.ink is not None and truth.at is not None:
            stamp(matters, truth.ink, truth.at)
        else:
            fill(matters, oval((x, y), 0.3 * cell, 0.27 * cell, 6))
        share = float((matters[part] / 255 * (mask[part] > 130)).sum() / (matters[part].sum() / 255 + 1))
        harmless, hides = OF_NUMBER if truth.ink is not None else OF_MIDDLE
        seen = (changed[part].max(axis=2)[matters[part] == 0] > VISIBLE).mean() > 0.015
        if share > hides and (seen or (truth.ink is not None and share < 0.8)):
            truth.covered = True
        elif (share > harmless or mask[part].mean() > 60) and not truth.covered:
            truth.covered = None


def _shape(sheet: Sheet, mask: Pixels, outline: Points, colour: Colour, rim: Colour | None = None) -> None:
    random = sheet.random
    fill(mask, outline)
    if random.random() < 0.3:
        shadow = cv2.blur(np.roll(mask, (2, 1), (0, 1)), (7, 7))
        paint(sheet.pixels, shadow, BLACK, random.uniform(0.2, 0.5))
    paint(sheet.pixels, mask, colour)
    if rim:
        stroke(sheet.pixels, outline, random.choice([1, 1, 2, 3]), rim, closed=True)


def _button(sheet: Sheet, mask: Pixels, at: Points) -> None:
    random = sheet.random
    radius, colour = sheet.look.cell * random.uniform(0.45, 0.95), shade(random, 20, 230, random.choice([10, 120]))
    _shape(sheet, mask, oval(at, radius, squareness=random.choice([2, 2, 2, 5])), colour)
    sign = printed(sheet.look.face, random.choice("++++?i=x<>!4"), radius * random.uniform(0.7, 1.3), radius * 1.3)
    stamp(sheet.pixels, sign, at, WHITE if lightness(colour) < 170 else BLACK)


def _coin(sheet: Sheet, mask: Pixels, at: Points) -> None:
    random = sheet.random
    metal = random.choice([(180, 120, 60), (200, 170, 80), (170, 170, 175), shade(random, 70, 200, 60)])
    radius, colour = sheet.look.cell * random.uniform(0.38, 1), mix(metal, BLACK, random.uniform(0, 0.3))
    _shape(sheet, mask, oval(at, radius), colour, random.choice([None, mix(colour, BLACK, 0.4)]))
    if random.random() < 0.4:
        value = printed(sheet.look.face, random.choice(["1", "2", "5", "10", "50"]), radius, radius * 1.3)
        stamp(sheet.pixels, value, at, mix(colour, BLACK, 0.3))


def _cursor(sheet: Sheet, mask: Pixels, at: Points) -> None:
    random = sheet.random
    size, (body, rim) = sheet.look.cell * random.uniform(0.35, 1.1), random.choice([(WHITE, BLACK), (BLACK, WHITE)])
    outline = (random.choice([ARROW, ARROW, HAND]) - (random.uniform(0, 0.3), random.uniform(0.1, 0.6))) * size + at
    fill(mask, outline)
    stroke(mask, outline, 1, closed=True)
    paint(sheet.pixels, mask, body)
    stroke(sheet.pixels, outline, random.choice([1, 1, 2.5]), rim, closed=True)


def _soft(sheet: Sheet, mask: Pixels, at: Points, size: float, softness: float) -> None:
    random = sheet.random
    blob = rotated(oval((0, 0), size, size * random.uniform(1, 1.8)), random.choice([0, random.uniform(0, 7)]))
    fill(mask, blob + at)
    cv2.GaussianBlur(mask, (0, 0), 0.4 + softness * size, mask)


def _glint(sheet: Sheet, mask: Pixels, at: Points) -> None:
    random = sheet.random
    _soft(sheet, mask, at, sheet.look.cell * random.triangular(0.1, 0.6, 0.15), random.uniform(0.03, 0.4))
    cv2.convertScaleAbs(mask, mask, random.uniform(1, 1.4))
    paint(sheet.pixels, mask, WHITE)


def _smudge(sheet: Sheet, mask: Pixels, at: Points) -> None:
    random, look = sheet.random, sheet.look
    _soft(sheet, mask, at, look.cell * random.uniform(0.17, 0.48), random.uniform(0.05, 0.35))
    if random.random() < 0.4:  # the ink itself is smeared
        paint(sheet.pixels, cv2.convertScaleAbs(mask, None, 1.5), cv2.blur(sheet.pixels, (look.cell // 2 | 1,) * 2))
    else:
        colour = random.choice([mix(look.ground, look.ink, random.uniform(0.2, 0.8)), shade(random, 50, 190, 50)])
        paint(sheet.pixels, cv2.convertScaleAbs(mask, None, 1.3), colour)


def _tooltip(sheet: Sheet, mask: Pixels, at: Points) -> None:
    random, cell = sheet.random, sheet.look.cell
    wide, high = cell * random.uniform(0.5, 1.6), cell * random.uniform(0.22, 0.55)
    at = at + np.array([random.uniform(-0.7, 0.7) * wide, 0])
    colour = random.choice([(255, 255, 215), WHITE, shade(random, 20, 80), shade(random, 0, 255, 60)])
    _shape(sheet, mask, oval(at, wide, high, 30), colour, random.choice([None, shade(random, 0, 150)]))
    words = "".join(random.choices(LETTERS + "  123", k=max(2, int(2.2 * wide / high)))).strip() or "a"
    stamp(
        sheet.pixels, printed(sheet.look.face, words, high * 0.9, wide * 1.8), at, WHITE if sum(colour) < 380 else BLACK
    )


def _sticker(sheet: Sheet, mask: Pixels, at: Points) -> None:
    random, corners = sheet.random, sheet.random.choice([3, 4, 4, 4, 4, 6, 10, 10])
    radii = sheet.look.cell * random.uniform(0.35, 1) * np.resize([1, 0.5 if corners == 10 else 1], corners)
    angles = np.arange(corners) * 2 * math.pi / corners + random.uniform(0, 7)
    colour = random.choice([shade(random, 170, 255, 70), shade(random, 40, 220, 110), WHITE])
    _shape(sheet, mask, np.column_stack([np.cos(angles), np.sin(angles)]) * radii[:, None] + at, colour)


def _thumb(sheet: Sheet, mask: Pixels, at: Points) -> None:
    """Or a pen, when it is thin."""
    random, cell = sheet.random, sheet.look.cell
    thick, long = (
        cell * random.choice([random.uniform(0.12, 0.3), random.uniform(0.4, 1.1)]),
        cell * random.uniform(1, 2.5),
    )
    skin = mix((90, 55, 40), (240, 195, 170), random.random()) if thick > 0.35 * cell else shade(random, 0, 220, 90)
    outline = oval((long - 0.2 * cell, 0), long, thick, 3)
    _shape(sheet, mask, rotated(outline, random.uniform(0, 7)) + at, skin)


def _blot(sheet: Sheet, mask: Pixels, at: Points) -> None:
    """Spilt ink, a crumb or a leaf."""
    random = sheet.random
    size = sheet.look.cell * random.uniform(0.2, 0.75)
    outline = oval((0, 0), size)[::4] * np.array([random.uniform(0.45, 1.2) for _ in range(8)])[:, None]
    fill(mask, curve([*outline, outline[0]]) + at)
    paint(sheet.pixels, mask, shade(random, 30, 210, 90), (0.95 + 0.04 * noise(random, mask.shape, 3)).clip(0, 1))


COVERS: dict[str, Cover] = {
    "button": _button,
    "coin": _coin,
    "cursor": _cursor,
    "glint": _glint,
    "smudge": _smudge,
    "tooltip": _tooltip,
    "sticker": _sticker,
    "thumb": _thumb,
    "blot": _blot,
}


def bar(sheet: Sheet, materials: Materials, side: int, depth: float) -> None:
    """A toolbar, a window or another sheet over one side, so many cells deep. Less than 0 leaves the grid whole."""
    random, look = sheet.random, sheet.look
    turned, slant = sheet.lattice.turned(side), random.gauss(0, 0.3) * (look.medium != "screen")
    start, end = turned.at(depth - slant, 0), turned.at(depth + slant, turned.cols)
    along = (end - start) / np.linalg.norm(end - start) * 2000
    outward = np.array([along[1], -along[0]])
    edge = np.array([start - along, end + along])
    fill(sheet.hidden, [*edge, *(edge[::-1] + outward)])
    colour = random.choice(
        [look.page, mix(look.page, look.ink, 0.05), shade(random, 0, 255), shade(random, 30, 240, 90)]
    )
    if random.random() < 0.25:
        paint(sheet.pixels, cv2.blur(sheet.hidden, (9, 9)), BLACK, random.uniform(0.1, 0.6))
    paint(sheet.pixels, sheet.hidden, texture(random, sheet.hidden.shape) if random.random() < 0.1 else colour)
    if random.random() < 0.4:
        words = text_block(random, materials, sheet.hidden.shape, look.cell * random.uniform(0.2, 0.5))
        inside = cv2.erode(sheet.hidden, np.ones((random.randint(5, 40),) * 2, np.uint8))
        paint(sheet.pixels, words & inside, BLACK if lightness(colour) > 120 else WHITE)
    if random.random() < 0.2:
        stroke(sheet.pixels, edge, 1, mix(colour, shade(random, 0, 160), 0.5))
