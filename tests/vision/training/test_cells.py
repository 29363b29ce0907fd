"""The cells that the network learns from. Training itself needs PyTorch, and is `make train`."""

from pathlib import Path
from random import Random

import numpy as np
import pytest
from PIL import ImageFont

from vision.recognise import network
from vision.training.examples import IGNORED, example
from vision.training.typefaces import Family


@pytest.fixture(scope="module")
def families(tmp_path_factory):
    face = tmp_path_factory.mktemp("fonts") / "face.ttf"
    Path(face).write_bytes(ImageFont.load_default(10).font_bytes)
    return [Family("default", "sans", (face,), held_out=True)]


def cells(families, seed, count):
    random = Random(seed)
    return map(np.array, zip(*(example(families, random) for _ in range(count)), strict=True))


def test_a_seed_gives_the_same_cells(families):
    (one, _), (again, _), (other, _) = (cells(families, seed, 20) for seed in (1, 1, 2))
    assert np.array_equal(one, again) and not np.array_equal(one, other)


def test_the_shipped_network_is_small_and_reads_what_training_draws(families):
    crops, labels = cells(families, 3, 400)
    probabilities, upright = network.classify(crops), labels[:, 1] != IGNORED
    assert network.WEIGHTS.stat().st_size < 3e6
    assert np.mean(probabilities.kind.argmax(axis=1) == labels[:, 0]) > 0.9
    assert np.mean((probabilities.numbers.argmax(axis=1) == 10 * labels[:, 1] + labels[:, 2])[upright]) > 0.9
