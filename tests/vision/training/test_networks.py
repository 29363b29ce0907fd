"""What PyTorch trains is what OpenCV and numpy run."""

from random import Random

import numpy as np
import pytest

from vision.inference import forward
from vision.recognise import context, network
from vision.training.examples import digits, grids
from vision.training.pages.design import Materials
from vision.training.pages.scene import random_scene

pytestmark = pytest.mark.torch


def examples(maker):
    random = Random(1)
    pairs = [pair for _ in range(6) for pair in maker.examples(random_scene(random, Materials()), random)]
    return map(np.array, zip(*pairs, strict=True))


def test_the_context_network_says_the_same_in_numpy(tmp_path, monkeypatch):
    import torch

    from vision.training import context_loop

    pages = list(context_loop.tokenised([tuple(examples(grids))]))
    model, cells = context_loop.train(pages * 100, 1, 1, afresh=False), pages[0][0].astype(np.float32)
    context_loop.export(model, tmp_path / "context.npz")
    monkeypatch.setattr(context, "WEIGHTS", tmp_path / "context.npz")
    monkeypatch.setattr(context, "_weights", context._weights.__wrapped__)
    content = model(torch.from_numpy(cells)[None])[0, :, : len(context.CONTENTS)].softmax(1).detach().numpy()
    assert context.read(cells).content.reshape(content.shape) == pytest.approx(content, abs=0.02)


def test_a_warm_start_goes_on_from_the_shipped_weights():
    import torch

    from vision.training.loop import RECIPES
    from vision.training.warm_start import warm_start

    recipe = RECIPES["digits"]
    model, batch = recipe.build(), recipe.batch(*examples(digits), Random(1))[0]
    warm_start(model, recipe.weights, torch.from_numpy(batch))
    some = batch[: network.BATCH]
    assert model(torch.from_numpy(some)).detach().numpy() == pytest.approx(forward(recipe.weights, some), abs=0.05)
