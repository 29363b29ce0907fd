"""Cuts a page into crops at several scales, with the maps that the centre network should give for each."""

import math
from collections.abc import Iterator
from random import Random

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.detect.network import PITCHES, STRIDE, contrasts, marked_size
from vision.detect.view import Pyramid
from vision.lattice import Lattice
from vision.training.examples.visibility import in_view
from vision.training.pages.camera import jpeg
from vision.training.pages.canvas import fill, noise, stroke
from vision.training.pages.scene import Scene

SIDE = 120
IGNORED = 255  # The labels of a map run from 0 to SURE. This value leaves a point out of the loss.
SURE = 250
# Cells outside this range of pixels must not be marked. Between it and PITCHES, either answer is right.
NOT_MARKED = (6.5, 33.0)
SPREAD = 0.15  # This is the standard deviation of a centre's blob, in cells.


def examples(scene: Scene, random: Random) -> Iterator[tuple[Pixels, Pixels]]:
    pyramid = Pyramid(scene.pixels)
    oblong = max(scene.lattice.cell_size) > 2 * min(scene.lattice.cell_size)  # These are rare, and the hardest.
    for low, high in (*[PITCHES] * (4 if oblong else 2), (3.0, PITCHES[0]), (PITCHES[1], 130)):
        scale = math.exp(random.uniform(math.log(low), math.log(high))) / marked_size(*sorted(scene.lattice.cell_size))
        level, reduced = pyramid.for_pitch(1 / scale, 1)
        how = cv2.INTER_AREA if scale < reduced else cv2.INTER_LINEAR
        small = cv2.resize(level, None, fx=scale / reduced, fy=scale / reduced, interpolation=how)
        offset = np.array([round(random.uniform(-4, side - SIDE + 4)) for side in small.shape[::-1]])
        shift = np.column_stack([np.eye(2), -offset])
        edge = (
            random.choice([cv2.BORDER_REPLICATE, cv2.BORDER_CONSTANT])
            if min(small.shape) < SIDE
            else cv2.BORDER_REPLICATE
        )
        crop = cv2.warpAffine(small, shift, (SIDE, SIDE), borderMode=edge, borderValue=(random.randint(0, 255),))
        yield crop, _maps(scene, scale, offset)


def _maps(scene: Scene, scale: float, offset: Floats) -> Pixels:
    def on_map(lattice: Lattice) -> Lattice:
        return Lattice(lattice.scaled(scale).points - offset).scaled(1 / STRIDE)

    side, design, lattice = SIDE // STRIDE, scene.design, on_map(scene.lattice)
    pitch, (centres, border, finer) = (
        marked_size(*sorted(lattice.cell_size)) * STRIDE,
        (maps := np.zeros((3, side, side), np.uint8)),
    )
    places = (np.dstack(np.meshgrid(np.arange(side), np.arange(side))) + 0.5) * STRIDE
    seen, own = in_view(scene, (places + offset) / scale - 0.5), _area(lattice, side)
    marked, unmarked = PITCHES[0] <= pitch <= PITCHES[1], not NOT_MARKED[0] < pitch < NOT_MARKED[1]
    unlined = design.ruling == "none" and design.paper == "plain"
    if (
        design.paper in ("squared", "dotted") or design.furniture != "nothing"
    ):  # Only a closer look can tell bare paper from a sparse puzzle.
        maps[::2, ~own] = IGNORED
    for other in scene.others:
        maps[:, cv2.dilate(_area(on_map(other), side).astype(np.uint8), np.ones((3, 3), np.uint8)) > 0] = IGNORED
    finer[own & seen] = SURE if pitch < 11.5 else IGNORED if pitch < 17 or design.squares > 1 else 0
    outline = np.zeros_like(border)
    stroke(outline, _outline(lattice), 1, SURE, closed=True)
    border[(outline > 0) & seen] = outline[(outline > 0) & seen] if marked else IGNORED
    if marked and not unlined:
        centres[own & seen] = SURE * _blobs(lattice, np.argwhere(own & seen)[:, ::-1])
    elif not unmarked:
        centres[own] = IGNORED
    return maps


def _blobs(lattice: Lattice, points: Floats) -> Floats:
    """Returns the target at each point: a Gaussian around the nearest cell centre, a little longer in oblong cells."""
    middles = lattice.at(np.arange(lattice.rows)[:, None] + 0.5, np.arange(lattice.cols) + 0.5).reshape(-1, 2)
    steps = np.array([np.diff(lattice.points, axis=axis).mean(axis=(0, 1)) for axis in (1, 0)])
    lengths = np.linalg.norm(steps, axis=1)
    to_spreads = np.linalg.inv(steps) * np.sqrt(lengths / lengths.min()) / SPREAD
    (x, y), (middle_x, middle_y) = ((at @ to_spreads).T.astype(np.float32) for at in (points, middles))
    return np.asarray(np.exp(-((x - middle_x[:, None]) ** 2 + (y - middle_y[:, None]) ** 2).min(axis=0) / 2))


def _outline(lattice: Lattice) -> Floats:
    return np.vstack([np.rot90(lattice.points, side)[0] for side in range(4)])


def _area(lattice: Lattice, side: int) -> Floats:
    mask = np.zeros((side, side), np.uint8)
    fill(mask, _outline(lattice))
    return mask > 100


def _compressed(crop: Pixels, random: Random, gridless: bool) -> Pixels:
    """Adds grain and JPEG blocks, which a picture shows at its full size and which must not pass for a grid."""
    if random.random() < (0.4 if gridless else 0.75):
        return crop
    grain = noise(random, crop.shape, random.choice([1, 1, 2])) * random.uniform(0, 9 if gridless else 3)
    return jpeg(cv2.add(crop, grain, dtype=cv2.CV_8U), random)


def batch(crops: Pixels, maps: Pixels, random: Random) -> tuple[Floats, Floats]:
    """Augmentation: turns, mirrors and inverts each crop. An ignored label becomes NaN."""
    inputs, labels = [], []
    for crop, label in zip(crops, maps, strict=True):
        turn, step, sign = random.randrange(4), random.choice([1, -1]), random.choice([1, 1, 1, -1])
        varied = _compressed(np.ascontiguousarray(np.rot90(crop, turn)[::step]), random, not label[::2].any())
        inputs.append(sign * contrasts(varied))
        labels.append(np.rot90(label, turn, (1, 2))[:, ::step])
    stacked = np.array(labels)
    return np.array(inputs), np.where(stacked == IGNORED, np.nan, stacked / SURE).astype(np.float32)
