"""Draws what lies across a page and hides nothing: highlighter, watermarks, streaks, stripes, folds and newsprint."""

import math
from collections.abc import Callable

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.training.pages.canvas import Colour, block, flat, noise, paint, rotated, shade, stamp, stroke
from vision.training.pages.clutter import LETTERS
from vision.training.pages.draft import Draft, printed

HIGHLIGHTERS = ((255, 240, 60), (255, 130, 190), (120, 240, 110), (255, 175, 70), (120, 210, 255))


def blemish(draft: Draft) -> None:
    paper = draft.design.medium != "screen"
    for draw, on_paper, on_screen in BLEMISHES:
        if draft.random.random() < (on_paper if paper else on_screen):
            draw(draft)


def _dye(draft: Draft, mask: Pixels, colour: Colour, opacity: float) -> None:
    """Paints with an ink that lets the print show through."""
    paint(draft.pixels, mask, cv2.multiply(draft.pixels, flat(mask.shape, colour), scale=1 / 255), opacity)


def _relit(draft: Draft, gain: Floats) -> None:
    draft.pixels[:] = cv2.multiply(draft.pixels, cv2.merge([gain.astype(np.float32)] * 3), dtype=cv2.CV_8U)


def _highlighter(draft: Draft) -> None:
    random, mask = draft.random, draft.blank()
    width, opacity = draft.design.cell * random.uniform(0.3, 0.8), random.uniform(0.4, 1)
    colour = random.choice([*HIGHLIGHTERS, shade(random, 130, 220, 130)])
    for _ in range(random.randint(1, 5)):
        turned = draft.lattice.turned(random.randrange(4))
        row, start = random.randrange(turned.rows) + random.gauss(0.5, 0.08), random.uniform(-0.5, turned.cols - 2)
        stroke(mask, turned.at([row, row + random.gauss(0, 0.1)], [start, start + random.uniform(2, 6)]), width)
        _dye(draft, cv2.blur(mask, (3, 3)), colour, opacity)  # Each stroke is dyed alone, so that crossings are darker.
        mask[:] = 0


def _watermark(draft: Draft) -> None:
    random, design, mask = draft.random, draft.design, draft.blank()
    words = "".join(random.choices(LETTERS + " ", k=random.randint(5, 14))).strip() + "e"
    words, height = random.choice([words, words.upper()]), design.cell * random.uniform(0.5, 1.8)
    middle = draft.lattice.corners.mean(axis=0) + [random.gauss(0, design.cell) for _ in "xy"]
    stamp(mask, printed(design.face, words, height, len(mask.T), bold=random.random() < 0.5), middle)
    turn = cv2.getRotationMatrix2D(middle.tolist(), random.choice([0, 30, 45, random.uniform(-60, 60)]), 1)
    colour = random.choice([shade(random, 90, 150), shade(random, 90, 190, 140)])
    paint(draft.pixels, cv2.warpAffine(mask, turn, mask.shape[::-1]), colour, random.uniform(0.15, 0.55))


def _streaks(draft: Draft) -> None:
    """Draws the streaks of dirt on a scanner's glass, or of a printer's worn drum."""
    random, mask = draft.random, draft.blank()
    upright, (height, width) = random.random() < 0.7, mask.shape
    for _ in range(random.randint(1, 5)):
        at, thick = random.uniform(0, width if upright else height), random.choice([1, 2, 2, 3, 4])
        box: tuple[float, float, float, float] = (at, 0, at + thick, height) if upright else (0, at, width, at + thick)
        block(mask, *box, random.randint(70, 255))
    paint(draft.pixels, mask, random.choice([shade(random, 0, 90), shade(random, 0, 90), draft.design.page]), 0.9)


def _dropouts(draft: Draft) -> None:
    """A printer with a blocked nozzle leaves thin stripes of bare paper, mostly at even steps."""
    random, cell = draft.random, draft.design.cell
    mask, step = draft.blank(), cell * random.uniform(0.45, 2.6)
    lines, thick = mask if random.random() < 0.75 else mask.T, max(1, round(cell * random.uniform(0.02, 0.085)))
    for at in np.arange(random.uniform(0, step), len(lines), step):
        lines[max(0, round(at + random.choice([0, 0, random.gauss(0, step / 5)]))) :][:thick] = 255
    paint(draft.pixels, mask, random.choice([draft.design.ground, (255, 255, 255)]), random.choice([1, 1, 0.8]))


