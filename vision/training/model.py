"""The network's layers, its training loop and its export."""

import time
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn

from vision.arrays import Floats, Pixels
from vision.recognise.network import BATCH, CROP, HEADS, normalise
from vision.training.examples import IGNORED

STEP = 128
HEAD_WEIGHTS = (1.0, 0.7, 1.0, 0.3, 0.1)


def build() -> Any:
    def layer(inputs: int, outputs: int, size: int = 3, stride: int = 1) -> list[Any]:
        return [nn.Conv2d(inputs, outputs, size, stride, size // 2, bias=False), nn.BatchNorm2d(outputs), nn.ReLU(True)]

    return nn.Sequential(
        *layer(1, 24, size=5, stride=2),
        *layer(24, 48, stride=2),
        *layer(48, 48),
        *layer(48, 48),
        *layer(48, 96, stride=2),
        *layer(96, 64),
        nn.Flatten(),
        nn.Linear(64 * (CROP // 8) ** 2, 160, bias=False),
        nn.BatchNorm1d(160),
        nn.ReLU(True),
        nn.Linear(160, sum(HEADS.values())),
    )


def train(crops: Pixels, labels: Floats, epochs: int, seed: int, threads: int) -> Any:
    torch.manual_seed(seed)
    torch.set_num_threads(threads)
    model = build().to(memory_format=torch.channels_last)
    steps, shuffler, start = len(crops) // STEP, np.random.default_rng(seed), time.monotonic()
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, total_steps=epochs * steps, pct_start=0.1)
    for epoch in range(epochs):
        total = 0.0
        for batch in shuffler.permutation(len(crops))[: steps * STEP].reshape(steps, STEP):
            loss = _loss(model(torch.from_numpy(normalise(crops[batch]))), torch.from_numpy(labels[batch]))
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
            total += loss.item()
        print(f"epoch {epoch + 1} of {epochs}: loss {total / steps:.4f}, {time.monotonic() - start:.0f} s", flush=True)
    return model.eval()


def _loss(scores: Any, labels: Any) -> Any:
    heads = zip(HEAD_WEIGHTS, scores.split(list(HEADS.values()), dim=1), labels.T, strict=True)
    return sum(weight * nn.functional.cross_entropy(head, label, ignore_index=IGNORED) for weight, head, label in heads)


def export(model: Any, path: Path) -> None:
    plain = model.to(memory_format=torch.contiguous_format)
    torch.onnx.export(plain, (torch.zeros(BATCH, 1, CROP, CROP),), str(path), opset_version=13, dynamo=False)
