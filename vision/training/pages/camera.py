"""Takes the picture of a page: a screenshot, a scan, or a photo of a bent page in poor light."""

import math
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from vision.arrays import Floats, Pixels, Points
from vision.lattice import Lattice
from vision.training.pages.canvas import fill, noise, rotated
from vision.training.pages.clutter import texture
from vision.training.pages.draft import Draft

MIN_DIGIT_PIXELS = 6.0  # Nobody could read a digit that is fewer pixels high.
MAX_BLUR = 0.14  # Nor could anybody read one whose blur has a larger sigma, as a share of its height.
MESH = 8  # The bend of the page is computed at points that are so many pixels apart.


@dataclass(frozen=True, eq=False)
class Capture:
    pixels: Pixels
    lattice: Lattice
    hidden: Pixels
    others: list[Lattice]


def screenshot(draft: Draft, detail: float, harm: float) -> Capture:
    """`detail` is the height of the smallest digits, in cells. `harm` runs from 0 to 1, which is barely legible."""
    random, cell = draft.random, draft.design.cell
    least = min(max(MIN_DIGIT_PIXELS / detail, 12), cell)
    scale = 1 if random.random() < 0.3 else 1 - (1 - least / cell) * harm * random.random() ** 0.7
    pixels, hidden = (
        cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        for image in (draft.pixels, draft.hidden)
    )
    pixels = jpeg(pixels, random) if random.random() < 0.25 else pixels
    return Capture(pixels, draft.lattice.scaled(scale), hidden, [other.scaled(scale) for other in draft.others])


def photograph(draft: Draft, detail: float, harm: float) -> Capture:
    random, cell = draft.random, draft.design.cell
    capture = _warp(draft)
    image = _blur(capture.pixels, detail * capture.lattice.pitch * MAX_BLUR * harm * random.random() ** 1.7, random)
    least = min(1.5 * MIN_DIGIT_PIXELS / detail / capture.lattice.pitch, 1)
    scale = 1 if random.random() < 0.6 else 1 - (1 - least) * harm * random.random()
    image, hidden = (
        cv2.resize(one, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA) for one in (image, capture.hidden)
    )
    pixels = _expose(image, random, cell * scale, harm, screen=draft.design.medium == "screen")
    pixels = jpeg(pixels, random) if random.random() < 0.5 else pixels
    return Capture(pixels, capture.lattice.scaled(scale), hidden, [other.scaled(scale) for other in capture.others])


