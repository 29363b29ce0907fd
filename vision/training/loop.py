"""Trains one network from random weights, and keeps the checkpoint with the lowest validation loss.

Training goes chunk by chunk, where a chunk is a few lots of pages. All randomness in a chunk comes from the seed and
the chunk's number, and the state is saved after each. So resuming a run does not change its weights.
"""

import time
from collections.abc import Iterator, Sequence
from copy import deepcopy
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch
from torch import nn

from vision.arrays import Floats
from vision.training import models
from vision.training.examples.store import Lot, Store
from vision.training.recipes import FOR_VALIDATION, Recipe

WARM_UP = 0.02  # The learning rate rises over this share of the run, and then falls linearly to zero.
WEIGHT_DECAY = 0.05
GRADIENT_CLIP = 3.0
VALIDATIONS = 10


def uses_bfloat16() -> bool:
    """It doubles the speed on a processor that has it, and is far slower on any other."""
    return bool(torch.cpu._is_avx512_bf16_supported())


def train(recipe: Recipe, store: Store) -> tuple[Any, dict[str, float]]:
    """Returns the best model, and its validation loss and share of the run."""
    torch.set_flush_denormal(True)
    torch.manual_seed(store.seed)
    model = recipe.model().to(memory_format=torch.channels_last)
    if isinstance(model, models.Context):
        model.standardise(torch.from_numpy(store.load(recipe.lots[:8], recipe.name)[0]))
    optimiser, chunks = Optimiser(model), list(_chunks(recipe, store.seed))
    path = store.folder / f"{recipe.name}.checkpoint"
    state: dict[str, Any] = {"chunks_done": 0, "loss": np.inf}
    if path.exists():
        state = torch.load(path)
        model.load_state_dict(state["model"])
        optimiser.load_state_dict(state["optimiser"])

    for index in range(state["chunks_done"], len(chunks)):
        start, random = time.process_time(), Random(f"{store.seed}/{recipe.name}/{index}")
        torch.manual_seed(random.getrandbits(32))
        inputs, labels = store.load(chunks[index], recipe.name)
        batches, total = recipe.split(labels, recipe.batch_size, random), 0.0
        for step, batch in enumerate(batches):
            progress = (index + (step + 0.5) / len(batches)) / len(chunks)
            loss = _loss(recipe, model.train(), inputs[batch], labels[batch], random)
            optimiser.step(loss, recipe.learning_rate * min(progress / WARM_UP, 1 - progress))
            total += loss.item()
        note = f"{recipe.name}: {index + 1} of {len(chunks)}, loss {total / len(batches):.4f}"
        if (len(chunks) - 1 - index) % max(1, len(chunks) // VALIDATIONS) == 0:
            note += f", validation loss {(validation := _validate(recipe, model, store)):.4f}"
            if validation < state["loss"]:
                state |= {
                    "loss": validation,
                    "progress": (index + 1) / len(chunks),
                    "best": deepcopy(model.state_dict()),
                }
        state |= {"chunks_done": index + 1, "model": model.state_dict(), "optimiser": optimiser.state_dict()}
        _save(state, path)
        print(f"{note}, {time.process_time() - start:.0f} s", flush=True)

    model.load_state_dict(state["best"])
    return model.eval(), {"validation_loss": round(state["loss"], 5), "chosen_at": round(state["progress"], 3)}


class Optimiser:
    """Muon for the weight matrices of the hidden layers, and AdamW for all other parameters."""

    def __init__(self, model: Any) -> None:
        self.model = model
        layers = [layer for layer in model.modules() if isinstance(layer, nn.Conv2d | nn.Linear)]
        hidden = [layer.weight for layer in layers[:-1]]
        # PyTorch's Muon takes only matrices, so it is given views of the kernels that share their memory.
        self.matrices = {weight: nn.Parameter(_as_matrix(weight.data)) for weight in hidden}
        others = [parameter for parameter in model.parameters() if parameter not in self.matrices]
        self.parts = [
            torch.optim.Muon(self.matrices.values(), weight_decay=WEIGHT_DECAY, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(others, weight_decay=WEIGHT_DECAY / 5, fused=True),
        ]

    def step(self, loss: Any, learning_rate: float) -> None:
        self.model.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(self.model.parameters(), GRADIENT_CLIP)
        for weight, matrix in self.matrices.items():
            matrix.grad = _as_matrix(weight.grad)
        for part in self.parts:
            part.param_groups[0]["lr"] = learning_rate
            part.step()

    def state_dict(self) -> list[Any]:
        return [part.state_dict() for part in self.parts]

    def load_state_dict(self, states: Sequence[Any]) -> None:
        for part, state in zip(self.parts, states, strict=True):
            part.load_state_dict(state)


def _as_matrix(weight: Any) -> Any:
    return weight.movedim(1, -1).view(len(weight), -1)


def _chunks(recipe: Recipe, seed: int) -> Iterator[list[Lot]]:
    for epoch in range(recipe.epochs):
        lots = Random(f"{seed}/{recipe.name}/epoch {epoch}").sample(recipe.lots, len(recipe.lots))
        yield from (lots[start : start + recipe.lots_at_once] for start in range(0, len(lots), recipe.lots_at_once))


def _loss(recipe: Recipe, model: Any, inputs: Floats, labels: Floats, random: Random) -> Any:
    values, targets = map(torch.from_numpy, recipe.augment(inputs, labels, random))
    with torch.autocast("cpu", torch.bfloat16, enabled=uses_bfloat16()):
        logits = model(values.contiguous(memory_format=torch.channels_last) if recipe.input_shape else values)
    return recipe.loss(logits.float(), targets)


def _validate(recipe: Recipe, model: Any, store: Store) -> float:
    (inputs, labels), random = store.load(FOR_VALIDATION, recipe.name), Random(store.seed)
    with torch.no_grad():
        batches = recipe.split(labels, recipe.batch_size, random)
        return float(np.nanmean([_loss(recipe, model.eval(), inputs[at], labels[at], random) for at in batches]))


def _save(state: Any, path: Path) -> None:
    torch.save(state, partial := path.with_suffix(".part"))
    partial.replace(path)
