"""Teaches the shipped reader a user's pictures and fonts.

Each batch is part new cells, which are held to their labels, and part simulated ones, on which the network is held to
what the shipped one says (distillation). That, and a pull towards the shipped weights, keeps what it knew.

A typeface that Tesseract cannot read is taught as handwriting, which the network reads alone and more warily.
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
from vision.training.examples.labelled import NO_NUMBER, SIDE, LabelledGrid, centred
from vision.training.examples.rehearsal import simulated
from vision.training.examples.witness import MOST_MISNAMED, Slips, defeats_tesseract
from vision.training.graph import Graph
from vision.training.models import HEAD_WEIGHTS, heads_loss
from vision.training.trial import Accuracy, Tuned

Examples = tuple[Pixels, Floats]

NEW, REHEARSED = 48, 48  # cells in a batch
STEPS_A_PAGE = 2  # so each simulated cell is seen a few times
TRIAL_SHARE = 0.15  # as many pages again are drawn only to be read before and after
RATE = 0.012  # as a share of each layer's typical weight, since folding in batch norm left them at different scales
PULL = 0.002  # of the way back to the shipped weights, at each step at the full rate
TEMPERATURE = 2.0  # so that the shipped reader's second guesses are kept too: doubts are made of them
BY_HAND = 0.9  # a grid's mean probability of handwriting, above which it was copied by hand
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
    strange = sum(grid.slips.misnamed for grid in clues) > max(2, MOST_MISNAMED * numbers)
    strange_fonts = [face for face in fonts if strange or defeats_tesseract(face)]
    lessons = [_labelled(grids, shipped, strange, bool(strange_fonts))] if grids else []
    if fonts:
        drawn = [_in_font(face, -(-pages // len(fonts)), face in strange_fonts, random) for face in fonts]
        lessons.append((np.concatenate([crops for crops, _ in drawn]), np.concatenate([labels for _, labels in drawn])))
    _train(tuned, shipped, lessons, simulated((), pages, random), steps, random, advance)

    trials = {"pictures": _labelled(kept_aside, shipped)} if kept_aside else {}
    for name, faces in {"fonts": fonts, "others": ()}.items() if fonts else [("others", ())]:
        trials[name] = simulated(faces, max(4, round(TRIAL_SHARE * pages)), random)
    accuracies = {name: _accuracy(shipped, tuned, *trial) for name, trial in trials.items()}
    return Tuned(tuned.exported(metadata), accuracies, bool(strange or strange_fonts))


def _train(
    tuned: Graph,
    shipped: Graph,
    lessons: Sequence[Examples],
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
        new = [_batch(lesson, NEW // len(lessons), random) for lesson in lessons]
        taught, labels = (torch.cat(part) for part in zip(*new, strict=True))
        rehearsed, _ = _batch(known, REHEARSED, random)
        with torch.no_grad():
            said = shipped(rehearsed)
        scores = tuned(torch.cat([taught, rehearsed]))
        loss = heads_loss(HEADS, scores[: len(taught)], labels) + 2 * _drift(scores[len(taught) :], said)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        with torch.no_grad():
            for name, weights in tuned.parameters.items():
                weights.lerp_(shipped.parameters[name], PULL * pace)
        advance()


def _in_font(face: Path, pages: int, strange: bool, random: Random) -> Examples:
    """Mostly its numbers, since the rest of a page is known already."""
    crops, labels = simulated([face], max(pages, 4), random)
    in_print = labels[:, WRITTEN] == 0
    labels[in_print, WRITTEN] = strange
    kept = in_print | (np.arange(len(labels)) % 8 == 0)
    return crops[kept], labels[kept]


def _labelled(grids: Sequence[LabelledGrid], shipped: Graph, strange: bool = False, mixed: bool = False) -> Examples:
    """A label says only which cells hold which numbers. The shipped reader says what else an empty cell holds.

    `strange` says that Tesseract cannot read these grids, and `mixed` that it cannot read a font of this tuning.
    """
    crops, labels = [], []
    for grid in grids:
        heads, numbered = _heads(shipped, grid.crops), grid.numbers >= 0
        label = np.full((len(numbered), len(HEADS)), IGNORED)
        label[numbered, TENS], label[numbered, UNITS] = np.divmod(grid.numbers[numbered], 10)
        label[numbered, KIND], label[numbered, TURN], label[numbered, COVERED] = Kind.NUMBER, 0, 0
        written = heads["written"].argmax(axis=1) == 1
        # A strange print looks like a pen here and there, and those clues would be dropped as a player's notes.
        by_hand = np.mean(heads["written"][numbered, 1]) > BY_HAND
        medium = 1 if by_hand or (strange and grid.slips != Slips()) else IGNORED if strange or mixed else 0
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
    """A few pictures must stand for all sizes, weights and themes; and two typefaces for all that were known."""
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


def _drift(scores: Any, said: Any) -> Any:
    heads = (torch.split(one / TEMPERATURE, list(HEADS.values()), dim=1) for one in (scores, said))
    return TEMPERATURE**2 * sum(
        HEAD_WEIGHTS[name] * functional.kl_div(now.log_softmax(1), then.softmax(1), reduction="batchmean")
        for name, now, then in zip(HEADS, *heads, strict=True)
    )


def _heads(network: Graph, crops: Pixels) -> dict[str, Floats]:
    with torch.no_grad():
        scores = torch.cat([network(part) for part in torch.from_numpy(normalise(centred(crops))).split(256)])
    return {name: head.softmax(1).numpy() for name, head in zip(HEADS, scores.split([*HEADS.values()], 1), strict=True)}


def _accuracy(shipped: Graph, tuned: Graph, crops: Pixels, labels: Floats) -> Accuracy:
    numbered = labels[:, KIND] == Kind.NUMBER

    def right(network: Graph) -> int:
        heads = _heads(network, crops)
        said = np.column_stack([head.argmax(axis=1) for head in heads.values()])
        met = (said == labels) | (labels == IGNORED)
        return int(met[numbered][:, [KIND, TENS, UNITS, COVERED]].all(axis=1).sum())

    return Accuracy(right(shipped), right(tuned), int(numbered.sum()))
