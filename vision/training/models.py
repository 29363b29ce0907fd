"""The layers of each network, and what it is punished for."""

from typing import Any

import torch
from torch import nn
from torch.nn import functional

from vision.recognise.network import CROP, HEADS
from vision.training.examples.cells import IGNORED
from vision.training.examples.edges import NEITHER

HEAD_WEIGHTS = {
    "kind": 1,
    "tens": 0.7,
    "units": 1,
    "turn": 0.3,
    "circled": 0.1,
    "written": 0.5,
    "struck": 0.1,
    "covered": 1,
}


def _layer(inputs: int, outputs: int, size: int = 3, stride: int = 1, dilation: int = 1, pad: int | None = None) -> Any:
    padding = dilation * (size // 2) if pad is None else pad
    convolution = nn.Conv2d(inputs, outputs, size, stride, padding, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(True))


class Residual(nn.Sequential):  # type: ignore[misc]
    def forward(self, features: Any) -> Any:
        return features + super().forward(features)


def cells() -> Any:
    return nn.Sequential(
        _layer(3, 32, size=4, stride=2, pad=1),
        _layer(32, 48, stride=2),
        Residual(_layer(48, 48), _layer(48, 48)),
        _layer(48, 96, stride=2),
        _layer(96, 64),
        nn.Flatten(),
        nn.Linear(64 * (CROP // 8) ** 2, 192, bias=False),
        nn.BatchNorm1d(192),
        nn.ReLU(True),
        nn.Linear(192, sum(HEADS.values())),
    )


def cells_loss(scores: Any, labels: Any) -> Any:
    heads = zip(HEADS, scores.split(list(HEADS.values()), dim=1), labels.T, strict=True)
    return sum(
        HEAD_WEIGHTS[name] * functional.cross_entropy(head, label, ignore_index=IGNORED).nan_to_num()
        for name, head, label in heads
    )


def centres() -> Any:
    wide = [_layer(16, 32, stride=2), Residual(_layer(32, 32)), Residual(_layer(32, 32, dilation=2)), _layer(32, 32)]
    return nn.Sequential(
        _layer(2, 16, size=6, stride=4, pad=1),
        _layer(16, 16),
        Residual(*wide, nn.ConvTranspose2d(32, 16, 2, 2)),
        _layer(16, 16),
        nn.Conv2d(16, 3 * 4, 1),
    )


def centres_loss(scores: Any, labels: Any) -> Any:
    known = ~labels.isnan()
    errors = functional.binary_cross_entropy_with_logits(
        functional.pixel_shuffle(scores, 2), labels.nan_to_num(), reduction="none"
    )
    return (errors * known).mean(dim=(0, 2, 3)) @ torch.tensor([4.0, 2.0, 0.5])


def edges() -> Any:
    return nn.Sequential(
        _layer(3, 16, size=4, stride=2, pad=1),
        _layer(16, 32, size=4, stride=2, pad=1),
        _layer(32, 32, size=2, stride=2, pad=0),
        Residual(_layer(32, 32)),
        _layer(32, 64, stride=3, pad=0),
        Residual(_layer(64, 64)),
        Residual(_layer(64, 32, size=1), _layer(32, 64, dilation=2)),
        Residual(_layer(64, 32, size=1), _layer(32, 64)),
        Residual(_layer(64, 32, size=1), _layer(32, 64)),
        nn.Conv2d(64, 2 * 4, 1),
    )


def edges_loss(scores: Any, labels: Any) -> Any:
    maps = functional.pixel_shuffle(scores, 2).permute(0, 2, 3, 1)[:, :-1, :-1]

    def labelled(rows: int, cols: int) -> tuple[Any, Any]:
        known = ~labels[:, rows::2, cols::2, 0].isnan()
        return maps[:, rows::2, cols::2][known], labels[:, rows::2, cols::2][known]

    costs = torch.tensor([1.0, 2.0, 1.0])  # to miss a cut is to solve the wrong puzzle
    (offsets, true_offsets), (inside, truly_inside) = labelled(0, 0), labelled(1, 1)
    sides, true_sides = (torch.cat(pair) for pair in zip(labelled(0, 1), labelled(1, 0), strict=True))
    return (
        6 * functional.smooth_l1_loss(offsets, true_offsets, beta=0.02)
        + functional.binary_cross_entropy_with_logits(inside[:, 0], truly_inside[:, 0])
        + 3 * functional.cross_entropy(functional.pad(sides, (0, NEITHER - 1)), true_sides[:, 0].long(), costs)
    )


class Pooled(nn.Module):  # type: ignore[misc]
    """The mean and the most along a side of any length: every line leaves a stub, but only one cell half a digit."""

    def forward(self, features: Any) -> Any:
        pooled = functional.adaptive_avg_pool2d(features, 1), functional.adaptive_max_pool2d(features, 1)
        return torch.cat(pooled, dim=1).flatten(1)


def sides() -> Any:
    return nn.Sequential(
        _layer(6, 24, size=4, stride=2, pad=1),
        _layer(24, 32, stride=2),
        _layer(32, 32, stride=2),
        nn.Conv2d(32, 56, (6, 3), padding=(0, 1), bias=False),
        nn.BatchNorm2d(56),
        nn.ReLU(True),
        nn.Conv2d(56, 48, (1, 3), padding=(0, 1), bias=False),
        nn.BatchNorm2d(48),
        nn.ReLU(True),
        Pooled(),
        nn.Linear(2 * 48, 40),
        nn.ReLU(True),
        nn.Linear(40, 2),
    )


def sides_loss(scores: Any, labels: Any) -> Any:
    costs = (2 - labels).nan_to_num()  # a missed cut costs more
    return functional.binary_cross_entropy_with_logits(scores, labels.nan_to_num(), costs)
