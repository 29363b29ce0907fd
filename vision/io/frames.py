"""Selects a few sharp frames for each second of a video or an animation."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from vision import deadline
from vision.arrays import Pixels
from vision.io.formats import MAX_MINUTES, FileError

GREY_SIDE = 960  # A frame is reduced to this longer side, in pixels, for comparing and tracking.
CLOSEST = 1 / 16  # A frame that is shown for fewer seconds may be skipped.
INTERVAL = 0.5  # One frame is chosen from each interval of this many seconds.
NEARLY_AS_SHARP = 0.9
PAUSE = 0.15  # A screen that stood still for this many seconds showed a state of the game.
NOISE = 16  # grey levels by which a codec changes a pixel that stands still


@dataclass(frozen=True, eq=False)
class Frame:
    time: float  # seconds from the start
    grey: Pixels  # reduced
    still: Callable[[], bytes]  # encodes the full-size frame as a picture file
    lasts: float = 0.0  # seconds for which it is shown
    skipped: Sequence[tuple[float, Pixels]] = ()  # the time and grey picture of each frame since the last chosen one
    final: "Frame | None" = None  # The last chosen frame has the video's very last one here, if that is another.

    @property
    def end(self) -> float:
        return self.time + self.lasts

    @cached_property
    def sharpness(self) -> float:
        return float(cv2.meanStdDev(cv2.Laplacian(cv2.pyrDown(self.grey), cv2.CV_16S))[1].item())

    def repeats(self, other: "Frame") -> bool:
        return self.grey.shape == other.grey.shape and cv2.norm(self.grey, other.grey, cv2.NORM_INF) <= NOISE


def reduced_size(width: float, height: float) -> tuple[int, int]:
    scale = min(GREY_SIDE / max(width, height), 1)
    return max(round(width * scale), 1), max(round(height * scale), 1)


def check_length(seconds: float) -> None:
    if np.floor(seconds) > 60 * MAX_MINUTES:
        raise FileError("too-long-a-video", limit=MAX_MINUTES)


def sharp_frames(frames: Iterable[Frame]) -> Iterator[Frame]:
    """Yields the last frame of each interval that is nearly its sharpest. A change of a still screen ends one too."""
    chosen, start, sharpest, still = None, 0.0, 0.0, None
    pending: list[tuple[float, Pixels]] = []

    def with_skipped(frame: Frame, lasts: float) -> Frame:
        skipped = [pair for pair in pending if pair[0] < frame.time]
        pending[:] = [pair for pair in pending if pair[0] > frame.time]
        return replace(frame, lasts=lasts, skipped=skipped)

    for frame in frames:
        deadline.check()
        moves = still is None or not frame.repeats(still)
        paused = moves and still and frame.time - still.time >= PAUSE
        if chosen and (paused or frame.time - start >= INTERVAL):
            yield with_skipped(chosen, chosen.lasts)
            start, sharpest = frame.time, 0.0
        still = frame if moves else still
        pending.append((frame.time, frame.grey))
        if frame.sharpness >= NEARLY_AS_SHARP * sharpest:
            chosen, sharpest = frame, max(sharpest, frame.sharpness)
    if chosen:
        # The last one stands for the rest of the video.
        yield replace(with_skipped(chosen, frame.end - chosen.time), final=None if frame is chosen else frame)
