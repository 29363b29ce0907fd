"""Trains one network on its examples, and exports it for OpenCV."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch

from vision.arrays import Floats, Pixels
from vision.detect.network import CENTRES_WEIGHTS, EDGES_WEIGHTS, SIDES_WEIGHTS
from vision.recognise.digits import WEIGHTS as DIGITS_WEIGHTS
from vision.recognise.network import BATCH, CROP, WEIGHTS
from vision.training import models
from vision.training.examples import cells, centres, digits, edges, sides


@dataclass(frozen=True)
class Recipe:
    build: Callable[[], Any]
    loss: Callable[[Any, Any], Any]
    batch: Callable[[Pixels, Floats, Random], tuple[Floats, Floats]]
    step: int  # This is the batch size.
    rate: float
    shape: tuple[int, ...]  # An exported batch of one may have any height and width.
    weights: Path


RECIPES = {
    "centres": Recipe(models.centres, models.centres_loss, centres.batch, 16, 3e-3, (1, 2, 96, 96), CENTRES_WEIGHTS),
    "edges": Recipe(models.edges, models.edges_loss, edges.batch, 16, 2e-3, (1, 3, 96, 96), EDGES_WEIGHTS),
    "sides": Recipe(models.sides, models.sides_loss, sides.batch, 48, 2e-3, (1, 6, 48, 200), SIDES_WEIGHTS),
    "cells": Recipe(models.cells, models.cells_loss, cells.batch, 128, 2e-3, (BATCH, 3, CROP, CROP), WEIGHTS),
    "digits": Recipe(
        models.digits, models.digits_loss, digits.batch, 128, 3e-3, (BATCH, 3, CROP, CROP), DIGITS_WEIGHTS
    ),
}


def train(recipe: Recipe, model: Any, inputs: Pixels, labels: Floats, passes: float, seed: int) -> None:
    random, shuffler = Random(seed), np.random.default_rng(seed)
    steps = int(passes * len(inputs) / recipe.step)
    order = np.concatenate([shuffler.permutation(len(inputs)) for _ in range(int(passes) + 1)])
    # It doubles the speed on a processor that has it, and is far slower on any other.
    half_precision = torch.cpu._is_avx512_bf16_supported()

    def losses() -> Iterator[Any]:
        for chosen in order[: steps * recipe.step].reshape(steps, -1):
            values, truth = map(torch.from_numpy, recipe.batch(inputs[chosen], labels[chosen], random))
            with torch.autocast("cpu", torch.bfloat16, enabled=half_precision):
                scores = model(values.contiguous(memory_format=torch.channels_last))
            yield recipe.loss(scores.float(), truth)

    descend(model.to(memory_format=torch.channels_last), losses(), steps, recipe.rate)


def descend(model: Any, losses: Iterator[Any], steps: int, rate: float) -> None:
    torch.set_flush_denormal(True)
    optimiser = torch.optim.AdamW(model.train().parameters(), weight_decay=0.04, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=steps, pct_start=0.08)
    recent, start = [], time.monotonic()
    for step, loss in enumerate(losses, 1):
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 3.0)
        optimiser.step()
        schedule.step()
        recent.append(loss.item())
        if len(recent) >= steps / 20:
            print(f"step {step} of {steps}: loss {np.mean(recent):.4f}, {time.monotonic() - start:.0f} s", flush=True)
            recent = []
    model.eval()


def export(recipe: Recipe, model: Any, path: Path) -> None:
    maps = ("input", "scores") if model.eval()(torch.zeros(recipe.shape)).ndim == 4 else ("input",)
    any_size = {name: {2: f"{name}_height", 3: f"{name}_width"} for name in maps if recipe.shape[0] == 1}
    of_cells = recipe.build is models.cells
    torch.onnx.export(
        (models.ExportedCells(model) if of_cells else model).to(memory_format=torch.contiguous_format).eval(),
        (torch.zeros(recipe.shape),),
        str(path),
        input_names=["input"],
        output_names=["scores", "features"] if of_cells else ["scores"],
        dynamic_axes=any_size,
        opset_version=13,
        dynamo=False,
    )
