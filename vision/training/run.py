"""A training run from start to end: draws the pages, trains each network, and ships the weights with their record.

Every job runs in a process of its own on one thread, so the weights do not depend on the number of cores.
"""

import json
import shutil
import subprocess
from collections.abc import Collection, Sequence
from concurrent.futures import ProcessPoolExecutor
from hashlib import sha256
from importlib.metadata import version
from itertools import repeat
from multiprocessing import get_context
from pathlib import Path

import cv2
import torch

from vision.inference import WEIGHTS_FOLDER
from vision.training import loop, validation
from vision.training.examples import grids
from vision.training.examples.store import Lot, Store, materials
from vision.training.export import export
from vision.training.recipes import CELLS, CONTEXT, FOR_VALIDATION, RECIPES

RECORD = WEIGHTS_FOLDER / "training.json"
RECORD_FORMAT = 1


def train_networks(store: Store, names: Collection[str], jobs: int) -> None:
    """Leaves each network's weights in the store's folder. Whatever an earlier attempt finished is kept."""
    materials(store.downloads)
    store.folder.mkdir(parents=True, exist_ok=True)
    commit = subprocess.run(["git", "describe", "--always", "--dirty", "--abbrev=12"], capture_output=True, text=True)
    reading = [name for name in (CELLS.name, CONTEXT.name) if name in names or CONTEXT.name in names]
    chains = [
        reading,
        *([name] for name in names if name not in reading),
    ]  # The context network needs the cell network.
    kinds: dict[Lot, list[str]] = {}
    for name in (name for chain in chains for name in chain):
        for lot in (*FOR_VALIDATION, *RECIPES[name].lots):
            kinds.setdefault(lot, []).append("grids" if name == CONTEXT.name else name)
    # A forked worker could hang on a lock that one of OpenCV's threads held.
    with ProcessPoolExecutor(jobs, get_context("spawn"), initializer=_use_one_thread) as pool:
        for count, _ in enumerate(pool.map(store.draw, kinds, kinds.values()), 1):
            print(f"pages: lot {count} of {len(kinds)}", flush=True)
        list(pool.map(_train_in_turn, repeat(store), chains, repeat(commit.stdout.strip())))


def _use_one_thread() -> None:
    cv2.setNumThreads(1)
    torch.set_num_threads(1)


def _train_in_turn(store: Store, names: Sequence[str], commit: str) -> None:
    for name in names:
        if _figures_path(store, name).exists():
            continue
        recipe = RECIPES[name]
        for lot in (*FOR_VALIDATION, *recipe.lots) if recipe is CONTEXT else ():
            if not store.has(lot, name):
                crops, labels = store.load([lot], "grids")
                store.save(lot, name, grids.tokenised(crops, labels, store.folder / CELLS.weights.name), labels)
        model, figures = loop.train(recipe, store)
        export(recipe, model, weights := store.folder / recipe.weights.name)
        facts = {"commit": commit, "sha256": sha256(weights.read_bytes()).hexdigest()}
        _figures_path(store, name).write_text(json.dumps(facts | figures))


def _figures_path(store: Store, name: str) -> Path:
    return store.folder / f"{name}.json"


def ship(store: Store) -> None:
    """Copies the weights into the package, tries them together on held-out pages, and records how they were made."""
    for recipe in RECIPES.values():
        shutil.copy(store.folder / recipe.weights.name, recipe.weights)
    record = {
        "format": RECORD_FORMAT,
        "seed": store.seed,
        "bfloat16": loop.uses_bfloat16(),
        "libraries": {name: version(name) for name in ("torch", "numpy", "opencv-python-headless", "pillow")},
        "networks": {
            one.weights.name: json.loads(_figures_path(store, name).read_text()) for name, one in RECIPES.items()
        },
        "validation": validation.figures(store),
    }
    RECORD.write_text(json.dumps(record, indent=2) + "\n")
    print(json.dumps(record["validation"], indent=2))
