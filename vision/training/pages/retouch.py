"""Spoils a picture as or after it is taken, with wide glare, filters, wrong proportions and crops."""

from dataclasses import replace
from random import Random

import cv2
import numpy as np
from PIL import Image

from vision.lattice import Lattice
from vision.training.pages.camera import Capture
from vision.training.pages.design import Design
from vision.training.pages.draft import CellTruth, Place

# These are grey levels between ink and paper under glare. Below the first a cell is hidden, and above the second it is
# legible.
WASHED_OUT = (9, 24)


def glare(capture: Capture, cells: dict[Place, CellTruth], random: Random) -> Capture:
    """Adds a lamp's reflection that is several cells wide."""
    lattice, (height, width) = capture.lattice, capture.pixels.shape[:2]
    x, y = lattice.at(random.uniform(0, lattice.rows), random.uniform(0, lattice.cols))
    spread = np.array([random.triangular(0.5, 2.6, 0.9) for _ in "xy"]) * lattice.pitch
    far = ((np.arange(width) - x) / spread[0]) ** 2 + ((np.arange(height)[:, None] - y) / spread[1]) ** 2
    veil = (random.uniform(0.7, 1.8) * np.exp(-((far / 2) ** random.choice([1, 1, 2])))).clip(0, 1).astype(np.float32)
    light = random.uniform(235, 340)
    ink, paper = np.percentile(lattice.straighten(capture.pixels, 16)[..., 1], [1.5, 75])
    for (row, col), truth in cells.items():
        spots = np.rint(lattice.at(row + np.array([0.3, 0.3, 0.7, 0.7]), col + np.array([0.3, 0.7, 0.3, 0.7]))).astype(
            int
        )
        share = veil[spots[:, 1].clip(0, height - 1), spots[:, 0].clip(0, width - 1)].max()
        left = np.ptp(np.minimum(np.array([ink, paper]) * (1 - share) + light * share, 255))
        if share > 0.5 and left < WASHED_OUT[1] and not truth.covered:
            truth.covered, truth.lost = (True, 1.0) if left < WASHED_OUT[0] else (None, 0.0)
    lit = capture.pixels * (1 - veil[..., None]) + light * veil[..., None]
    return replace(capture, pixels=lit.clip(0, 255).astype(np.uint8))


def finished(capture: Capture, design: Design, random: Random) -> Capture:
    grey = cv2.cvtColor(capture.pixels, cv2.COLOR_RGB2GRAY)
    ink, paper = np.percentile(capture.lattice.straighten(grey, 16), [2, 75])
    if design.finish == "overexposed" and paper - ink > 100:
        return replace(capture, pixels=cv2.convertScaleAbs(capture.pixels, None, random.uniform(1, 1.3) * 255 / paper))
    if design.finish == "night":  # A screen's night mode takes away blue and green.
        warmth = random.uniform(0.2, 1)
        return replace(
            capture, pixels=cv2.transform(capture.pixels, np.diag([1, 1 - 0.45 * warmth, 1 - 0.85 * warmth]))
        )
    if design.finish == "dithered":
        few = Image.fromarray(capture.pixels).quantize(palette=_palette(random.choice([4, 5, 6])))
        return replace(capture, pixels=np.asarray(few.convert("RGB")))
    # A scanner app's edge filter leaves fills hollow.
    if design.finish == "edges" and paper - ink > 80 and capture.lattice.pitch > 24:
        window = max(5, round(capture.lattice.pitch * random.uniform(0.2, 0.7))) | 1
        grey = cv2.adaptiveThreshold(
            grey, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY, window, random.uniform(5, 12)
        )
        grey = cv2.GaussianBlur(grey, (0, 0), random.uniform(0.3, 0.8))
    elif design.finish != "grey":
        return capture
    return replace(capture, pixels=cv2.cvtColor(grey, cv2.COLOR_GRAY2RGB))


def _palette(levels: int) -> Image.Image:
    """Returns a palette with so many levels of each of red, green and blue, as a GIF or an e-reader has."""
    image = Image.new("P", (1, 1))
    image.putpalette(np.rint(np.indices((levels,) * 3).T * 255 / (levels - 1)).astype(np.uint8).tobytes())
    return image


def stretched(capture: Capture, random: Random) -> Capture:
    factors = np.array([random.uniform(1.2, 2.8), 1])[:: random.choice([1, -1])]
    pixels, hidden = (
        cv2.resize(image, None, fx=factors[0], fy=factors[1]) for image in (capture.pixels, capture.hidden)
    )
    moved = [Lattice((lattice.points + 0.5) * factors - 0.5) for lattice in (capture.lattice, *capture.others)]
    return Capture(pixels, moved[0], hidden, moved[1:])


def cropped(capture: Capture, design: Design, random: Random) -> Capture:
    """Crops the picture close around the grid, or through it."""
    lattice, rim, chance = capture.lattice, max(design.frame, design.line_width) / 2, random.random()
    close = random.choice([rim, rim + random.uniform(0, 0.1), rim + random.uniform(0, 0.4)])
    margins = np.full(4, close if random.random() < 0.6 else 3.0)  # These are left, top, right and bottom, in cells.
    if chance < 0.25:  # A viewfinder's frame cuts into the outer cells.
        margins = np.array([random.uniform(-0.5, 0.15) for _ in margins])
    # The crop lies on two opposite inner lines.
    elif chance < 0.35 and design.frame and min(lattice.rows, lattice.cols) > 4:
        margins[random.randrange(2) :: 2] = random.uniform(-0.02, 0.04) - 1
    elif margins[0] == 3 or random.random() < 0.2:
        margins[random.randrange(4)] = random.choice([close, random.uniform(-1.2, 0), random.uniform(-0.99, -0.6)])
    points = lattice.points.reshape(-1, 2) + 0.5
    cell = [np.linalg.norm(np.diff(lattice.points, axis=axis), axis=2).mean() for axis in (1, 0)]
    left, top = np.rint(points.min(axis=0) - margins[:2] * cell).clip(0).astype(int)
    right, bottom = np.rint(points.max(axis=0) + margins[2:] * cell).astype(int)
    moved = [Lattice(one.points - (left, top)) for one in (lattice, *capture.others)]
    part = np.s_[top:bottom, left:right]
    return Capture(capture.pixels[part], moved[0], capture.hidden[part], moved[1:])
