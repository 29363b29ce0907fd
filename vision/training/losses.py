"""The loss function of each network."""

from typing import Any

import torch
from torch.nn import functional

from vision.training.examples.cells import IGNORED
from vision.training.examples.edges import NEITHER

HEAD_WEIGHTS = {
    "kind": 1,
    "hundreds": 0.4,
    "size": 0.05,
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


def heads_loss(heads: dict[str, int], logits: Any, labels: Any) -> Any:
    return sum(
        HEAD_WEIGHTS[name] * functional.cross_entropy(head, label, ignore_index=IGNORED).nan_to_num()
        for name, head, label in zip(heads, logits.split(list(heads.values()), dim=1), labels.T, strict=True)
    )


def centres_loss(logits: Any, labels: Any) -> Any:
    known = ~labels.isnan()
    errors = functional.binary_cross_entropy_with_logits(
        functional.pixel_shuffle(logits, 2), labels.nan_to_num(), reduction="none"
    )
    return (errors * known).mean(dim=(0, 2, 3)) @ torch.tensor([4.0, 2.0, 0.5])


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


def sides_loss(logits: Any, labels: Any) -> Any:
    costs = (2 - labels).nan_to_num()  # A missed cut costs double here too.
    return functional.binary_cross_entropy_with_logits(logits, labels.nan_to_num(), costs)
