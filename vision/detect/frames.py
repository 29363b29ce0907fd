"""Sizes the grid within a frame: by a comb over its lines, or by where its numbers sit when it has no lines."""

import cv2
import numpy as np

from vision.arrays import Floats, Pixels, Points
from vision.detect import quads
from vision.detect.evidence import LONGEST, Frame, Pyramid
from vision.detect.lines import BLACK_LEVEL
from vision.lattice import Lattice

SIDE = 600  # pixels to the longer side of the straightened frame
MESH = 10  # pixels between the points at which its bend is worked out
RIM = 0.02  # of that side: the frame's own ink
NARROWEST = 12  # pixels to a cell there; a grid with more cells has enough of them to be found by its cells
BANDS = 3  # each is combed alone, so that a bent line still meets its tooth
SLACK = 0.17  # in cells: how far a line may lie from its tooth
FAINTEST_COMB = 0.01  # low, because the lattice that it suggests is then fitted and judged like any other
FEWEST_NUMBERS = 3
HEIGHTS = (0.28, 0.8)  # of a number, in cells; under a factor of three, so a third of the pitch cannot also fit
DIGIT_GAP = 0.55  # in heights: more than between a narrow 1 and the next digit, less than between two numbers
OFF_CENTRE = 0.11  # in cells; well under the quarter that numbers placed at random would have
OBLONG = 1.12  # a print without lines has square cells


def spanned(frame: Frame, rows: int, cols: int) -> Lattice:
    """Equal cells between the frame's sides, bent as those sides are."""
    to_unit = quads.to_unit_square(frame.corners)
    x, y = _evenly_along(cv2.perspectiveTransform(frame.outline[None], to_unit)[0]).T
    nearest = np.argmin([y, 1 - x, 1 - y, x], axis=0)
    across, down = np.meshgrid(np.linspace(0, 1, cols + 1), np.linspace(0, 1, rows + 1))

    def bulge(side: int, along: Floats, off: Floats, at: Floats) -> Floats:
        """A cubic that is 0 at both corners."""
        t = along[nearest == side]
        a, b = np.linalg.lstsq(np.column_stack([t * (1 - t), t * t * (1 - t)]), off[nearest == side], rcond=None)[0]
        return np.asarray(at * (1 - at) * (a + b * at))

    bent_x = across + (1 - across) * bulge(3, y, x, down) + across * bulge(1, y, x - 1, down)
    bent_y = down + (1 - down) * bulge(0, x, y, across) + down * bulge(2, x, y - 1, across)
    return Lattice(cv2.perspectiveTransform(np.dstack([bent_x, bent_y]), np.linalg.inv(to_unit)))


def _evenly_along(outline: Points) -> Points:
    """An outline has points only where it turns, which would leave a straight side with none."""
    loop = np.vstack([outline, outline[:1]])
    way = np.concatenate([[0], np.linalg.norm(np.diff(loop, axis=0), axis=1).cumsum()])
    return np.column_stack([np.interp(np.linspace(0, way[-1], 200), way, axis) for axis in loop.T])


def flatten(pyramid: Pyramid, frame: Frame, polarity: int) -> Pixels | None:
    """What the frame holds, from straight above and as dark ink. None for a mere strip."""
    width, height = np.linalg.norm(frame.corners[[1, 3]] - frame.corners[0], axis=1)
    if min(width, height) < max(width, height) / 6:
        return None
    grey, scale = pyramid.for_pitch(max(width, height), SIDE * 0.7)
    rows, cols = (round(side / max(width, height) * SIDE / MESH) for side in (height, width))
    straight = spanned(frame, rows, cols).scaled(scale).straighten(grey, MESH)
    return straight if polarity > 0 else 255 - straight


def size_from_lines(straight: Pixels) -> tuple[int, int] | None:
    light = np.log(straight + np.float32(BLACK_LEVEL))
    rows = _teeth(light)
    cols = rows and _teeth(cv2.transpose(light))
    square = rows and cols and abs(np.log(len(straight) / rows * cols / straight.shape[1])) < np.log(LONGEST)
    return (rows, cols) if square else None


def _teeth(light: Floats) -> int:
    """The number of rows whose comb finds a line at every tooth and none between; 0 if there is none."""
    pieces = cv2.resize(light, (BANDS * 5, len(light)), interpolation=cv2.INTER_AREA)
    pieces = cv2.GaussianBlur(pieces, (1, 5), 0)
    edges = np.abs(np.diff(pieces, axis=0, prepend=pieces[:1]))  # so that a shaded cell's edge counts as a line
    bands = np.sqrt(np.sort(edges.reshape(len(light), BANDS, -1), axis=2)[..., 1]).astype(np.float32)
    scores = {}
    for rows in range(3, len(light) // NARROWEST + 1):
        pitch = len(light) / rows
        near = cv2.dilate(bands, np.ones((int(2 * SLACK * pitch) | 1, 1), np.uint8))
        at = near[np.rint(np.arange(1, 2 * rows) * pitch / 2).astype(int)].sum(axis=1) / BANDS
        scores[rows] = float(np.sort(at[1::2])[(rows - 1) // 4] - at[::2].mean())
    best = max(scores.values(), default=0.0)
    # A third of the rows scores as well as all of them, so the finest good comb wins.
    return max(rows for rows, score in scores.items() if score > 0.8 * best) if best > FAINTEST_COMB else 0


def size_from_numbers(straight: Pixels) -> tuple[int, int] | None:
    """The rows and columns that put every number in the middle of a cell, if only one size does."""
    extent, boxes = straight.shape[::-1], _numbers(straight)
    if len(boxes) < FEWEST_NUMBERS:
        return None
    centres, tall = (boxes[:, :2] + boxes[:, 2:] / 2) / extent, np.median(boxes[:, 3])

    def counts(axis: int) -> list[int]:
        possible = range(max(3, int(extent[axis] * HEIGHTS[0] / tall)), int(extent[axis] * HEIGHTS[1] / tall) + 1)
        return [n for n in possible if np.abs(centres[:, axis] * n % 1 - 0.5).max() < OFF_CENTRE + 0.01 * n**0.5]

    sizes = [
        (r, c) for r in counts(1) for c in counts(0) if abs(np.log(extent[0] / c * r / extent[1])) < np.log(OBLONG)
    ]
    return sizes[0] if len(sizes) == 1 else None


def _numbers(straight: Floats) -> Floats:
    """Left, top, width and height of each group of glyphs."""
    ink: Pixels = cv2.threshold(straight, 0, 255, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)[1]
    for stroke in ((1, SIDE // 4), (SIDE // 4, 1)):  # such lines as did print
        lines = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones(stroke, np.uint8))
        ink = cv2.subtract(ink, cv2.dilate(lines, np.ones((3, 3), np.uint8)))
    rim = round(RIM * SIDE / 2)
    ink = np.pad(ink[rim:-rim, rim:-rim], rim)
    glyphs = cv2.connectedComponentsWithStats(ink)[2][1:]
    glyphs = glyphs[glyphs[:, 2:4].min(axis=1) > 2]
    if not len(glyphs):
        return np.empty((0, 4))
    tall = np.median(glyphs[:, 3])
    joined = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, np.ones((1, int(tall * DIGIT_GAP) | 1), np.uint8))
    boxes = cv2.connectedComponentsWithStats(joined)[2][1:, :4]
    return np.asarray(boxes[(boxes[:, 3] > tall * 0.6) & (boxes[:, 2] > 2)], float)
