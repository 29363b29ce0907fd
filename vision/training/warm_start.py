"""Loads an exported network's weights into a model, so that training continues from them."""

from pathlib import Path
from typing import Any

import onnx
import torch
from onnx import numpy_helper
from torch import nn

TYPICAL = 0.07  # The learning rates are chosen for weights of about this size before batch norm.


def warm_start(model: Any, exported: Path, batch: Any) -> None:
    """Exporting folds batch norm into the layer before it. Here it is unfolded, with its statistics from `batch`."""
    modules = [module for module in model.modules() if hasattr(module, "weight")]
    layers = iter(_folded(exported))
    hooks = []
    with torch.no_grad():
        for module, following in zip(modules, [*modules[1:], model], strict=True):
            if isinstance(module, nn.BatchNorm1d | nn.BatchNorm2d):
                hooks.append(module.register_forward_pre_hook(_calibrate))
                continue
            weight, bias = next(layers)
            if module.bias is None:
                scale = weight.flatten(1).square().mean(1).sqrt().clamp(1e-8) / TYPICAL
                module.weight[:] = weight / scale.reshape(-1, *[1] * (weight.ndim - 1))
                following.weight[:], following.bias[:] = scale, bias
            else:  # The model may have more heads than were exported.
                module.weight[: len(weight)], module.bias[: len(bias)] = weight, bias
        model.eval()(batch)
    for hook in hooks:
        hook.remove()


def _calibrate(norm: Any, inputs: Any) -> None:
    values = inputs[0].transpose(0, 1).flatten(1)
    norm.running_mean[:], norm.running_var[:] = values.mean(1), values.var(1)
    norm.bias += norm.weight * norm.running_mean
    norm.weight *= (norm.running_var + norm.eps).sqrt()


def _folded(exported: Path) -> list[tuple[Any, Any]]:
    """Returns each layer's weight and bias."""
    graph = onnx.load_model_from_string(exported.read_bytes()).graph
    stored = {one.name: torch.tensor(numpy_helper.to_array(one)) for one in graph.initializer}
    layers = []
    for node in graph.node:
        values = [stored[name] for name in node.input if name in stored]
        if node.op_type in ("Conv", "ConvTranspose", "Gemm"):
            layers.append((values[0], values[1]))
        elif node.op_type == "MatMul":
            layers.append((values[0].T, torch.zeros(())))
        elif node.op_type == "BatchNormalization":
            scale, shift, mean, variance = values
            scale = scale / (variance + 1e-5).sqrt()
            layers[-1] = layers[-1][0] * scale[:, None], shift - mean * scale
    return layers
