"""Does to a printed cell what a screen, a lens and a slightly wrong lattice would."""

import math
from random import Random

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.recognise import network
from vision.training.printing import CANVAS, CELL, MIDDLE, Printed

FEWEST_PIXELS = 6.0  # to a digit's height; below this nobody could read it
MOST_BLUR = 0.135  # the lens's sigma, as a share of a digit's height, for the same reason


def photograph(printed: Printed, random: Random) -> Pixels:
    """The network's crop of the cell."""
    by_camera = random.random() < 0.7
    image: Floats = printed.pixels.astype(np.float32)
    if random.random() < (0.05 if by_camera else 0.35):
        image = 255 - image
    if by_camera:
        image = _blur(image, printed.detail * CELL * MOST_BLUR * random.random() ** 1.2, random)
    pitch = random.uniform(min(FEWEST_PIXELS / printed.detail * (1.3 if by_camera else 1), 30), 48)
    side = round(CANVAS * pitch / CELL)
    image = cv2.resize(image, (side, side), interpolation=cv2.INTER_AREA)
    if by_camera:
        image = _sensor(_light(image, random), random)
    pixels = image.clip(0, 255).astype(np.uint8)
    if random.random() < (0.6 if by_camera else 0.25):
        jpeg = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, random.randint(35, 92)])[1]
        pixels = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_GRAYSCALE))
    return _crop(pixels, random, slip=1.0 if by_camera else 0.6)


def _blur(image: Floats, sigma: float, random: Random) -> Floats:
    if random.random() < 0.2:  # a shaking hand
        kernel, angle = np.zeros((21, 21), np.float32), random.uniform(0, math.pi)
        dx, dy = (round(min(10, 1.6 * sigma) * turn(angle)) for turn in (math.cos, math.sin))
        cv2.line(kernel, (10 - dx, 10 - dy), (10 + dx, 10 + dy), 1)
        image, sigma = cv2.filter2D(image, -1, kernel / kernel.sum()), sigma / 3
    return cv2.GaussianBlur(image, (0, 0), 0.3 + sigma, sigmaY=0.3 + sigma * random.uniform(0.7, 1.1))


def _light(image: Floats, random: Random) -> Floats:
    steps = np.linspace(-0.8, 0.8, len(image), dtype=np.float32)

    def ramp() -> Floats:
        angle = random.uniform(0, 7)
        return np.asarray(steps * math.cos(angle) + steps[:, None] * math.sin(angle))

    veil = random.uniform(0, 0.45) if random.random() < 0.85 else random.uniform(0.45, 0.8)  # haze, or glare
    image = (image * (1 - veil) + 255 * veil) * (random.uniform(0.4, 1) * (1 + random.uniform(0, 0.12) * ramp()))
    if random.random() < 0.2:  # a shadow's edge
        edge = np.tanh((ramp() + random.uniform(-0.6, 0.6)) / random.uniform(0.04, 0.5))
        image *= 1 - random.uniform(0.2, 0.65) * (edge + 1) / 2
    if random.random() < 0.08:  # the moiré of a photographed screen
        image *= 1 + random.uniform(0.02, 0.1) * np.sin(ramp() * random.uniform(6, 70) + random.uniform(0, 7))
    return image


def _sensor(image: Floats, random: Random) -> Floats:
    noise: Floats = np.random.default_rng(random.getrandbits(32)).standard_normal(image.shape, np.float32)
    if random.random() < 0.5:
        noise = cv2.GaussianBlur(noise, (0, 0), random.uniform(0.6, 1.3)) * 2
    image = image + noise * min(random.uniform(0, 7), 0.8 + float(image.std()) * 0.2)
    if random.random() < 0.3:  # the halo of in-camera sharpening
        image += random.uniform(0.3, 1.5) * (image - cv2.GaussianBlur(image, (0, 0), random.uniform(0.8, 2)))
    return image


def _crop(pixels: Pixels, random: Random, slip: float) -> Pixels:
    reduction = len(pixels) / CANVAS
    warp = np.eye(2) + [[random.gauss(0, 0.03 * slip) for _ in "xy"] for _ in "xy"]
    warp *= reduction * CELL / network.CELL
    centre = (MIDDLE + 0.5 + np.array([random.gauss(0, 0.035 * slip) * CELL for _ in "xy"])) * reduction - 0.5
    matrix = np.column_stack([warp, centre - warp @ np.full(2, network.CROP / 2 - 0.5)])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(pixels, matrix, (network.CROP, network.CROP), flags=flags, borderMode=cv2.BORDER_REPLICATE)
