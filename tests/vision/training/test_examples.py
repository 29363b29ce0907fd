"""What the networks learn from. Training itself needs PyTorch, and is `make train`."""

import json
from hashlib import sha256
from random import Random

import numpy as np
import pytest

from vision.inference import WEIGHTS_FOLDER
from vision.recognise import context, network
from vision.training.examples import cells, centres, edges, grids, sides
from vision.training.pages.design import Materials
from vision.training.pages.scene import random_scene

PLAIN = Materials()


def examples(kind, seed, pages):
    random = Random(seed)
    pairs = [pair for _ in range(pages) for pair in kind.examples(random_scene(random, PLAIN), random)]
    return kind.batch(*map(np.array, zip(*pairs, strict=True)), random)


@pytest.mark.parametrize("kind", [cells, centres, edges, sides])
def test_a_seed_gives_the_same_examples(kind):
    (one, _), (again, _), (other, _) = (examples(kind, seed, 3) for seed in (1, 1, 2))
    assert np.array_equal(one, again) and not np.array_equal(one, other)


def test_the_shipped_reader_is_small_and_reads_what_training_draws():
    random = Random("never trained on")
    pairs = [pair for _ in range(30) for pair in cells.examples(random_scene(random, PLAIN), random)]
    crops, labels = map(np.array, zip(*pairs, strict=True))
    read = network.classify(crops[:, cells.SLACK : -cells.SLACK, cells.SLACK : -cells.SLACK])
    sorted_, numbers = labels[:, cells.KIND] != cells.IGNORED, labels[:, cells.TENS] != cells.IGNORED
    assert network.WEIGHTS.stat().st_size < 3e6
    assert np.mean((read.kind.argmax(axis=1) == labels[:, cells.KIND])[sorted_]) > 0.93
    assert np.mean((read.numbers.argmax(axis=1) == labels[:, [cells.TENS, cells.UNITS]] @ [10, 1])[numbers]) > 0.9


def test_the_grids_network_reads_what_training_draws():
    random, right = Random("never trained on"), []
    for _ in range(12):
        crops, labels = map(np.array, zip(*grids.examples(random_scene(random, PLAIN), random), strict=True))
        tokens = context.tokens(crops.reshape(*labels[0, :2], *crops.shape[1:]), *network.logits_and_features(crops))
        inside = labels[:, 2] != cells.IGNORED  # A keypad's cell has no content to compare.
        right += list((context.read(tokens).content.argmax(axis=2).ravel() == labels[:, 2])[inside])
    assert np.mean(right) > 0.97


def test_the_shipped_weights_are_those_that_training_recorded():
    record = json.loads((WEIGHTS_FOLDER / "training.json").read_text())
    shipped = {file.name: sha256(file.read_bytes()).hexdigest() for file in WEIGHTS_FOLDER.glob("*.[on]*")}
    assert shipped == {name: facts["sha256"] for name, facts in record["networks"].items()}


def test_a_large_grid_is_read_in_blocks_of_a_bounded_size(monkeypatch):
    sizes = []
    monkeypatch.setattr(context, "_forward", lambda block, _: sizes.append(block.shape[0] * block.shape[1]) or 0)
    context.read(np.zeros((100, 100, 1)))
    assert (sum(sizes), max(sizes) <= context.BLOCK**2) == (100 * 100, True)
