"""Cuts strips along opposite sides of a grid, for the side network. Some are cut short by a bar or by the picture's
edge.
"""

from collections.abc import Iterator
from random import Random

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.detect.network import STRIP_CELL, STRIP_MARGIN, strip_channels
from vision.detect.view import Pyramid
from vision.lattice import Lattice
from vision.training.examples.visibility import in_view, visible_shares
from vision.training.pages.canvas import noise
from vision.training.pages.clutter import text_block
from vision.training.pages.design import Materials
from vision.training.pages.scene import Scene

PLAIN = Materials()
CLEAR = 0.04  # With so many cells of background in view beyond a line, it is clear that nothing continues from it.
CELLS = 6  # A strip is so many cells long, so that strips make a batch. The middle of a longer side is left out.


def examples(scene: Scene, random: Random) -> Iterator[tuple[Pixels, Floats]]:
    """Yields strips along two opposite sides of what is in view, and along one inner line.

    A label says whether each side is the border, gives half the width of its line, and says whether the grid has a
    frame and whether it is drawn by hand.
    """
    pyramid, design, shares = Pyramid(scene.pixels), scene.design, visible_shares(scene)
    width = max(design.frame, design.line_width, design.pen_width * (design.medium == "drawn")) / 2
    least = random.uniform(0.5, 0.98) * shares.max()  # The finder may keep a row that is partly hidden.
    rows, cols = (np.flatnonzero(np.quantile(shares, 0.6, axis=axis) >= least) for axis in (1, 0))
    if min(len(rows), len(cols)) < 2:
        return
    lost = rows[0], shares.shape[1] - 1 - cols[-1], len(shares) - 1 - rows[-1], cols[0]
    seen = scene.lattice.resized(*(-int(count) for count in lost))

    def is_border(side: int) -> float:
        turned = seen.turned(side)
        clear, partly = (
            in_view(scene, turned.at(depth, np.arange(turned.cols) + 0.5)) for depth in (-width - CLEAR, width + CLEAR)
        )
        return 0 if lost[side] or not partly.any() else 1 if clear.mean() > 0.7 and partly.all() else np.nan

    for side in (random.choice([0, 2]), random.choice([1, 3])):
        one, opposite = seen.turned(side), seen.turned(side + 2)
        if 2 * one.cols > CELLS:
            inner = Lattice(one.points[random.randrange(1, one.rows) :])
            strips = [_strip(pyramid, line, random) for line in (one, opposite, inner)]
            framed = design.frame > 0 and (design.frame > 1.5 * design.line_width or design.line != design.ink)
            label = is_border(side), is_border((side + 2) % 4), width, framed, design.medium == "drawn"
            yield np.array(strips), np.array(label, np.float32)


def _strip(pyramid: Pyramid, lattice: Lattice, random: Random) -> Pixels:
    slip = np.random.default_rng(random.getrandbits(32)).normal(0, 0.02, (2, 2, 2)) * lattice.pitch
    rows = lattice.points[:2]
    whole = np.array(pyramid.strip(Lattice(rows + cv2.resize(slip, rows.shape[1::-1]))), np.uint8)
    left = random.randint(max(1, CELLS - lattice.cols), min(lattice.cols - 1, CELLS - 2)) + 0.5
    ends = [round(cells * STRIP_CELL) + STRIP_MARGIN for cells in (left, CELLS - left)]
    return np.concatenate([whole[..., : ends[0]], whole[..., -ends[1] :]], axis=-1)


def batch(triples: Pixels, labels: Floats, random: Random) -> tuple[Floats, Floats]:
    """Augmentation: covers, crops, mirrors and inverts each pair of strips."""
    inputs, outputs = [], []
    for (*pair, inner), (*borders, width, framed, by_hand) in zip(triples, labels.tolist(), strict=True):
        page = pair[1][0]
        for side, chance in enumerate((0.65, 0.12)):
            if borders[side] == 1 and random.random() < chance * (0.3 if 0 in borders else 1):
                borders[side] = random.random() < 0.45
                ground = page if random.random() < 0.5 else random.choice(triples)[1, 0]
                pair[side], borders[side] = _cut_short(
                    pair[side] if borders[side] else inner, borders[side], ground, width, framed, by_hand, random
                )
            elif borders[side] == 1 and random.random() < 0.06:  # The finder may stop a row early.
                pair[side], borders[side] = inner, 0
            elif borders[side] == 1 and random.random() < 0.15:
                pair[side] = _with_print(pair[side], _depth(pair[side], width + random.uniform(0.03, 0.3), 0), random)
        if borders == [1, 1] and random.random() < 0.16:  # The picture is cropped tightly on all sides.
            beyond = random.choice(
                [random.uniform(0.3, 1) * width, width + random.uniform(0, random.choice([0.05, 0.3]))]
            )
            if framed and random.random() < 0.55:  # It is cropped on two inner lines, which differ from the frame.
                pair, borders, beyond = [inner, inner[..., ::-1]], [0, 0], random.uniform(-0.03, 0.05)
            pair = [_past_edge(strip, _depth(strip, beyond + random.uniform(0, 0.02), 0)) for strip in pair]
        step, inverted = random.choice([1, -1]), random.random() < 0.2
        margin = random.randint(12, 24) * (random.random() < 0.25)
        strips = [_with_finder_errors(strip[..., ::step], margin, inverted, random) for strip in pair]
        order = random.choice([1, -1])
        inputs.append(strip_channels(*((grey, absent > 0) for grey, absent in strips[::order])))
        outputs.append(borders[::order])
    return np.concatenate(inputs), np.array(outputs, np.float32)


