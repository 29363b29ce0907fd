"""Strips along a grid's lines, some cut short by a bar or the picture's edge, and whether each shows the border."""

from collections.abc import Iterator
from random import Random

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.detect.network import STRIP_CELL, strip_channels
from vision.detect.view import Pyramid
from vision.lattice import Lattice
from vision.training.examples.visibility import in_view
from vision.training.pages.canvas import noise
from vision.training.pages.scene import Scene

CLEAR = 0.04  # in cells: so much ground beyond a line shows that nothing goes on from it


def examples(scene: Scene, random: Random) -> Iterator[tuple[Pixels, Floats]]:
    """A label holds whether it is the border, half the line's width, and whether it is a frame and by hand."""
    pyramid, look = Pyramid(scene.pixels), scene.look
    width = max(look.frame, look.line_width, look.pen_width * (look.medium == "drawn")) / 2
    for side in random.sample(range(4), 3):
        turned = scene.lattice.turned(side)
        along = np.arange(turned.cols) + 0.5
        seen = [all(in_view(scene, turned.at(line + 0.1, along))) for line in range(turned.rows - 1)]
        if not any(seen):
            continue
        first = seen.index(True)
        line = first if random.random() < 0.5 or first else random.randrange(len(seen))
        if line == 0 and not in_view(scene, turned.at(-width - CLEAR, along)).all():
            continue
        slip = np.random.default_rng(random.getrandbits(32)).normal(0, 0.02, (2, 2, 2)) * turned.pitch
        rows = turned.points[line : line + 2]
        strip = pyramid.strip(Lattice(rows + cv2.resize(slip, rows.shape[1::-1])))
        yield (
            np.array(strip, np.uint8),
            np.array([line == 0, width, look.frame > 0, look.medium == "drawn"], np.float32),
        )


def batch(strips: Pixels, labels: Floats, random: Random) -> tuple[Floats, Floats]:
    """Covered, mirrored and inverted afresh."""
    inputs, borders = [], []
    for (grey, absent), (border, width, framed, by_hand) in zip(strips, labels.tolist(), strict=True):
        if random.random() < (0.45 if border else 0.93):
            near = random.uniform(0, random.choice([0.05, 0.15, 0.3, 0.6]))
            edge, lost = random.random() < 0.35, random.random() < (0.1 if border else 0.2)
            beyond = -width - 0.03 - near / 2 if lost else near + border * (width + CLEAR * (not (edge and framed)))
            # A cover in the page's own colour shows only by the stubs that it leaves, and a hand leaves such too.
            may_blend = (border and not lost and near > 0.08) or (not by_hand and (framed or (near > 0.1 and not lost)))
            grey, absent = _covered(grey, absent, beyond, edge, may_blend, random)
            # A thin line that a bar all but touches could be any line.
            border = border and not lost and (edge or framed or near > 0.08)
        if random.random() < 0.25:  # a close crop of the two other sides says nothing of this one
            margin = random.randint(12, 24)
            absent = np.pad(absent[:, margin:-margin], [(0, 0), (margin, margin)], constant_values=1)
            grey = np.pad(grey[:, margin:-margin], [(0, 0), (margin, margin)], mode="edge")
        # Where no line shows, the lattice can only guess its place.
        rows = (np.arange(len(grey)) + round(random.triangular(-4, 4))).clip(0, len(grey) - 1)
        grey, absent = grey[rows], absent[rows]
        step, grey = random.choice([1, -1]), 255 - grey if random.random() < 0.2 else grey
        inputs.append(strip_channels(np.ascontiguousarray(grey[:, ::step]), absent[:, ::step] > 0))
        borders.append([border])
    return np.array(inputs), np.array(borders, np.float32)


def _covered(
    grey: Pixels, absent: Pixels, beyond: float, edge: bool, may_blend: bool, random: Random
) -> tuple[Pixels, Pixels]:
    """From so many cells beyond the line outwards, with a bar or by the picture's edge."""
    height, width = grey.shape
    at = height / 2 - beyond * STRIP_CELL - random.choice([0, 0, 2]) * np.linspace(0, random.random(), width)
    depth = (at - np.arange(height)[:, None] - 0.5).astype(np.float32)  # in pixels, under the cover
    if edge:
        last = grey[np.ceil(at).astype(int).clip(0, height - 1), np.arange(width)]
        return np.where(depth > 0, last, grey), absent | (depth > 0)
    ground = float(np.median(grey[8:, [2, -3]]))
    tone = random.choice([random.uniform(0, 255), ground + random.choice([-1, 1]) * random.uniform(6, 40), ground])
    tone = tone if may_blend or abs(tone - ground) > 12 else (ground + random.uniform(20, 236)) % 256
    softness = random.uniform(0.8, 2.5)
    cover = (
        tone
        + noise(random, grey.shape, random.choice([1, 4])) * random.choice([0, 0, 2, 15])
        + (depth < 2) * random.choice([0, 0, 0, -50])
    )
    shaded = grey * (1 - random.choice([0, 0, 0, 0.3]) * np.exp(np.minimum(depth, 0) / 3))
    share = (depth / softness + 0.5).clip(0, 1)
    return (shaded * (1 - share) + cover * share).clip(0, 255).astype(np.uint8), absent
