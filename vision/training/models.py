"""The layers and the loss function of each network."""

from typing import Any

import torch
from torch import nn
from torch.nn import functional

from vision.recognise import context
from vision.recognise.digits import HEADS as DIGIT_HEADS
from vision.recognise.network import CROP, HEADS
from vision.training.examples.cells import IGNORED, SIDE_HEADS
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
    "style": 0.4,
    "across": 0.05,
    "down": 0.05,
    "content": 1.5,
    "pencilled": 0.3,
    "meaning": 0.3,
    "outside": 0.5,
}


def _conv(inputs: int, outputs: int, size: int = 3, stride: int = 1, dilation: int = 1, pad: int | None = None) -> Any:
    padding = dilation * (size // 2) if pad is None else pad
    convolution = nn.Conv2d(inputs, outputs, size, stride, padding, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(True))


class Residual(nn.Sequential):  # type: ignore[misc]
    def forward(self, features: Any) -> Any:
        return features + super().forward(features)


def _stem() -> list[Any]:
    """Returns the layers that take a crop to 96 channels at an eighth of its size."""
    return [
        _conv(3, 32, size=4, stride=2, pad=1),
        _conv(32, 48, stride=2),
        Residual(_conv(48, 48), _conv(48, 48)),
        _conv(48, 96, stride=2),
    ]


def cells() -> Any:
    return nn.Sequential(
        *_stem(),
        _conv(96, 64),
        nn.Flatten(),
        nn.Linear(64 * (CROP // 8) ** 2, 192, bias=False),
        nn.BatchNorm1d(192),
        nn.ReLU(True),
        nn.Linear(192, sum((HEADS | SIDE_HEADS).values())),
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


def cells_loss(logits: Any, labels: Any) -> Any:
    return heads_loss(HEADS | SIDE_HEADS, logits, labels)


def digits() -> Any:
    return nn.Sequential(
        *_stem(),
        Residual(_conv(96, 96)),
        _conv(96, 96, pad=0),
        nn.Flatten(),
        nn.Linear(96 * (CROP // 8 - 2) ** 2, 128, bias=False),
        nn.BatchNorm1d(128),
        nn.ReLU(True),
        nn.Linear(128, sum(DIGIT_HEADS.values())),
    )


def digits_loss(logits: Any, labels: Any) -> Any:
    return heads_loss(DIGIT_HEADS, logits, labels)


def heads_loss(heads: dict[str, int], logits: Any, labels: Any) -> Any:
    return sum(
        HEAD_WEIGHTS[name] * functional.cross_entropy(head, label, ignore_index=IGNORED).nan_to_num()
        for name, head, label in zip(heads, logits.split(list(heads.values()), dim=1), labels.T, strict=True)
    )


def _mlp(inputs: int, hidden: int, outputs: int) -> Any:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(True), nn.Linear(hidden, outputs))


def _rms_norm(values: Any) -> Any:
    return functional.rms_norm(values, values.shape[-1:], eps=1e-5)


class Attention(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        width, side = context.WIDTH, 2 * context.NEAR + 1
        self.qkv, self.projection = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.mlp = _mlp(width, 2 * width, width)
        # One head starts on the neighbours. None starts on the cell itself, which needs no comparing.
        position_bias = torch.zeros(context.ATTENTION_HEADS, side, side)
        position_bias[0, 1:-1, 1:-1], position_bias[:, context.NEAR, context.NEAR] = 3, -3
        self.position_bias = nn.Parameter(position_bias.flatten(1))

    def forward(self, state: Any, offsets: Any) -> Any:
        parts = self.qkv(_rms_norm(state)).unflatten(2, (3, context.ATTENTION_HEADS, -1))
        queries, keys, values = parts.permute(2, 0, 3, 1, 4)
        attention = (queries * keys.shape[-1] ** -0.5) @ keys.transpose(2, 3) + self.position_bias[:, offsets]
        state = state + self.projection((attention.softmax(-1) @ values).transpose(1, 2).flatten(2))
        return state + self.mlp(_rms_norm(state))


class Context(nn.Module):  # type: ignore[misc]
    """Takes a batch of grids of one size. `vision.recognise.context` computes the same in numpy."""

    def __init__(self, mean: Any, deviation: Any) -> None:
        super().__init__()
        self.register_buffer("mean", mean)
        self.register_buffer("deviation", deviation)
        self.embedding = _mlp(len(mean), 2 * context.WIDTH, context.WIDTH)
        self.layers = nn.ModuleList(Attention() for _ in range(context.LAYERS))
        self.heads = nn.Linear(context.WIDTH, sum(context.HEADS.values()))
        self.skip_connection = torch.from_numpy(context.skip_connection())

    def forward(self, grids: Any, kept: Any = 1.0) -> Any:
        """`kept` is the dropout mask for the inputs."""
        cells, offsets = grids.flatten(1, 2), torch.from_numpy(context.offsets(*grids.shape[1:3]))
        state = self.embedding((cells - self.mean) * (kept / self.deviation))
        for layer in self.layers:
            state = layer(state, offsets)
        return self.heads(_rms_norm(state)) + cells[..., : len(self.skip_connection)] @ self.skip_connection


def centres() -> Any:
    wide = [_conv(16, 32, stride=2), Residual(_conv(32, 32)), Residual(_conv(32, 32, dilation=2)), _conv(32, 32)]
    return nn.Sequential(
        _conv(2, 16, size=6, stride=4, pad=1),
        _conv(16, 16),
        Residual(*wide, nn.ConvTranspose2d(32, 16, 2, 2)),
        _conv(16, 16),
        nn.Conv2d(16, 3 * 4, 1),
    )


def centres_loss(logits: Any, labels: Any) -> Any:
    known = ~labels.isnan()
    errors = functional.binary_cross_entropy_with_logits(
        functional.pixel_shuffle(logits, 2), labels.nan_to_num(), reduction="none"
    )
    return (errors * known).mean(dim=(0, 2, 3)) @ torch.tensor([4.0, 2.0, 0.5])


def edges() -> Any:
    return nn.Sequential(
        _conv(3, 16, size=4, stride=2, pad=1),
        _conv(16, 32, size=4, stride=2, pad=1),
        _conv(32, 32, size=2, stride=2, pad=0),
        Residual(_conv(32, 32)),
        _conv(32, 64, stride=3, pad=0),
        Residual(_conv(64, 64)),
        Residual(_conv(64, 32, size=1), _conv(32, 64, dilation=2)),
        Residual(_conv(64, 32, size=1), _conv(32, 64)),
        Residual(_conv(64, 32, size=1), _conv(32, 64)),
        nn.Conv2d(64, 2 * 4, 1),
    )


def edges_loss(logits: Any, labels: Any) -> Any:
    maps = functional.pixel_shuffle(logits, 2).permute(0, 2, 3, 1)[:, :-1, :-1]

    def labelled(rows: int, cols: int) -> tuple[Any, Any]:
        known = ~labels[:, rows::2, cols::2, 0].isnan()
        return maps[:, rows::2, cols::2][known], labels[:, rows::2, cols::2][known]

    costs = torch.tensor([1.0, 2.0, 1.0])  # A missed cut costs double, because it leads to solving the wrong puzzle.
    (offsets, true_offsets), (inside, truly_inside) = labelled(0, 0), labelled(1, 1)
    sides, true_sides = (torch.cat(pair) for pair in zip(labelled(0, 1), labelled(1, 0), strict=True))
    return (
        6 * functional.smooth_l1_loss(offsets, true_offsets, beta=0.02)
        + functional.binary_cross_entropy_with_logits(inside[:, 0], truly_inside[:, 0])
        + 3 * functional.cross_entropy(functional.pad(sides, (0, NEITHER - 1)), true_sides[:, 0].long(), costs)
    )


class Pooled(nn.Module):  # type: ignore[misc]
    """Pools along a side of any length. The mean finds the stubs of lines, and the maximum one cut digit."""

    channels = 48

    def forward(self, features: Any) -> Any:
        pooled = functional.adaptive_avg_pool2d(features, 1), functional.adaptive_max_pool2d(features, 1)
        return torch.cat(pooled, dim=1).reshape(-1, 2 * self.channels)  # OpenCV 4 cannot load a Flatten here.


def sides() -> Any:
    return nn.Sequential(
        _conv(6, 24, size=4, stride=2, pad=1),
        _conv(24, 32, stride=2),
        _conv(32, 32, stride=2),
        nn.Conv2d(32, 56, (6, 3), padding=(0, 1), bias=False),
        nn.BatchNorm2d(56),
        nn.ReLU(True),
        nn.Conv2d(56, 48, (1, 3), padding=(0, 1), bias=False),
        nn.BatchNorm2d(48),
        nn.ReLU(True),
        Pooled(),
        nn.Linear(2 * Pooled.channels, 40),
        nn.ReLU(True),
        nn.Linear(40, 2),
    )


def sides_loss(logits: Any, labels: Any) -> Any:
    costs = (2 - labels).nan_to_num()  # A missed cut costs double here too.
    return functional.binary_cross_entropy_with_logits(logits, labels.nan_to_num(), costs)
