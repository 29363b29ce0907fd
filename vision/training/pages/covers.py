"""Draws everyday things that lie over a grid, and records which cells they hide."""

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
    unlike,
)
from vision.training.pages.clutter import LETTERS, text_block, texture
from vision.training.pages.design import Materials, random_design
from vision.training.pages.draft import Draft, Place, printed

Cover = Callable[[Draft, Pixels, Points], None]  # It draws a thing at a point, and marks what that hides in the mask.

WHITE, BLACK = (255, 255, 255), (0, 0, 0)
ARROW = np.array([(0, 0), (0, 16), (4, 12.5), (7, 19), (9.5, 18), (6.7, 11.7), (11.5, 11.5)]) / 19
HAND = np.array([(4, 0), (6, 0), (6, 6), (14, 8), (14, 14), (12, 19), (5, 19), (0, 11), (1, 9), (4, 11)]) / 19
# These are shares of a number's ink, or of the middle of an empty cell. Up to the first is harmless, and from the
# second the cell is covered.
OF_NUMBER, OF_MIDDLE = (0.01, 0.07), (0.03, 0.16)
VISIBLE = 14  # A cover must differ from the background by so many grey levels to be seen at all.


def cover(draft: Draft, place: Place, thing: Cover | None = None) -> None:
    """Lays that thing, or a random one of COVERS, on or beside the cell's number."""
    random, truth = draft.random, draft.cells[place]
    at = draft.near(place, random.choice([0.03, 0.12, 0.25]))
    if len(truth.text) > 1 and random.random() < 0.5:
        at = draft.near(place, 0.03) + np.array(
            [random.choice([-1, -1, 1]) * 0.45 * draft.design.text * draft.design.cell, 0]
        )
    at = at + np.multiply(truth.middle, draft.extent)
    before, mask = draft.pixels.copy(), draft.blank()
    (thing or COVERS[random.choice(list(COVERS))])(draft, mask, at)
    record(draft, mask, cv2.absdiff(before, draft.pixels))


def record(draft: Draft, mask: Pixels, changed: Pixels | None = None) -> None:
    """Labels the cells under a cover. `changed` is the difference that it made, if it may be too faint to see."""
    left, top, width, height = cv2.boundingRect(mask)
    cell, (wide, high) = draft.design.cell, draft.extent / 2
    for place, truth in draft.cells.items():
        x, y = draft.centres[place]
        if not (left - wide < x < left + width + wide and top - high < y < top + height + high):
            continue
        part = np.s_[max(0, int(y - high)) : int(y + high), max(0, int(x - wide)) : int(x + wide)]
        matters = draft.blank()
        if truth.ink is not None and truth.at is not None:
            stamp(matters, truth.ink, truth.at)
        else:
            fill(matters, oval((x, y), 0.3 * cell, 0.27 * cell, 6))
        share = float((matters[part] / 255 * (mask[part] > 130)).sum() / (matters[part].sum() / 255 + 1))
        harmless, hides = OF_NUMBER if truth.ink is not None else OF_MIDDLE
        seen = changed is None or (changed[part].max(axis=2)[matters[part] == 0] > VISIBLE).mean() > 0.015
        truth.lost = max(truth.lost, share)
        if share > hides and (seen or (truth.ink is not None and share < 0.8)):
            truth.covered = True
        elif (share > harmless or mask[part].mean() > 60) and not truth.covered:
            truth.covered = None


def _shape(draft: Draft, mask: Pixels, outline: Points, colour: Colour, rim: Colour | None = None) -> None:
    random = draft.random
    fill(mask, outline)
    if random.random() < 0.3:
        shadow = cv2.blur(np.roll(mask, (2, 1), (0, 1)), (7, 7))
        paint(draft.pixels, shadow, BLACK, random.uniform(0.2, 0.5))
    paint(draft.pixels, mask, colour)
    if rim:
        stroke(draft.pixels, outline, random.choice([1, 1, 2, 3]), rim, closed=True)


def _button(draft: Draft, mask: Pixels, at: Points) -> None:
    random = draft.random
    radius, colour = draft.design.cell * random.uniform(0.45, 0.95), shade(random, 20, 230, random.choice([10, 120]))
    _shape(draft, mask, oval(at, radius, squareness=random.choice([2, 2, 2, 5])), colour)
    sign = printed(draft.design.face, random.choice("++++?i=x<>!4"), radius * random.uniform(0.7, 1.3), radius * 1.3)
    stamp(draft.pixels, sign, at, WHITE if lightness(colour) < 170 else BLACK)


