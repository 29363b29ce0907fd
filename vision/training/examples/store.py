"""Draws pages in numbered lots, each of which depends on the seed alone, and keeps their examples on disk."""

from collections.abc import Collection, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import repeat
from multiprocessing import get_context
from pathlib import Path
from random import Random

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.training.examples import cells, centres, digits, edges, grids, sides
from vision.training.pages.design import Materials
from vision.training.pages.handwriting import fetch_handwriting
from vision.training.pages.scene import random_scene
from vision.training.pages.typefaces import families

LOT = 250  # A lot has so many pages.
MAKERS = {maker.__name__.rpartition(".")[2]: maker.examples for maker in (cells, digits, grids, centres, edges, sides)}


@cache
def materials(build: Path, held_out: bool = False) -> Materials:
    """Returns the typefaces for training, or those that are held out. It downloads what is missing."""
    chosen = tuple(family for family in families(build / "fonts") if family.held_out == held_out)
    return Materials(chosen, fetch_handwriting(build / "handwriting"))


def draw_lots(build: Path, seed: int, wanted: Mapping[int, Collection[str]], workers: int) -> None:
    """`wanted` names the kinds of example to cut from each lot."""
    missing = {
        lot: [name for name in names if not _path(build, seed, lot, name).exists()] for lot, names in wanted.items()
    }
    materials(build)
    # A forked worker could hang on a lock that one of OpenCV's threads held.
    with ProcessPoolExecutor(workers, get_context("spawn"), initializer=cv2.setNumThreads, initargs=(1,)) as pool:
        list(pool.map(_draw_lot, repeat(build), repeat(seed), missing, missing.values()))


def _draw_lot(build: Path, seed: int, lot: int, names: list[str]) -> None:
    random = Random(f"{seed}/{lot}")
    found: dict[str, list[tuple[Pixels, Floats]]] = {name: [] for name in names}
    for page in range(LOT * bool(names)):
        scene = random_scene(random, materials(build))
        for name in names:
            found[name] += MAKERS[name](scene, Random(f"{seed}/{lot}/{page}/{name}"))
    for name, pairs in found.items():
        path = _path(build, seed, lot, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        inputs, labels = (np.array(part) for part in zip(*pairs, strict=True))
        np.savez(path.with_suffix(".part.npz"), inputs=inputs, labels=labels)
        path.with_suffix(".part.npz").replace(path)


def each_lot(build: Path, seed: int, lots: Collection[int], name: str) -> Iterator[tuple[Pixels, Floats]]:
    for lot in lots:
        with np.load(_path(build, seed, lot, name)) as file:
            yield file["inputs"], file["labels"]


def load(build: Path, seed: int, lots: Collection[int], name: str) -> tuple[Pixels, Floats]:
    """Returns the inputs and the labels of those lots."""
    files = [np.load(_path(build, seed, lot, name)) for lot in lots]
    labels = np.concatenate([file["labels"] for file in files])
    inputs, start = np.empty((len(labels), *files[0]["inputs"].shape[1:]), np.uint8), 0
    # They are copied one at a time, because two copies would not fit in memory.
    for part in (file["inputs"] for file in files):
        inputs[start : start + len(part)], start = part, start + len(part)
    return inputs, labels


def _path(build: Path, seed: int, lot: int, name: str) -> Path:
    return build / "examples" / f"{seed}-{lot}-{name}.npz"