def _cut_short(
    strip: Pixels, border: bool, ground: Pixels, width: float, framed: bool, by_hand: bool, random: Random
) -> tuple[Pixels, bool]:
    """Puts a bar or the picture's edge near the strip's line. Returns the strip, and whether the border still shows."""
    near = random.uniform(0, random.choice([0.05, 0.15, 0.3, 0.6]))
    edge, lost = random.random() < 0.3, random.random() < (0.1 if border else 0.2)
    beyond = -width - 0.03 - near / 2 if lost else near + border * (width + CLEAR * (not (edge and framed)))
    slant = random.choice([0, 0, 0, 0.06, 0.5]) * random.uniform(0 if border and not lost else -0.6, 1 - lost)
    depth = _depth(strip, beyond, slant)[:, :: random.choice([1, -1])]
    # A cover in the page's own colour shows only by the stubs that it leaves, and hand-drawn lines leave stubs too.
    may_blend = (border and not lost and near > 0.08) or (not by_hand and (framed or (near > 0.1 and not lost)))
    covered = _past_edge(strip, depth) if edge else _under_bar(strip, depth, ground, may_blend, random)
    if not edge and random.random() < 0.2:
        covered = _with_print(covered, depth - random.uniform(1, 8), random)
    # A thin line that a bar almost touches could be any line.
    return covered, border and not lost and (edge or framed or near > 0.08)


def _depth(strip: Pixels, beyond: float, slant: float) -> Floats:
    """Returns how deep each pixel lies under a cover that begins so many cells beyond the line."""
    _, height, width = strip.shape
    at = height / 2 - np.linspace(beyond, beyond + slant, width, dtype=np.float32) * STRIP_CELL
    return np.asarray(at - np.arange(height, dtype=np.float32)[:, None] - 0.5)


def _past_edge(strip: Pixels, depth: Floats) -> Pixels:
    (grey, absent), under = strip, depth > 0
    last = grey[under.sum(axis=0).clip(0, len(grey) - 1), np.arange(grey.shape[1])]
    return np.array([np.where(under, last, grey), absent | under])


def _under_bar(strip: Pixels, depth: Floats, ground: Pixels, may_blend: bool, random: Random) -> Pixels:
    """Paints a bar over the strip. `ground` is another strip, whose outer part gives the bar its paper and print."""
    grey, absent = strip
    usual = float(np.median(grey[8:, [2, -3]]))
    if random.random() < 0.4:
        outer = ground[: STRIP_MARGIN - 8].astype(np.float32)
        cover = np.vstack([outer, outer[::-1], outer])
        tone = float(np.median(outer))
    else:
        tone = random.choice([random.uniform(0, 255), usual + random.choice([-1, 1]) * random.uniform(6, 40), usual])
        cover = tone + noise(random, grey.shape, random.choice([1, 4])) * random.choice([0, 0, 2, 15])
    if not may_blend and abs(np.clip(tone, 0, 255) - usual) <= 12:
        cover += (usual + random.uniform(20, 236)) % 256 - tone
    cover += (depth < 2) * random.choice([0, 0, 0, -50])
    shaded = grey * (1 - random.choice([0, 0, 0, 0.3]) * np.exp(np.minimum(depth, 0) / 3))
    share = (depth / random.uniform(0.8, 2.5) + 0.5).clip(0, 1)
    return np.array([(shaded * (1 - share) + cover * share).clip(0, 255), absent], np.uint8)


def _with_print(strip: Pixels, depth: Floats, random: Random) -> Pixels:
    """Adds a caption or a paragraph, because the stems of letters could pass for the stubs of lines."""
    grey, absent = strip
    height, width = grey.shape
    words = text_block(random, PLAIN, (3 * height, width), random.uniform(0.2, 0.7) * STRIP_CELL)
    last = len(words) - np.argmax(words[:height:-1].max(axis=1) > 100)
    words = np.roll(words, round(depth[0].min()) - last, axis=0)[:height] * (depth > 0) * (absent == 0)
    ink = random.uniform(0, 90) if np.median(grey[:12]) > 110 else random.uniform(160, 255)
    share = cv2.GaussianBlur(words.astype(np.float32), (0, 0), random.uniform(0.3, 1)) / 255
    return np.array([grey * (1 - share) + ink * share, absent], np.uint8)


def _with_finder_errors(strip: Pixels, margin: int, inverted: bool, random: Random) -> Pixels:
    """Shifts the strip as a badly placed lattice would, and may crop its ends, which says nothing about this side."""
    strip = strip[:, (np.arange(strip.shape[1]) + round(random.triangular(-4, 4))).clip(0, strip.shape[1] - 1)].copy()
    if margin:
        strip[0, :, :margin], strip[0, :, -margin:] = strip[0, :, margin, None], strip[0, :, -margin - 1, None]
        strip[1, :, :margin] = strip[1, :, -margin:] = 1
    if inverted:
        strip[0] = 255 - strip[0]
    return strip
