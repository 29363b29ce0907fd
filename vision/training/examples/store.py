"""Draws pages once, in numbered lots that depend on the seed alone, and keeps their examples for every network."""

from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import repeat
from multiprocessing import get_context
from pathlib import Path
from random import Random

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.training.examples import cells, centres, edges, sides
from vision.training.pages.handwriting import fetch_mnist
from vision.training.pages.look import Materials
from vision.training.pages.scene import random_scene
from vision.training.pages.typefaces import families

LOT = 250  # pages
MAKERS = {"cells": cells.examples, "centres": centres.examples, "edges": edges.examples, "sides": sides.examples}


@cache
def materials(build: Path, held_out: bool = False) -> Materials:
    """Downloads what is missing."""
    chosen = tuple(family for family in families(build / "fonts") if family.held_out == held_out)
    return Materials(chosen, fetch_mnist(build / "mnist"))


def draw_lots(build: Path, seed: int, lots: range, workers: int) -> None:
    missing = [lot for lot in lots if not _path(build, seed, lot).exists()]
    materials(build)
    # A forked worker can hang on a lock that one of OpenCV's threads held.
    with ProcessPoolExecutor(workers, get_context("spawn"), initializer=cv2.setNumThreads, initargs=(1,)) as pool:
        list(pool.map(_draw_lot, repeat(build), repeat(seed), missing))


def _draw_lot(build: Path, seed: int, lot: int) -> None:
    random, path = Random(f"{seed}/{lot}"), _path(build, seed, lot)
    found: dict[str, list[tuple[Pixels, Floats]]] = {name: [] for name in MAKERS}
    for _ in range(LOT):
        scene = random_scene(random, materials(build))
        for name, maker in MAKERS.items():
            found[name] += maker(scene, random)
    for _ in range(LOT // 2):  # a missed bar is the costliest mistake, and too few pages have one
        found["sides"] += sides.examples(random_scene(random, materials(build), barred=True), random)
    arrays = {f"{name}{part}": np.array([pair[part] for pair in found[name]]) for name in MAKERS for part in (0, 1)}
    path.parent.mkdir(parents=True, exist_ok=True)
    np.savez(path.with_suffix(".part.npz"), allow_pickle=False, **arrays)
    path.with_suffix(".part.npz").replace(path)


def load(build: Path, seed: int, lots: range, network: str) -> tuple[Pixels, Floats]:
    """The inputs and their labels."""
    files = [np.load(_path(build, seed, lot)) for lot in lots]
    labels = np.concatenate([file[f"{network}1"] for file in files])
    inputs, start = np.empty((len(labels), *files[0][f"{network}0"].shape[1:]), np.uint8), 0
    for part in (file[f"{network}0"] for file in files):  # one at a time, as two copies would not fit in memory
        inputs[start : start + len(part)], start = part, start + len(part)
    return inputs, labels


def _path(build: Path, seed: int, lot: int) -> Path:
    return build / "examples" / f"{seed}-{lot}.npz"
