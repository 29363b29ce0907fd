"""Fine-tunes the shipped cell network on a user's pictures and fonts, for `kuromasu train`.

Half of each batch is the user's cells, which are trained on their labels. The other half is simulated cells, on which
the network is trained to agree with the shipped one (distillation). Together with a decay towards the shipped weights,
this keeps it from forgetting what it knew.

A typeface that Tesseract cannot read is labelled as handwriting, which the network reads alone and more cautiously.
"""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any

import cv2
import numpy as np
import torch
from torch.nn import functional

from vision.arrays import Floats, Pixels
from vision.recognise.network import HEADS, WEIGHTS, Kind, normalise
from vision.training.examples import cells
from vision.training.examples.cells import COVERED, IGNORED, KIND, TENS, TURN, UNITS, WRITTEN
from vision.training.losses import HEAD_WEIGHTS, heads_loss
from vision.training.tuning.graph import Graph
from vision.training.tuning.labelled import NO_NUMBER, SIDE, LabelledGrid, centred
from vision.training.tuning.legibility import MAX_MISNAMED, Misreadings, defeats_tesseract
from vision.training.tuning.rehearsal import simulated
from vision.training.tuning.result import Accuracy, Tuned

Examples = tuple[Pixels, Floats]

NEW, REHEARSED = 48, 48  # A batch has so many cells of each sort.
STEPS_A_PAGE = 2  # One page is simulated for so many steps, so each of its cells is seen a few times.
TRIAL_SHARE = 0.15  # This many more pages, as a share, are drawn only to measure the accuracy before and after.
# The learning rate is relative to each layer's typical weight, because folding in batch norm left the layers at
# different scales.
RATE = 0.012
PULL = 0.002  # At the full learning rate, each step moves the weights this share of the way back to the shipped ones.
TEMPERATURE = 2.0  # Distilling at this temperature keeps the second guesses too, from which doubts are made.
BY_HAND = 0.9  # A grid whose mean probability of handwriting is above this was copied by hand.
NO_CLUES = [kind for kind in Kind if kind not in (Kind.NUMBER, Kind.QUESTION, Kind.OTHER)]


