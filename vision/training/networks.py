"""Trains each network in turn, and puts it in the package."""

from collections.abc import Collection, Mapping
from pathlib import Path
from random import Random

import torch

from vision.recognise import context
from vision.training import context_loop, loop
from vision.training.examples import store
from vision.training.warm_start import warm_start

CALIBRATION = 256  # Batch norm gets its statistics from so many examples.


def make(passes: Mapping[str, float], pages: int, build: Path, seed: int, threads: int, *, afresh: bool) -> None:
    """The context network learns how far to trust the cell network, so it also gets pages that the other never saw."""
    lots = range(-(-pages // store.LOT))
    wanted = {name: range(2 * len(lots)) if name == "context" else lots for name in passes}
    kinds = {name: "grids" if name == "context" else name for name in passes}
    every = {lot: [kinds[name] for name in passes if lot in wanted[name]] for lot in range(2 * len(lots))}
    store.draw_lots(build, seed, every, threads)
    torch.set_num_threads(threads)
    for name in passes:
        print(name, flush=True)
        torch.manual_seed(seed)
        if name == "context":
            grids = list(context_loop.tokenised(store.each_lot(build, seed, wanted[name], "grids")))
            context_loop.export(context_loop.train(grids, passes[name], seed, afresh=afresh), context.WEIGHTS)
        else:
            convolutional(name, passes[name], build, seed, lots, loop.RECIPES[name].weights, afresh=afresh)


def convolutional(
    name: str, passes: float, build: Path, seed: int, lots: Collection[int], to: Path, *, afresh: bool
) -> None:
    recipe, (inputs, labels) = loop.RECIPES[name], store.load(build, seed, lots, name)
    model, spread = recipe.build(), slice(None, None, max(1, len(inputs) // CALIBRATION))
    if not afresh:
        warm_start(
            model, recipe.weights, torch.from_numpy(recipe.batch(inputs[spread], labels[spread], Random(seed))[0])
        )
    loop.train(recipe, model, inputs, labels, passes, seed)
    loop.export(recipe, model, to)
