"""Writes a trained model in the form that the package runs: ONNX for OpenCV, or arrays for numpy."""

from pathlib import Path
from typing import Any

import numpy as np
import torch

from vision.training import models
from vision.training.recipes import CELLS, CONTEXT, DIGITS, Recipe


def export(recipe: Recipe, model: Any, path: Path) -> None:
    if recipe is CONTEXT:
        np.savez(path, **{name: values.numpy().astype(np.float16) for name, values in model.state_dict().items()})
        return
    example = torch.zeros(recipe.input_shape)
    is_finder = recipe not in (CELLS, DIGITS)
    maps = ("input", "scores") if model.eval()(example).ndim == 4 else ("input",)
    torch.onnx.export(
        (models.ExportedCells(model) if recipe is CELLS else model).to(memory_format=torch.contiguous_format).eval(),
        (example,),
        str(path),
        input_names=["input"],
        output_names=["scores", "features"] if recipe is CELLS else ["scores"],
        dynamic_axes={name: {2: f"{name}_height", 3: f"{name}_width"} for name in maps if is_finder},
        opset_version=13,
        dynamo=False,
    )
