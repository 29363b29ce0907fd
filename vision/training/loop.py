"""Trains one network on its examples, and exports it for OpenCV."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch

from vision.arrays import Floats, Pixels
from vision.detect.network import CENTRES_WEIGHTS, EDGES_WEIGHTS, SIDES_WEIGHTS
from vision.recognise.network import BATCH, CROP, WEIGHTS
from vision.training import models
from vision.training.examples import cells, centres, edges, sides


@dataclass(frozen=True)
class Recipe:
    build: Callable[[], Any]
    loss: Callable[[Any, Any], Any]
    batch: Callable[[Pixels, Floats, Random], tuple[Floats, Floats]]
    step: int  # examples at a time
    rate: float
    shape: tuple[int, ...]  # of the exported input; a batch of one may have any height and width
    weights: Path


RECIPES = {
    "centres": Recipe(models.centres, models.centres_loss, centres.batch, 16, 6e-3, (1, 2, 96, 96), CENTRES_WEIGHTS),
    "edges": Recipe(models.edges, models.edges_loss, edges.batch, 16, 4e-3, (1, 3, 96, 96), EDGES_WEIGHTS),
    "sides": Recipe(models.sides, models.sides_loss, sides.batch, 48, 4e-3, (1, 6, 48, 200), SIDES_WEIGHTS),
    "cells": Recipe(models.cells, models.cells_loss, cells.batch, 96, 3e-3, (BATCH, 3, CROP, CROP), WEIGHTS),
}


def train(recipe: Recipe, model: Any, inputs: Pixels, labels: Floats, passes: float, seed: int) -> None:
    random, shuffler, start = Random(seed), np.random.default_rng(seed), time.monotonic()
    steps = int(passes * len(inputs) / recipe.step)
    order = np.concatenate([shuffler.permutation(len(inputs)) for _ in range(int(passes) + 1)])
    torch.set_flush_denormal(True)
    model.to(memory_format=torch.channels_last).train()
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.04, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, recipe.rate, total_steps=steps, pct_start=0.08)
    half_precision = torch.cpu._is_avx512_bf16_supported()  # twice as fast where the processor has it, else far slower
    losses = []
    for step, chosen in enumerate(order[: steps * recipe.step].reshape(steps, -1), 1):
        values, truth = map(torch.from_numpy, recipe.batch(inputs[chosen], labels[chosen], random))
        with torch.autocast("cpu", torch.bfloat16, enabled=half_precision):
            scores = model(values.contiguous(memory_format=torch.channels_last))
        loss = recipe.loss(scores.float(), truth)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if len(losses) >= steps / 20:
            print(
                f"step {step} of {steps}: loss {np.nanmean(losses):.4f}, {time.monotonic() - start:.0f} s", flush=True
            )
            losses = []
    model.eval()


def export(recipe: Recipe, model: Any, path: Path) -> None:
    maps = ("input", "scores") if model.eval()(torch.zeros(recipe.shape)).ndim == 4 else ("input",)
    any_size = {name: {2: f"{name}_height", 3: f"{name}_width"} for name in maps if recipe.shape[0] == 1}
    torch.onnx.export(
        model.to(memory_format=torch.contiguous_format).eval(),
        (torch.zeros(recipe.shape),),
        str(path),
        input_names=["input"],
        output_names=["scores"],
        dynamic_axes=any_size,
        opset_version=13,
        dynamo=False,
    )