def _warp(draft: Draft) -> Capture:
    """Turns, tilts and bends the page, and lays it on a desk."""
    random, cell = draft.random, draft.design.cell
    size = np.array(draft.pixels.shape[1::-1], float)
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * size
    axis, tilt = random.uniform(0, 7), random.choice([0.35, 0.6, 0.95]) * random.random()
    flat = rotated(corners - size / 2, axis)
    depth = 1 + flat[:, 1:] * math.sin(tilt) / (size.max() * random.uniform(1.2, 3))
    turn = random.choice([random.gauss(0, 0.05), random.gauss(0, 0.2), random.uniform(-0.8, 0.8)])
    turn *= min(1, 2 * size.min() / size.max())  # A long table is held along the frame, or it would not fit.
    seen = rotated(flat * (1, math.cos(tilt)) / depth, turn - axis) + size / 2
    forward = cv2.getPerspectiveTransform(corners.astype(np.float32), seen.astype(np.float32))
    supple = random.choice([0, 0.5, 1]) * (draft.design.medium != "screen")
    waves = [
        (
            rotated((1, 0), random.uniform(0, 7)) / length,
            random.uniform(0, 7),
            rotated((length * height, 0), random.uniform(0, 7)),
        )
        for length, height in (
            (cell * random.uniform(2, 5), 0.16 * supple),
            (cell * random.uniform(0.6, 1.5), 0.05 * supple * random.random()),
        )
    ]

    kinks = [(at, normal, rotated((random.uniform(0, 0.14), 0), random.uniform(0, 7))) for at, normal in draft.folds]

    def bend(points: Points) -> Points:
        folded = sum((np.abs((points - at) @ normal)[..., None] - 2 * cell) * push for at, normal, push in kinks)
        return np.asarray(
            sum(np.sin(points @ along + phase)[..., None] * push for along, phase, push in waves) + folded
        )

    def in_picture(lattice: Lattice) -> Lattice:
        unbent = lattice.points
        for _ in range(6):
            unbent = lattice.points - bend(unbent)
        return Lattice(cv2.perspectiveTransform(unbent, forward))

    cols, rows = (size // MESH).astype(int)
    mesh = (np.dstack(np.meshgrid(np.arange(cols), np.arange(rows))) + 0.5) * MESH - 0.5
    on_page = cv2.perspectiveTransform(mesh, np.linalg.inv(forward))
    places = cv2.resize((on_page + bend(on_page)).astype(np.float32), None, fx=MESH, fy=MESH)
    first, second = cv2.convertMaps(places, np.empty(0), cv2.CV_16SC2)
    pixels = texture(random, places.shape)
    cv2.remap(draft.pixels, first, second, cv2.INTER_LINEAR, pixels, cv2.BORDER_TRANSPARENT)
    hidden = cv2.remap(draft.hidden, first, second, cv2.INTER_NEAREST)
    return Capture(pixels, in_picture(draft.lattice), hidden, [in_picture(other) for other in draft.others])


def _blur(image: Pixels, sigma: float, random: Random) -> Pixels:
    if random.random() < 0.15:  # A shaking hand gives motion blur.
        kernel, angle = np.zeros((11, 11), np.float32), random.uniform(0, math.pi)
        dx, dy = (round(min(5, 1.5 * sigma) * turn(angle)) for turn in (math.cos, math.sin))
        cv2.line(kernel, (5 - dx, 5 - dy), (5 + dx, 5 + dy), 1)
        image, sigma = cv2.filter2D(image, -1, kernel / kernel.sum()), sigma / 3
    elif random.random() < 0.3:  # A lens that is out of focus spreads each point over a disc.
        disc = (1.7 * sigma + 0.5 - np.hypot(*np.mgrid[-6:7, -6:7])).clip(0, 1)
        image, sigma = cv2.filter2D(image, -1, disc / disc.sum()), sigma / 3
    return cv2.GaussianBlur(image, (0, 0), 0.2 + sigma) if sigma > 0.2 else image


def _expose(pixels: Pixels, random: Random, cell: float, harm: float, screen: bool) -> Pixels:
    """Adds uneven light, shadows, flicker, haze, glare, moiré and grain."""
    shape = pixels.shape[:2]
    gain = random.triangular(0.35, 1.1, 0.85) * (
        1 + random.uniform(0, 0.12) * noise(random, shape, cell * random.uniform(2, 9))
    )
    if random.random() < 0.35:
        shadow = np.zeros((shape[0] // 2, shape[1] // 2), np.uint8)
        fill(shadow, [[random.uniform(-0.3, 1.3) * side for side in shadow.shape[::-1]] for _ in range(4)])
        soft = cv2.resize(cv2.blur(shadow, (random.choice([2, 4, 8, 20]),) * 2), shape[::-1])
        gain *= 1 - soft * np.float32(random.uniform(0.2, 0.4 + 0.35 * harm) / 255)
    if random.random() < 0.09:
        gain *= _flicker(random, shape, cell, harm)
    moire = None
    if random.random() < (0.6 if screen else 0.03):
        x, y = (np.arange(side, dtype=np.float32) * random.uniform(-1.5, 1.5) ** 3 for side in shape[::-1])
        moire = x + y[:, None] + noise(random, shape, 5 * cell) * random.uniform(0.5, 3)
    haze = random.uniform(0, 0.35) if random.random() < 0.88 else random.uniform(0.35, 0.35 + 0.4 * harm)
    veil = np.full(shape, haze, np.float32)
    if random.random() < 0.25:
        veil += (0.8 - haze) * harm * (noise(random, shape, 3 * cell) - 0.5).clip(0, 1)
    grain = noise(random, shape, random.choice([1, 1, 1.6, 2.5])) * random.uniform(0.3, 1 + 6 * harm) * (1 - haze)
    scale, offset = gain * (1 - veil), veil * 255 * (0.6 * gain + 0.3) + grain * gain
    casts: list[float | Floats] = [random.triangular(0.75, 1.15, 1), 1, random.triangular(0.6, 1.15, 1)]
    if random.random() < 0.2:  # A cheap lens tints the middle and the corners differently.
        drift = noise(random, shape, 8 * cell) * random.uniform(0.02, 0.07)
        casts = [casts[0] + drift, 1, casts[2] - drift * random.uniform(-1, 1)]
    if moire is not None:
        depth, apart = random.uniform(0.01, 0.3) * harm, random.choice([0, 1, 2.1])
        casts = [cast * (1 + depth * np.sin(moire + apart * index)) for index, cast in enumerate(casts)]
    lit = [
        cv2.add(channel * scale * np.float32(cast), offset * np.float32(cast), dtype=cv2.CV_8U)
        for channel, cast in zip(cv2.split(pixels), casts, strict=True)
    ]
    image: Floats = cv2.merge(lit)
    if random.random() < 0.3:  # In-camera sharpening leaves a halo.
        amount = random.uniform(0.3, 1.5)
        image = cv2.addWeighted(image, 1 + amount, cv2.blur(image, (random.choice([3, 5]),) * 2), -amount, 0)
    return image


def _flicker(random: Random, shape: tuple[int, ...], cell: float, harm: float) -> Floats:
    """Returns the dark bands that a rolling shutter makes of a flickering lamp, as a gain for each pixel."""
    axis = random.choice([0, 0, 0, 1])
    wave = np.sin(np.arange(shape[axis]) * 2 * math.pi / (cell * random.uniform(0.8, 5)) + random.uniform(0, 7))
    bands = ((wave - random.uniform(-0.2, 0.6)) * random.uniform(0.5, 3) + 0.5).clip(0, 1)
    return np.expand_dims(1 - random.uniform(0.1, 0.35 + 0.35 * harm) * bands, 1 - axis).astype(np.float32)


def jpeg(pixels: Pixels, random: Random) -> Pixels:
    file = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, random.randint(35, 92)])[1]
    return np.asarray(cv2.imdecode(file, cv2.IMREAD_UNCHANGED))
