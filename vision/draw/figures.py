"""Outlines, as (row, col) in cells from the middle of a cell. A lattice then lays them on the page."""

from functools import cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vision.arrays import Points

Figure = tuple[Points, ...]  # an outline inside another is a hole

ARC_STEPS = 9  # straight pieces to a quarter circle: no corner shows even in a 300-pixel cell
GLYPH_PIXELS = 160


def box(height: float, width: float, radius: float) -> Figure:
    """A rectangle with round corners."""
    angles = np.linspace(0, np.pi / 2, ARC_STEPS + 1) + np.arange(4)[:, None] * np.pi / 2
    centres = np.array([[1, 1], [1, -1], [-1, -1], [-1, 1]]) * (height / 2 - radius, width / 2 - radius)
    return ((centres[:, None] + radius * np.dstack([np.sin(angles), np.cos(angles)])).reshape(-1, 2),)


def disc(radius: float) -> Figure:
    return box(2 * radius, 2 * radius, radius)


def ring(radius: float, line: float) -> Figure:
    return disc(radius) + disc(radius - line)


def frame(side: float, line: float) -> Figure:
    return box(side, side, 1.5 * line) + box(side - 2 * line, side - 2 * line, line / 2)


def brackets(side: float, line: float) -> Figure:
    """The four corners of a frame."""
    out, end = side / 2, side / 6
    corner = np.array([[out, out], [out, end], [out - line, end], [out - line] * 2, [end, out - line], [end, out]])
    return tuple(corner * (down, across) for down in (1, -1) for across in (1, -1))


def cross(reach: float, line: float) -> Figure:
    half = line / 2
    arm = np.array([[half, half], [reach, half], [reach, -half]])
    return (np.concatenate([turned((arm,), 45 - 90 * quarter)[0] for quarter in range(4)]),)


def arrowhead(size: float) -> Figure:
    """It points up."""
    return (np.array([[-0.5, 0], [0.5, 0.6], [0.2, 0], [0.5, -0.6]]) * size,)


def turned(figure: Figure, degrees: float) -> Figure:
    """Anticlockwise."""
    sin, cos = np.sin(np.radians(degrees)), np.cos(np.radians(degrees))
    return tuple(outline @ np.array([[cos, sin], [-sin, cos]]) for outline in figure)


@cache
def lettering(text: str, height: float) -> Figure:
    """Text as outlines, so that it bends with the page and needs no font in a PDF."""
    sheet = Image.new("L", (GLYPH_PIXELS * (len(text) + 1), 2 * GLYPH_PIXELS))
    font = ImageFont.load_default(GLYPH_PIXELS)
    ImageDraw.Draw(sheet).text((20, 20), text, fill=255, font=font, stroke_width=GLYPH_PIXELS // 40)
    contours, _ = cv2.findContours((np.asarray(sheet) > 127).astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    outlines = [cv2.approxPolyDP(contour, 0.8, True).reshape(-1, 2)[:, ::-1] for contour in contours]
    low, high = np.concatenate(outlines).min(axis=0), np.concatenate(outlines).max(axis=0)
    return tuple((outline - (low + high) / 2) * height / (high - low)[0] for outline in outlines if len(outline) > 2)