def tune(
    grids: Sequence[LabelledGrid],
    kept_aside: Sequence[LabelledGrid],
    fonts: Sequence[Path],
    metadata: Mapping[str, str],
    steps: int,
    threads: int,
    seed: int,
    advance: Callable[[], None],
) -> Tuned:
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    random, shipped, tuned = Random(seed), Graph(WEIGHTS), Graph(WEIGHTS)
    pages = min(max(4, steps // STEPS_A_PAGE), 1000)
    clues = [grid for grid in grids if grid.one_medium]
    numbers = sum(int((grid.numbers >= 0).sum()) for grid in clues)
    strange = sum(grid.misreadings.misnamed for grid in clues) > max(2, MAX_MISNAMED * numbers)
    strange_fonts = [face for face in fonts if strange or defeats_tesseract(face)]
    datasets = [_labelled(grids, shipped, strange, bool(strange_fonts))] if grids else []
    if fonts:
        drawn = [_in_font(face, -(-pages // len(fonts)), face in strange_fonts, random) for face in fonts]
        datasets.append(
            (np.concatenate([crops for crops, _ in drawn]), np.concatenate([labels for _, labels in drawn]))
        )
    _train(tuned, shipped, datasets, simulated((), pages, random), steps, random, advance)

    trials = {"pictures": _labelled(kept_aside, shipped)} if kept_aside else {}
    for name, faces in {"fonts": fonts, "others": ()}.items() if fonts else [("others", ())]:
        trials[name] = simulated(faces, max(4, round(TRIAL_SHARE * pages)), random)
    accuracies = {name: _accuracy(shipped, tuned, *trial) for name, trial in trials.items()}
    return Tuned(tuned.exported(metadata), accuracies, bool(strange or strange_fonts))


def _train(
    tuned: Graph,
    shipped: Graph,
    datasets: Sequence[Examples],
    known: Examples,
    steps: int,
    random: Random,
    advance: Callable[[], None],
) -> None:
    groups = [
        {"params": [weights], "lr": RATE * float(weights.detach().square().mean().sqrt())}
        for weights in tuned.parameters.values()
    ]
    optimiser = torch.optim.Adam(groups)
    for step in range(steps):
        pace = min(1, 10 * (step + 1) / steps) * (1 + np.cos(np.pi * step / steps)) / 2
        for group in optimiser.param_groups:
            group["lr"] = pace * group.setdefault("full_lr", group["lr"])
        new = [_batch(dataset, NEW // len(datasets), random) for dataset in datasets]
        taught, labels = (torch.cat(part) for part in zip(*new, strict=True))
        rehearsed, _ = _batch(known, REHEARSED, random)
        with torch.no_grad():
            teacher_logits = shipped(rehearsed)
        logits = tuned(torch.cat([taught, rehearsed]))
        loss = heads_loss(HEADS, logits[: len(taught)], labels) + 2 * _distillation_loss(
            logits[len(taught) :], teacher_logits
        )
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        with torch.no_grad():
            for name, weights in tuned.parameters.items():
                weights.lerp_(shipped.parameters[name], PULL * pace)
        advance()


def _in_font(face: Path, pages: int, strange: bool, random: Random) -> Examples:
    """Returns examples in that font. They are mostly numbers, since the network already knows the rest of a page."""
    crops, labels = simulated([face], max(pages, 4), random)
    in_print = labels[:, WRITTEN] == 0
    labels[in_print, WRITTEN] = strange
    kept = in_print | (np.arange(len(labels)) % 8 == 0)
    return crops[kept], labels[kept]


def _labelled(grids: Sequence[LabelledGrid], shipped: Graph, strange: bool = False, mixed: bool = False) -> Examples:
    """Returns examples from the user's grids. A label gives only the numbers, so the shipped network labels the rest.

    `strange` says that Tesseract cannot read these grids, and `mixed` that it cannot read one of this run's fonts.
    """
    crops, labels = [], []
    for grid in grids:
        heads, numbered = _heads(shipped, grid.crops), grid.numbers >= 0
        label = np.full((len(numbered), len(HEADS)), IGNORED)
        label[numbered, TENS], label[numbered, UNITS] = np.divmod(grid.numbers[numbered], 10)
        label[numbered, KIND], label[numbered, TURN], label[numbered, COVERED] = Kind.NUMBER, 0, 0
        written = heads["written"].argmax(axis=1) == 1
        # An unusual typeface can look handwritten in places, and such clues would be dropped as a player's notes.
        by_hand = np.mean(heads["written"][numbered, 1]) > BY_HAND
        medium = 1 if by_hand or (strange and grid.misreadings != Misreadings()) else IGNORED if strange or mixed else 0
        label[numbered, WRITTEN] = medium if grid.one_medium else written[numbered]
        pencilled = written & (heads["kind"].argmax(axis=1) == Kind.NUMBER)
        empty = (grid.numbers == NO_NUMBER) & ~pencilled
        label[empty, KIND] = np.array(NO_CLUES)[heads["kind"][empty][:, NO_CLUES].argmax(axis=1)]
        label[empty, COVERED] = heads["covered"][empty].argmax(axis=1)
        few_empty = np.flatnonzero(empty)[:: max(1, 2 * empty.sum() // max(1, numbered.sum()))]
        kept = [*np.flatnonzero(numbered), *few_empty]
        crops.append(grid.crops[kept])
        labels.append(label[kept])
    return np.concatenate(crops), np.concatenate(labels)


def _batch(examples: Examples, count: int, random: Random) -> tuple[Any, Any]:
    crops, labels = examples
    chosen = random.choices(range(len(crops)), k=count)
    values, truth = cells.batch(np.array([_varied(crops[index], random) for index in chosen]), labels[chosen], random)
    return torch.from_numpy(values), torch.from_numpy(truth).long()


def _varied(crop: Pixels, random: Random) -> Pixels:
    """Augmentation: a few pictures must stand for every size, weight and theme."""
    linear = np.eye(2) * random.uniform(0.85, 1.15) + [[random.gauss(0, 0.04) for _ in "xy"] for _ in "xy"]
    middle = np.full(2, (SIDE - 1) / 2)
    warp = np.column_stack([linear, middle - linear @ middle])
    crop = cv2.warpAffine(crop, warp, (SIDE, SIDE), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    if random.random() < 0.4:
        crop = cv2.GaussianBlur(crop, (0, 0), random.uniform(0.4, 1.1))
    if random.random() < 0.3:
        grain = np.random.default_rng(random.getrandbits(32)).normal(0, random.uniform(1, 6), (SIDE, SIDE, 1))
        crop = (crop * random.uniform(0.4, 1) + grain).clip(0, 255).astype(np.uint8)
    if random.random() < 0.2:
        crop = cv2.addWeighted(crop, 0.5, random.choice([cv2.erode, cv2.dilate])(crop, np.ones((2, 2))), 0.5, 0)
    return 255 - crop if random.random() < 0.12 else crop


def _distillation_loss(logits: Any, teacher_logits: Any) -> Any:
    heads = (torch.split(one / TEMPERATURE, list(HEADS.values()), dim=1) for one in (logits, teacher_logits))
    return TEMPERATURE**2 * sum(
        HEAD_WEIGHTS[name] * functional.kl_div(now.log_softmax(1), then.softmax(1), reduction="batchmean")
        for name, now, then in zip(HEADS, *heads, strict=True)
    )


def _heads(network: Graph, crops: Pixels) -> dict[str, Floats]:
    with torch.no_grad():
        logits = torch.cat([network(part) for part in torch.from_numpy(normalise(centred(crops))).split(256)])
    return {name: head.softmax(1).numpy() for name, head in zip(HEADS, logits.split([*HEADS.values()], 1), strict=True)}


def _accuracy(shipped: Graph, tuned: Graph, crops: Pixels, labels: Floats) -> Accuracy:
    numbered = labels[:, KIND] == Kind.NUMBER

    def right(network: Graph) -> int:
        heads = _heads(network, crops)
        predicted = np.column_stack([head.argmax(axis=1) for head in heads.values()])
        met = (predicted == labels) | (labels == IGNORED)
        return int(met[numbered][:, [KIND, TENS, UNITS, COVERED]].all(axis=1).sum())

    return Accuracy(right(shipped), right(tuned), int(numbered.sum()))