def _coin(draft: Draft, mask: Pixels, at: Points) -> None:
    random = draft.random
    metal = random.choice([(180, 120, 60), (200, 170, 80), (170, 170, 175), shade(random, 70, 200, 60)])
    radius, colour = draft.design.cell * random.uniform(0.38, 1), mix(metal, BLACK, random.uniform(0, 0.3))
    _shape(draft, mask, oval(at, radius), colour, random.choice([None, mix(colour, BLACK, 0.4)]))
    if random.random() < 0.4:
        value = printed(draft.design.face, random.choice(["1", "2", "5", "10", "50"]), radius, radius * 1.3)
        stamp(draft.pixels, value, at, mix(colour, BLACK, 0.3))


def _cursor(draft: Draft, mask: Pixels, at: Points) -> None:
    random = draft.random
    size, (body, rim) = draft.design.cell * random.uniform(0.35, 1.1), random.choice([(WHITE, BLACK), (BLACK, WHITE)])
    outline = (random.choice([ARROW, ARROW, HAND]) - (random.uniform(0, 0.3), random.uniform(0.1, 0.6))) * size + at
    fill(mask, outline)
    stroke(mask, outline, 1, closed=True)
    paint(draft.pixels, mask, body)
    stroke(draft.pixels, outline, random.choice([1, 1, 2.5]), rim, closed=True)


def _soft(draft: Draft, mask: Pixels, at: Points, size: float, softness: float) -> None:
    random = draft.random
    blob = rotated(oval((0, 0), size, size * random.uniform(1, 1.8)), random.choice([0, random.uniform(0, 7)]))
    fill(mask, blob + at)
    cv2.GaussianBlur(mask, (0, 0), 0.4 + softness * size, mask)


def _glint(draft: Draft, mask: Pixels, at: Points) -> None:
    random = draft.random
    _soft(draft, mask, at, draft.design.cell * random.triangular(0.1, 0.6, 0.15), random.uniform(0.03, 0.4))
    cv2.convertScaleAbs(mask, mask, random.uniform(1, 1.4))
    paint(draft.pixels, mask, WHITE)


