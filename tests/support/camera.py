"""A simulated hand-held camera over a simulated page: its shots, and videos of them."""

from dataclasses import dataclass
from functools import cache
from io import BytesIO
from random import Random

import av
import cv2
import numpy as np
from PIL import Image

from tests.support import games
from vision.draw.layers import clean_grid_lattice
from vision.draw.render.export import clean_grid_image
from vision.lattice import Lattice

SIZE = (480, 640)  # across and down
DESK, PAPER = (96, 74, 58), np.array([0.86, 0.85, 0.81], np.float32)


@dataclass(frozen=True, eq=False)
class Paper:
    pixels: np.ndarray
    lattice: Lattice


def printed(clues, marks=None):
    """A plain print of these rows, which any reader should read."""
    grid = [row.split() for row in clues]
    pixels = np.asarray(clean_grid_image(grid, marks or ["." * len(row) for row in grid]).convert("RGB"))
    small = cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return Paper(small, clean_grid_lattice(len(grid), len(grid[0])).scaled(0.5))


@cache
def page(seed):
    """A page of some random design, with the puzzle of `games.made(seed)`."""
    draft = games.draft(games.made(seed), Random(f"filmed {seed}"), "print", cell=56)
    return Paper(draft.pixels, draft.lattice)


def shot(paper, aim=(0.5, 0.5), span=1.25, turn=3.0, glare=None, blur=0.0, size=SIZE):
    """The pixels, and the true lattice in them.

    `aim` is the place in the grid that the camera points at, and `glare` the middle of a lamp's reflection, both as
    shares across and down. `span` is the frame's width over the grid's, and `turn` is in degrees.
    """
    lattice = paper.lattice
    scale = size[0] / (span * lattice.cols * lattice.pitch)
    middle = lattice.at(aim[1] * lattice.rows, aim[0] * lattice.cols)
    matrix = np.vstack([cv2.getRotationMatrix2D(middle.tolist(), turn, scale), [0, 0, 1]])
    matrix[:2, 2] -= middle
    matrix = (
        np.array([[1, 0, size[0] / 2], [0, 1, size[1] / 2], [0, 0, 1]])
        @ np.array([[1, 0, 0], [0, 1, 0], [0, -0.1 / size[1], 1]])
        @ matrix
    )
    seen = Lattice(cv2.perspectiveTransform(lattice.points.astype(float), matrix))
    pixels = cv2.warpPerspective(paper.pixels, matrix, size, borderValue=DESK) * PAPER
    if glare:
        x, y = seen.at(glare[1] * seen.rows, glare[0] * seen.cols)
        down, across = np.ogrid[: size[1], : size[0]]
        away = ((across - x) / (1.3 * seen.pitch)) ** 2 + ((down - y) / (2.2 * seen.pitch)) ** 2
        pixels += (255 - pixels) * (2 - 1.5 * away).clip(0, 1).astype(np.float32)[..., None]
    return cv2.GaussianBlur(pixels, (0, 0), 0.6 + blur).astype(np.uint8), seen


def sway(time):
    """The aim, span and turn of a hand that is not quite still, at that second. It repeats every four."""
    once, twice = np.sin(np.pi * time / 2), np.sin(np.pi * time)
    return (0.5 + 0.05 * twice, 0.5 + 0.08 * once), 1.32 + 0.05 * once, 3 * twice


def jpeg(pixels):
    Image.fromarray(pixels).save(file := BytesIO(), "JPEG", quality=85)
    return file.getvalue()


def video(frames, codec="libx264", container="mp4", rate=15, pixel_format="yuv420p", turn=0, hold=0, **muxing):
    """The file's bytes. With `turn`, the frames are stored on their side, as a phone does, and shown as given.

    The last frame is held for `hold` seconds, as in a screen recording.
    """
    frames = [np.ascontiguousarray(np.rot90(frame, -turn // 90)) for frame in frames]
    quick = {"deadline": "realtime", "cpu-used": "8"} if "vpx" in codec else {"preset": "veryfast"}
    options = quick | {"crf": "24", "x265-params": "log-level=none:pools=none"}
    options |= {"bf": "0"} if hold else {}  # so the last packet is the last frame
    with av.open(file := BytesIO(), "w", container, options=muxing) as out:
        stream = out.add_stream(codec, rate, options)
        (stream.height, stream.width), stream.pix_fmt = frames[0].shape[:2], pixel_format
        if turn:
            stream.set_display_rotation(turn)
        packets = [one for frame in frames for one in stream.encode(av.VideoFrame.from_ndarray(frame, "rgb24"))]
        packets += stream.encode()
        if hold:
            packets[-1].duration = round(hold / packets[-1].time_base)
        out.mux(packets)
    return file.getvalue()