def _stripes(draft: Draft) -> None:
    """Draws a hatched or halftone background."""
    random, (height, width) = draft.random, draft.pen.shape
    across, down = rotated((2 * math.pi / random.uniform(3, 12), 0), random.randrange(4) * math.pi / 4)
    waves = np.sin(np.arange(width, dtype=np.float32) * across + np.arange(height, dtype=np.float32)[:, None] * down)
    mask = cv2.convertScaleAbs((waves - random.uniform(0, 0.6)).clip(0), None, 500)
    paint(draft.pixels, mask, draft.design.ink, random.uniform(0.06, 0.3))


def _folds(draft: Draft) -> None:
    """Draws creases whose two sides catch the light differently. The camera later bends the page along them."""
    random, lattice, (height, width) = draft.random, draft.lattice, draft.pen.shape
    gain, turn = np.ones((height, width), np.float32), random.randrange(2)
    for quarter in range(turn, turn + random.choice([1, 2, 2])):
        at = lattice.at(random.uniform(0, lattice.rows), random.uniform(0, lattice.cols))
        normal = rotated((1, 0), quarter * math.pi / 2 + random.gauss(0, random.choice([0.02, 0.3])))
        away = ((np.arange(width) - at[0]) * normal[0] + (np.arange(height)[:, None] - at[1]) * normal[1]).astype("f")
        away *= random.choice([-1, 1])
        gain *= 1 - random.uniform(0, 0.25) * (away > 0) * np.exp(-abs(away) / (lattice.pitch * random.uniform(0.5, 9)))
        gain *= 1 - random.uniform(-0.12, 0.45) * np.exp(-abs(away) / random.uniform(0.6, 2.5))
        draft.folds.append((at, normal))
    _relit(draft, gain)


def _creases(draft: Draft) -> None:
    """Shades the page as if it had been crumpled."""
    random, cell = draft.random, draft.design.cell
    ridges = np.abs(noise(random, draft.pen.shape, cell * random.uniform(0.6, 3), cell * random.uniform(0.6, 3)))
    slope = cv2.Sobel(ridges, cv2.CV_32F, *random.choice([(1, 0), (0, 1)]))
    _relit(draft, 0.95 + slope * (random.uniform(0.02, 0.07) / (slope.std() + 1e-6)))


def _stain(draft: Draft) -> None:
    """Draws the ring that a cup leaves."""
    random, mask, lattice = draft.random, draft.blank(), draft.lattice
    middle = lattice.at(random.uniform(0, lattice.rows), random.uniform(0, lattice.cols)).astype(int).tolist()
    cv2.circle(mask, middle, round(lattice.pitch * random.uniform(1, 4)), 255, random.choice([-1, 3, 6, 10]))
    _dye(draft, cv2.blur(mask, (5, 5)), (200, 160, 110), random.uniform(0.2, 0.6))


def newsprint(draft: Draft) -> None:
    """Spreads the ink and adds paper fibres. This comes before the pen, whose strokes stay sharp."""
    random = draft.random
    cv2.GaussianBlur(
        draft.pixels, (0, 0), random.uniform(0.4, 0.035 + 0.1 * draft.design.text * draft.design.cell), draft.pixels
    )
    fibres = noise(random, draft.pen.shape, random.choice([1, 2, 4]), random.choice([1, 2, 4]))
    _relit(draft, 0.95 + random.uniform(0.005, 0.04) * fibres)


# Each blemish is listed with its probability on paper and on a screen.
BLEMISHES: tuple[tuple[Callable[[Draft], None], float, float], ...] = (
    (_highlighter, 0.12, 0.12),
    (_watermark, 0.08, 0.16),
    (_streaks, 0.11, 0.11),
    (_dropouts, 0.07, 0.07),
    (_stripes, 0.03, 0.06),
    (_folds, 0.16, 0.07),
    (_creases, 0.08, 0.0),
    (_stain, 0.03, 0.0),
)
