"""Training can be repeated and resumed, and what PyTorch trains is what OpenCV and numpy run."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from vision.inference import forward
from vision.recognise import context, network
from vision.training.examples import grids
from vision.training.examples.store import CUTTERS, Lot, Store
from vision.training.pages.design import Materials
from vision.training.pages.scene import random_scene

pytestmark = pytest.mark.torch

LOTS = [Lot("one"), Lot("two")]


def small_run(name, folder, seed=1):
    """Returns a short recipe for that network, and a store with a few pages for it."""
    from vision.training.recipes import FOR_VALIDATION, RECIPES

    store, cut = Store(folder, folder, seed), CUTTERS["grids" if name == "context" else name]
    for lot in (*LOTS, *FOR_VALIDATION):
        random = Random(lot.name)
        pairs = [
            pair for _ in range(2 if lot.held_out else 5) for pair in cut(random_scene(random, Materials()), random)
        ]
        inputs, labels = map(np.array, zip(*pairs, strict=True))
        store.save(lot, name, grids.tokenised(inputs, labels, network.WEIGHTS) if name == "context" else inputs, labels)
    return replace(RECIPES[name], lots=LOTS, lots_at_once=1, epochs=2, batch_size=20), store


def trained(name, folder, seed=1):
    from vision.training import loop

    return loop.train(*small_run(name, folder, seed))[0]


def flat(model):
    return np.concatenate([values.numpy().ravel() for values in model.state_dict().values()])


@pytest.mark.parametrize("name", ["digits", "context"])
def test_a_seed_gives_the_same_weights_even_if_the_run_is_interrupted(name, tmp_path, monkeypatch):
    from vision.training import loop

    whole, other, save = flat(trained(name, tmp_path / "a")), flat(trained(name, tmp_path / "b", 2)), loop._save

    def interrupt(state, path):
        save(state, path)
        if state["chunks_done"] == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(loop, "_save", interrupt)
    with pytest.raises(KeyboardInterrupt):
        trained(name, tmp_path / "c")
    assert np.array_equal(flat(trained(name, tmp_path / "c")), whole) and not np.array_equal(other, whole)


@pytest.mark.parametrize("name", ["centres", "edges", "sides", "cells", "digits"])
def test_opencv_computes_what_was_trained(name, tmp_path):
    import torch

    from vision.training.export import export
    from vision.training.recipes import RECIPES

    model, batch = trained(name, tmp_path), torch.rand(RECIPES[name].input_shape)
    expected = model(batch).detach().numpy()
    export(RECIPES[name], model, tmp_path / "exported.onnx")
    logits = forward(tmp_path / "exported.onnx", batch.numpy())
    assert logits == pytest.approx(expected[:, : logits.shape[1]], abs=0.01, rel=0.01)


def test_numpy_computes_what_was_trained(tmp_path, monkeypatch):
    import torch

    from vision.training.export import export
    from vision.training.recipes import CONTEXT

    model = trained("context", tmp_path)
    tokens, labels = Store(tmp_path, tmp_path, 1).load(LOTS, "context")
    grid = tokens[next(grids.each_grid(labels))].astype(np.float32)
    export(CONTEXT, model, tmp_path / "context.npz")
    monkeypatch.setattr(context, "WEIGHTS", tmp_path / "context.npz")
    monkeypatch.setattr(context, "_weights", context._weights.__wrapped__)
    content = model(torch.from_numpy(grid)[None])[:, : len(context.CONTENTS)].softmax(1).detach().numpy()
    assert context.read(grid).content.reshape(content.shape) == pytest.approx(content, abs=0.02)
