"""Ways to damage a picture. Each takes the picture, its grid's lattice, a strength from 0 to 1 and a random source."""

import cv2
import numpy as np


def blur(pixels, lattice, clues, strength, random):
    return cv2.GaussianBlur(pixels, (0, 0), 0.16 * strength * lattice.pitch)


def shrink(pixels, lattice, clues, strength, random):
    scale = min(1, (26 - 20 * strength + random.uniform(-1, 1)) / lattice.pitch)
    return cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def noise(pixels, lattice, clues, strength, random):
    grain = random.normal(0, 3 * strength**2 * lattice.pitch, pixels.shape[:2])
    return (pixels + grain[..., None]).clip(0, 255).astype(np.uint8)


def jpeg(pixels, lattice, clues, strength, random):
    small = shrink(pixels, lattice, clues, 0.3, random)
    return cv2.imdecode(
        cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, int(50 * (1 - strength) ** 2 + 2)])[1], 1
    )


def thumb(pixels, lattice, clues, strength, random):
    """It comes in from one side of a clue: first over part of the number, at last over several cells."""
    middle, angle = lattice.at(*(random.choice(clues) + 0.5)), random.uniform(0, 2 * np.pi)
    radius = lattice.pitch * (0.4 + 1.4 * strength)
    away = 1.5 * radius + lattice.pitch * (0.12 - 1.6 * strength**3)
    centre = middle + away * np.array([np.cos(angle), np.sin(angle)])
    mask = cv2.ellipse(
        np.zeros(pixels.shape[:2], np.float32), (centre.tolist(), (3 * radius, 2 * radius), np.degrees(angle)), 1, -1
    )
    return _mix(
        pixels, np.array([225, 170, 140]) * random.uniform(0.4, 1.1), cv2.GaussianBlur(mask, (0, 0), lattice.pitch / 40)
    )


def crop(pixels, lattice, clues, strength, random):
    """One side, from just outside the frame to two cells within it; every other step falls on a line."""
    side = int(random.integers(4))
    axis, depth = 1 - side % 2, (strength * 4 - 0.5) / 1.5 * lattice.pitch
    depth = round(depth / lattice.pitch * 2) / 2 * lattice.pitch + random.uniform(-0.1, 0.1) * lattice.pitch
    low, high = lattice.corners[:, axis].min(), lattice.corners[:, axis].max()
    kept = slice(max(0, round(low + depth)), None) if side in (0, 3) else slice(round(high - depth) + 1)
    return np.ascontiguousarray(pixels[kept] if axis else pixels[:, kept])


def tilt(pixels, lattice, clues, strength, random):
    """Up to 64° from straight on, and any way round."""
    height, width = pixels.shape[:2]
    lean, towards, spin = np.radians(64 * strength), *random.uniform(0, 2 * np.pi, 2)
    rotation = (
        cv2.Rodrigues(lean * np.array([np.cos(towards), np.sin(towards), 0]))[0]
        @ cv2.Rodrigues(np.array([0, 0, spin]))[0]
    )
    corners = np.float32([[0, 0], [width, 0], [width, height], [0, height]])
    turned, distance = (corners - (width / 2, height / 2)) @ rotation[:, :2].T, 1.8 * max(width, height)
    seen = turned[:, :2] * distance / (distance + turned[:, 2:])
    seen -= seen.min(axis=0)
    matrix = cv2.getPerspectiveTransform(corners, np.float32(seen))
    return cv2.warpPerspective(pixels, matrix, np.ceil(seen.max(axis=0)).astype(int).tolist(), borderValue=(90, 70, 50))


def bend(pixels, lattice, clues, strength, random):
    """A wave across the page, and a crease."""
    y, x = np.indices(pixels.shape[:2], np.float32)
    size, (phase, other), fold = max(pixels.shape), random.uniform(0, 7, 2), random.uniform(0.3, 0.7)
    height = 0.06 * size * strength
    down = height * (np.sin(5 * x / size + phase) + 2 * np.abs(x / size - fold) - 0.5)
    across = height * 0.5 * np.sin(4 * y / size + other)
    return cv2.remap(pixels, np.float32(x + across), np.float32(y + down), cv2.INTER_LINEAR, borderValue=(90, 70, 50))


def shadow(pixels, lattice, clues, strength, random):
    side = _slope(pixels, lattice.at(*(random.choice(clues) + 0.5)), random) / (
        lattice.pitch * random.uniform(0.03, 0.4)
    )
    dark = _mix(pixels, 0, 0.97 * strength**0.5 * (np.tanh(side) + 1) / 2)
    return noise(dark, lattice, clues, 0.15, random)


def glare(pixels, lattice, clues, strength, random):
    y, x = np.indices(pixels.shape[:2])
    centre = lattice.at(*(random.choice(clues) + random.uniform(-0.5, 1.5, 2)))
    spot = np.exp(-((x - centre[0]) ** 2 + (y - centre[1]) ** 2) / (2 * (1.6 * lattice.pitch) ** 2))
    return _mix(pixels * 0.85, 255, np.minimum(1, 1.5 * strength * spot))


def moire(pixels, lattice, clues, strength, random):
    """A screen's coloured stripes, beating against the sensor's."""
    waves = [
        np.sin(_slope(pixels, (0, 0), random)[..., None] * 2 * np.pi / period + (0, 1, 2))
        for period in (random.uniform(2.5, 6), lattice.pitch * random.uniform(0.2, 2))
    ]
    striped = (pixels * 0.8 + 20) * (1 + 0.3 * strength * sum(waves))
    return tilt(striped.clip(0, 255).astype(np.uint8), lattice, clues, 0.2, random)


def _slope(pixels, through, random):
    y, x = np.indices(pixels.shape[:2])
    angle = random.uniform(0, 2 * np.pi)
    return (x - through[0]) * np.cos(angle) + (y - through[1]) * np.sin(angle)


def _mix(pixels, colour, share):
    return (pixels * (1 - share[..., None]) + share[..., None] * colour).clip(0, 255).astype(np.uint8)


HARMS = (blur, shrink, noise, jpeg, thumb, crop, tilt, bend, shadow, glare, moire)
