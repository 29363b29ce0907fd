"""The layers of each network."""

from typing import Any

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from vision.recognise import context
from vision.recognise import digits as digit_reader
from vision.recognise.appearance import appearance
from vision.recognise.network import CROP, HEADS
from vision.training.examples.cells import ALL_HEADS

CELL_FEATURES = 192
INPUT_DROPOUT = 0.3  # Without it, the context network would learn its pages by heart.
LAYER_DROPOUT = 0.15


def _conv(inputs: int, outputs: int, size: Any = 3, stride: int = 1, dilation: int = 1, pad: Any = None) -> Any:
    """A convolution, batch norm and ReLU."""
    padding = dilation * (size // 2) if pad is None else pad
    convolution = nn.Conv2d(inputs, outputs, size, stride, padding, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(True))


def _classifier(inputs: int, hidden: int, heads: dict[str, int]) -> list[Any]:
    dense = [nn.Linear(inputs, hidden, bias=False), nn.BatchNorm1d(hidden), nn.ReLU(True)]
    return [nn.Flatten(), *dense, nn.Linear(hidden, sum(heads.values()))]


def _mlp(inputs: int, hidden: int, outputs: int) -> Any:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(True), nn.Linear(hidden, outputs))


def _rms_norm(values: Any) -> Any:
    return functional.rms_norm(values.float(), values.shape[-1:], eps=1e-5)


class Residual(nn.Sequential):  # type: ignore[misc]
    def forward(self, features: Any) -> Any:
        return features + super().forward(features)


def centres() -> Any:
    """A small U-Net. Its dilated layers see both ends of the longest cell."""
    coarse = [Residual(_conv(32, 32, dilation=dilation)) for dilation in (1, 2, 3, 1)]
    return nn.Sequential(
        _conv(2, 16, size=6, stride=4, pad=1),
        _conv(16, 16),
        Residual(_conv(16, 32, stride=2), *coarse, nn.ConvTranspose2d(32, 16, 2, 2)),
        _conv(16, 16),
        nn.Conv2d(16, 3 * 4, 1),
    )


def edges() -> Any:
    """Reduces each cell to one point, and then lets neighbouring cells inform each other."""
    return nn.Sequential(
        _conv(3, 16, size=4, stride=2, pad=1),
        _conv(16, 32, size=4, stride=2, pad=1),
        _conv(32, 48, size=2, stride=2, pad=0),
        Residual(_conv(48, 32, size=1), _conv(32, 48)),
        _conv(48, 96, stride=3, pad=0),
        *(Residual(_conv(96, 48, size=1), _conv(48, 96, dilation=dilation)) for dilation in (1, 1, 2, 1, 1)),
        nn.Conv2d(96, 2 * 4, 1),
    )


class PairPool(nn.Module):  # type: ignore[misc]
    """Pools along strips of any length, and joins the features of every two strips.

    The mean finds the stubs of lines, and the maximum one cut digit.
    """

    channels = 64

    def forward(self, features: Any) -> Any:
        pooled = functional.adaptive_avg_pool2d(features, 1), functional.adaptive_max_pool2d(features, 1)
        return torch.cat(pooled, dim=1).reshape(-1, 4 * self.channels)


def sides() -> Any:
    """A Siamese network: two opposite sides pass through the same layers, and are then judged together."""
    return nn.Sequential(
        _conv(3, 32, size=4, stride=2, pad=1),
        _conv(32, 32, stride=2),
        _conv(32, 48, stride=2),
        Residual(_conv(48, 48)),
        _conv(48, 64, size=(6, 3), pad=(0, 1)),
        Residual(_conv(64, PairPool.channels, size=(1, 3), pad=(0, 1))),
        PairPool(),
        *_mlp(4 * PairPool.channels, 80, 2),
    )


