"""Labelled cells, the same for the same seed."""

from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from multiprocessing import get_context
from random import Random

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.recognise.network import TURN_SHARES, Kind
from vision.training.camera import photograph
from vision.training.printing import Press
from vision.training.typefaces import Family

IGNORED = -100  # the label of a head that has nothing to say about a cell
CHUNK = 5000


def examples(families: Sequence[Family], count: int, seed: int) -> tuple[Pixels, Floats]:
    """Crops, and for each a label for every head."""
    # A forked worker can hang on a lock that one of OpenCV's threads held.
    with ProcessPoolExecutor(2, get_context("spawn"), initializer=cv2.setNumThreads, initargs=(1,)) as pool:
        seeds = [f"{seed}/{chunk}" for chunk in range(-(-count // CHUNK))]
        crops, labels = zip(*pool.map(_chunk, repeat(families), seeds), strict=True)
    return np.concatenate(crops)[:count], np.concatenate(labels)[:count]


def _chunk(families: Sequence[Family], seed: str) -> tuple[Pixels, Floats]:
    random = Random(seed)
    crops, labels = zip(*(example(families, random) for _ in range(CHUNK)), strict=True)
    return np.array(crops), np.array(labels)


def example(families: Sequence[Family], random: Random) -> tuple[Pixels, list[int]]:
    printed = Press(random, random.choice(random.choice(families).faces)).cell()
    turn = random.choices(range(4), TURN_SHARES)[0]
    crop = np.rot90(photograph(printed, random), turn)
    if printed.number is None:
        return crop, [printed.kind, IGNORED, IGNORED, IGNORED, IGNORED]
    digits = (IGNORED, IGNORED) if turn else divmod(printed.number, 10)
    return crop, [Kind.NUMBER, *digits, turn, int(printed.circled)]