def _smudge(draft: Draft, mask: Pixels, at: Points) -> None:
    random, design = draft.random, draft.design
    _soft(draft, mask, at, design.cell * random.uniform(0.17, 0.48), random.uniform(0.05, 0.35))
    if random.random() < 0.4:  # The ink itself is smeared.
        paint(draft.pixels, cv2.convertScaleAbs(mask, None, 1.5), cv2.blur(draft.pixels, (design.cell // 2 | 1,) * 2))
    else:
        colour = random.choice([mix(design.ground, design.ink, random.uniform(0.2, 0.8)), shade(random, 50, 190, 50)])
        paint(draft.pixels, cv2.convertScaleAbs(mask, None, 1.3), colour)


def _tooltip(draft: Draft, mask: Pixels, at: Points) -> None:
    random, cell = draft.random, draft.design.cell
    wide, high = cell * random.uniform(0.5, 1.6), cell * random.uniform(0.22, 0.55)
    at = at + np.array([random.uniform(-0.7, 0.7) * wide, 0])
    colour = random.choice([(255, 255, 215), WHITE, shade(random, 20, 80), shade(random, 0, 255, 60)])
    _shape(draft, mask, oval(at, wide, high, 30), colour, random.choice([None, shade(random, 0, 150)]))
    words = "".join(random.choices(LETTERS + "  123", k=max(2, int(2.2 * wide / high)))).strip() or "a"
    stamp(
        draft.pixels,
        printed(draft.design.face, words, high * 0.9, wide * 1.8),
        at,
        WHITE if sum(colour) < 380 else BLACK,
    )


def _sticker(draft: Draft, mask: Pixels, at: Points) -> None:
    random, corners = draft.random, draft.random.choice([3, 4, 4, 4, 4, 6, 10, 10])
    radii = draft.design.cell * random.uniform(0.35, 1) * np.resize([1, 0.5 if corners == 10 else 1], corners)
    angles = np.arange(corners) * 2 * math.pi / corners + random.uniform(0, 7)
    colour = random.choice([shade(random, 170, 255, 70), shade(random, 40, 220, 110), WHITE])
    _shape(draft, mask, np.column_stack([np.cos(angles), np.sin(angles)]) * radii[:, None] + at, colour)


def _thumb(draft: Draft, mask: Pixels, at: Points) -> None:
    """Draws a thumb or, if it is thin, a pen."""
    random, cell = draft.random, draft.design.cell
    thick, long = (
        cell * random.choice([random.uniform(0.12, 0.3), random.uniform(0.4, 1.1)]),
        cell * random.uniform(1, 2.5),
    )
    skin = mix((90, 55, 40), (240, 195, 170), random.random()) if thick > 0.35 * cell else shade(random, 0, 220, 90)
    outline = oval((long - 0.2 * cell, 0), long, thick, 3)
    _shape(draft, mask, rotated(outline, random.uniform(0, 7)) + at, skin)


def _blot(draft: Draft, mask: Pixels, at: Points) -> None:
    """Draws spilt ink, a crumb or a leaf."""
    random = draft.random
    size = draft.design.cell * random.uniform(0.2, 0.75)
    outline = oval((0, 0), size)[::4] * np.array([random.uniform(0.45, 1.2) for _ in range(8)])[:, None]
    fill(mask, curve([*outline, outline[0]]) + at)
    paint(draft.pixels, mask, shade(random, 30, 210, 90), (0.95 + 0.04 * noise(random, mask.shape, 3)).clip(0, 1))


def pasted(materials: Materials) -> Cover:
    """Returns a cover that is a scrap of another page with a number on it. However legible, that is not a clue."""

    def scrap(draft: Draft, mask: Pixels, at: Points) -> None:
        random, own, other = draft.random, draft.design, random_design(draft.random, materials)
        colour = random.choice([other.ground, other.page, shade(random, 0, 255, 130), shade(random, 40, 200, 160)])
        if max(abs(a - b) for a, b in zip(colour, own.ground, strict=True)) < 3 * VISIBLE:
            colour = unlike(random, own.ground, 3 * VISIBLE, 80)
        radius = own.cell * random.uniform(0.24, 0.5)
        outline = oval((0, 0), radius, radius * random.uniform(0.9, 1.15), random.choice([2, 3, 6, 30]))
        _shape(draft, mask, rotated(outline, random.gauss(0, 0.2)) + at, colour)
        text, face = str(random.randint(1, random.choice([9, 9, 19]))), random.choice([own.face, other.face])
        ink = random.choice([WHITE if lightness(colour) < 150 else BLACK, unlike(random, colour, 80, 40)])
        stamp(draft.pixels, printed(face, text, radius * random.uniform(0.8, 1.4), 1.6 * radius), at, ink)

    return scrap


def _scrap(draft: Draft, mask: Pixels, at: Points) -> None:
    """Draws a thing of any shape and surface, such as a wrapper, a petal or a torn corner."""
    random = draft.random
    size, corners = draft.design.cell * random.uniform(0.2, 0.8), random.randint(3, 9)
    angles = np.sort([random.uniform(0, 2 * math.pi) for _ in range(corners)])
    outline = np.column_stack([np.cos(angles), random.uniform(0.3, 1) * np.sin(angles)]) * size
    fill(mask, rotated(outline - outline.mean(axis=0), random.uniform(0, 7)) + at)
    paint(draft.pixels, mask, random.choice([texture(random, mask.shape), np.roll(255 - draft.pixels, 9, (0, 1))]))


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
    "scrap": _scrap,
}


def bar(draft: Draft, materials: Materials, side: int, depth: float) -> None:
    """Draws a toolbar, a window or another sheet over one side, so many cells deep. Below 0, it spares the grid."""
    random, design = draft.random, draft.design
    turned, slant = draft.lattice.turned(side), random.gauss(0, 0.3) * (design.medium != "screen")
    start, end = turned.at(depth - slant, 0), turned.at(depth + slant, turned.cols)
    along = (end - start) / np.linalg.norm(end - start) * 2000
    outward = np.array([along[1], -along[0]])
    edge = np.array([start - along, end + along])
    fill(draft.hidden, [*edge, *(edge[::-1] + outward)])
    colour = random.choice(
        [design.page, mix(design.page, design.ink, 0.05), shade(random, 0, 255), shade(random, 30, 240, 90)]
    )
    if random.random() < 0.25:
        paint(draft.pixels, cv2.blur(draft.hidden, (9, 9)), BLACK, random.uniform(0.1, 0.6))
    paint(draft.pixels, draft.hidden, texture(random, draft.hidden.shape) if random.random() < 0.1 else colour)
    if random.random() < 0.4:
        words = text_block(random, materials, draft.hidden.shape, design.cell * random.uniform(0.2, 0.5))
        inside = cv2.erode(draft.hidden, np.ones((random.randint(5, 40),) * 2, np.uint8))
        paint(draft.pixels, words & inside, BLACK if lightness(colour) > 120 else WHITE)
    if random.random() < 0.2:
        stroke(draft.pixels, edge, 1, mix(colour, shade(random, 0, 160), 0.5))