def cells() -> Any:
    return nn.Sequential(
        _conv(3, 32, size=4, stride=2, pad=1),
        _conv(32, 48, stride=2),
        Residual(_conv(48, 48), _conv(48, 48)),
        _conv(48, 96, stride=2),
        Residual(_conv(96, 96)),
        _conv(96, 128, pad=0),
        *_classifier(128 * (CROP // 8 - 2) ** 2, CELL_FEATURES, ALL_HEADS),
    )


class ExportedCells(nn.Module):  # type: ignore[misc]
    """The cell network without its auxiliary heads, and with its hidden layer as a second output."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.body, self.heads = model[:-1], nn.Linear(model[-1].in_features, count := sum(HEADS.values()))
        self.heads.load_state_dict({name: values[:count] for name, values in model[-1].state_dict().items()})

    def forward(self, crops: Any) -> Any:
        features = self.body(crops)
        return self.heads(features), features


def digits() -> Any:
    return nn.Sequential(
        _conv(3, 32, size=4, stride=2, pad=1),
        _conv(32, 32),
        _conv(32, 64, stride=2),
        Residual(_conv(64, 64), _conv(64, 64)),
        Residual(_conv(64, 64)),
        _conv(64, 128, stride=2),
        Residual(_conv(128, 128), _conv(128, 128)),
        *_classifier(128 * (digit_reader.SIDE // 8) ** 2, 128, digit_reader.HEADS),
    )


class TransformerLayer(nn.Module):  # type: ignore[misc]
    """Self-attention with a learned bias for each relative position, and then an MLP."""

    def __init__(self) -> None:
        super().__init__()
        width, side = context.WIDTH, 2 * context.NEAR + 1
        self.qkv, self.projection = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.mlp = _mlp(width, 2 * width, width)
        # One head starts on the neighbours. None starts on the cell itself, which needs no comparing.
        bias = torch.zeros(context.ATTENTION_HEADS, side, side)
        bias[0, 1:-1, 1:-1], bias[:, context.NEAR, context.NEAR] = 3, -3
        self.position_bias = nn.Parameter(bias.flatten(1))

    def forward(self, state: Any, offsets: Any) -> Any:
        parts = self.qkv(_rms_norm(state)).unflatten(2, (3, context.ATTENTION_HEADS, -1))
        queries, keys, values = parts.permute(2, 0, 3, 1, 4)
        logits = (queries * keys.shape[-1] ** -0.5) @ keys.transpose(2, 3) + self.position_bias[:, offsets]
        state = state + self._dropped(self.projection((logits.softmax(-1) @ values).transpose(1, 2).flatten(2)))
        return state + self._dropped(self.mlp(_rms_norm(state)))

    def _dropped(self, update: Any) -> Any:
        """Dropout, with one mask for all cells of a grid, so that it does not make equal cells look different."""
        return update * functional.dropout(torch.ones_like(update[:, :1]), LAYER_DROPOUT, self.training)


class Context(nn.Module):  # type: ignore[misc]
    """Takes a batch of grids of one size. `vision.recognise.context` computes the same in numpy."""

    def __init__(self) -> None:
        super().__init__()
        self.learned_inputs = sum(HEADS.values()) + CELL_FEATURES
        inputs = self.learned_inputs + appearance(np.zeros((1, 1, CROP, CROP, 3), np.uint8), np.ones(1)).shape[-1]
        self.register_buffer("mean", torch.zeros(inputs))
        self.register_buffer("deviation", torch.ones(inputs))
        self.embedding = _mlp(inputs, 2 * context.WIDTH, context.WIDTH)
        self.layers = nn.ModuleList(TransformerLayer() for _ in range(context.LAYERS))
        self.heads = nn.Linear(context.WIDTH, sum(context.HEADS.values()))
        self.skip_connection = torch.from_numpy(context.skip_connection())

    def standardise(self, tokens: Any) -> None:
        """Takes the mean and deviation of each input from that sample."""
        self.mean[:], self.deviation[:] = tokens.float().mean(0), tokens.float().std(0) + 0.1

    def forward(self, grids: Any) -> Any:
        tokens, offsets = grids.flatten(1, 2), torch.from_numpy(context.offsets(*grids.shape[1:3]))
        # The same inputs are dropped in all cells of a page. Tones never are, as a pale tint differs only a little.
        kept = torch.ones(len(grids), 1, tokens.shape[-1])
        functional.dropout(kept[..., : self.learned_inputs], INPUT_DROPOUT, self.training, inplace=True)
        state = self.embedding((tokens - self.mean) * (kept / self.deviation)).float()
        for layer in self.layers:
            state = layer(state, offsets)
        with torch.autocast("cpu", enabled=False):
            logits = self.heads(_rms_norm(state)) + tokens[..., : len(self.skip_connection)] @ self.skip_connection
        return logits.flatten(0, 1)
