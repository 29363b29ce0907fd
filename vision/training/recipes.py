"""How each network is trained: its model, its loss, its examples and its hyperparameters."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from vision.arrays import Floats
from vision.detect.network import CENTRES_WEIGHTS, EDGES_WEIGHTS, SIDES_WEIGHTS
from vision.recognise import context, network
from vision.recognise import digits as digit_reader
from vision.training import losses, models
from vision.training.examples import cells, centres, digits, edges, grids, sides
from vision.training.examples.store import Lot
from vision.training.pages.design import has_loose_tiles, is_unframed_screen

# The context network learns how far to trust the cell network, so it needs pages that the other has never seen.
FOR_CELLS = [Lot(f"a{index}") for index in range(64)]
FOR_CONTEXT = [Lot(f"b{index}") for index in range(64)]
# It overfits soonest, since a whole page is one example to it, so it gets further pages of its own.
MORE_FOR_CONTEXT = [Lot(f"c{index}") for index in range(64)]
# Where a grid ends is hardest to see if it has no frame, and the other lots have too few such grids to learn that from.
UNFRAMED = [
    *(Lot(f"tiles{index}", apps=150, accepts=has_loose_tiles) for index in range(16)),
    *(Lot(f"unframed{index}", apps=100, accepts=is_unframed_screen) for index in range(8)),
]
FOR_VALIDATION = [Lot(f"validation{index}", held_out=True) for index in range(4)]


def shuffled(labels: Floats, batch_size: int, random: Random) -> list[Floats]:
    order = np.random.default_rng(random.getrandbits(32)).permutation(len(labels))
    return np.array_split(order, max(1, len(labels) // batch_size))


@dataclass(frozen=True)
class Recipe:
    weights: Path  # The package ships the network in this file.
    model: Callable[[], Any]
    loss: Callable[[Any, Any], Any]
    augment: Callable[[Floats, Floats, Random], tuple[Floats, Floats]]
    input_shape: tuple[int, ...]  # The finder's networks also take any other height and width.
    lots: list[Lot]
    epochs: int
    batch_size: int
    learning_rate: float = 3e-3
    lots_at_once: int = 8  # The examples of so many lots are held in memory, and shuffled together.
    split: Callable[[Floats, int, Random], list[Floats]] = shuffled

    @property
    def name(self) -> str:
        return self.weights.stem


CENTRES = Recipe(
    CENTRES_WEIGHTS,
    models.centres,
    losses.centres_loss,
    centres.batch,
    input_shape=(1, 2, 96, 96),
    lots=FOR_CONTEXT,
    epochs=7,
    batch_size=24,
    learning_rate=5e-3,
)
EDGES = Recipe(
    EDGES_WEIGHTS,
    models.edges,
    losses.edges_loss,
    edges.batch,
    input_shape=(1, 3, 96, 96),
    lots=FOR_CELLS + FOR_CONTEXT[:32] + UNFRAMED,
    epochs=7,
    batch_size=16,
)
SIDES = Recipe(
    SIDES_WEIGHTS,
    models.sides,
    losses.sides_loss,
    sides.batch,
    input_shape=(2, 3, 48, 200),
    lots=FOR_CELLS + FOR_CONTEXT[48:] + UNFRAMED,
    epochs=24,
    batch_size=48,
)
CELLS = Recipe(
    network.WEIGHTS,
    models.cells,
    partial(losses.heads_loss, cells.ALL_HEADS),
    cells.batch,
    input_shape=(network.BATCH, 3, network.CROP, network.CROP),
    lots=FOR_CELLS,
    epochs=7,
    batch_size=256,
)
DIGITS = Recipe(
    digit_reader.WEIGHTS,
    models.digits,
    partial(losses.heads_loss, digit_reader.HEADS),
    digits.batch,
    input_shape=(network.BATCH, 3, digit_reader.SIDE, digit_reader.SIDE),
    lots=FOR_CELLS + FOR_CONTEXT,
    epochs=7,
    batch_size=256,
)
CONTEXT = Recipe(
    context.WEIGHTS,
    models.Context,
    partial(losses.heads_loss, context.HEADS),
    grids.batch,
    input_shape=(),
    lots=FOR_CONTEXT + MORE_FOR_CONTEXT,
    epochs=7,
    batch_size=1200,  # This counts cells, and not grids.
    learning_rate=2e-3,
    lots_at_once=32,
    split=grids.split,
)
RECIPES = {recipe.name: recipe for recipe in (CELLS, CONTEXT, DIGITS, EDGES, CENTRES, SIDES)}
