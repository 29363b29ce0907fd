"""Trains the context network, on the cell network's output for each cell."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch

from vision.arrays import Floats, Pixels
from vision.evidence import Style
from vision.recognise import context, network
from vision.recognise.appearance import appearance
from vision.training import loop, models
from vision.training.examples.grids import TINTED

Grid = tuple[Floats, Floats]  # These are its tokens and its labels, each as rows × cols × values.

STEP = 900  # A batch has about so many cells.
RATE = 2.5e-3
DROPPED = 0.08  # Without this input dropout, the network would learn its pages by heart.


def tokenised(lots: Iterable[tuple[Pixels, Floats]]) -> Iterator[Grid]:
    for crops, labels in lots:
        (scores, features), start = network.logits_and_features(crops), 0
        while start < len(crops):
            rows, cols = labels[start, :2]
            part = slice(start, start := start + rows * cols)
            cells = context.tokens(crops[part].reshape(rows, cols, *crops.shape[1:]), scores[part], features[part])
            yield cells.astype(np.float16), labels[part, 2:].reshape(rows, cols, -1)


def train(grids: list[Grid], passes: float, seed: int, *, afresh: bool) -> Any:
    random = Random(seed)
    sample = np.vstack([cells.reshape(-1, cells.shape[-1]) for cells, _ in grids[:2000]]).astype(np.float32)
    model = models.Context(torch.from_numpy(sample.mean(axis=0)), torch.from_numpy(sample.std(axis=0) + 0.1))
    if not afresh:
        with np.load(context.WEIGHTS) as shipped:
            model.load_state_dict({name: torch.from_numpy(values) for name, values in shipped.items()})
    tones = appearance(np.zeros((1, 1, network.CROP, network.CROP, 3), np.uint8), np.ones(1)).shape[-1]
    batches = [batch for _ in range(round(passes)) for batch in _batches(grids, random)]

    def losses() -> Iterator[Any]:
        for batch in batches:
            cells, labels = (torch.from_numpy(np.array(part)) for part in zip(*batch, strict=True))
            kept = (torch.rand(len(batch), 1, cells.shape[-1]) > DROPPED) / (1 - DROPPED)
            kept[..., -tones:] = 1  # Tones are never dropped, as a pale tint differs only a little.
            yield models.heads_loss(context.HEADS, model(cells.float(), kept).flatten(0, 1), labels.flatten(0, 2))

    loop.descend(model, losses(), len(batches), RATE)
    # This corrects the prior, because the extra tinted games make tints seem more common than they are.
    heads = list(context.HEADS)
    styles = sum(context.HEADS[name] for name in heads[: heads.index("style")])
    model.heads.bias.data[styles + list(Style).index(Style.TINT)] -= np.log1p(TINTED)
    return model


def _batches(grids: list[Grid], random: Random) -> list[list[Grid]]:
    """Returns one epoch. Augmentation: each grid is flipped and cropped, so that its cells get new neighbours."""
    by_size = defaultdict(list)
    for cells, labels in random.sample(grids, len(grids)):
        part = tuple(slice(random.choice([None, None, 1]) if side > 4 else None, None) for side in cells.shape[:2])
        flip = tuple(slice(None, None, random.choice([1, -1])) for _ in "rc")
        by_size[cells[part].shape[:2]].append((cells[part][flip], labels[part][flip]))
    batches = []
    for (rows, cols), alike in by_size.items():
        count = -(-STEP // (rows * cols))
        batches += [alike[start : start + count] for start in range(0, len(alike) - count // 2, count)]
    return random.sample(batches, len(batches))


def export(model: Any, path: Path) -> None:
    np.savez(path, **{name: values.numpy().astype(np.float16) for name, values in model.state_dict().items()})
