"""Makes an exported network trainable again. Its batch norm has been folded in, so it fits none of `models`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import onnx
import torch
from onnx import helper, numpy_helper
from torch.nn import functional

OPERATIONS = {
    "Conv": lambda x, w, b, strides, pads, dilations, **_: functional.conv2d(x, w, b, strides, pads[:2], dilations),
    "Relu": functional.relu,
    "Add": torch.add,
    "Flatten": lambda x, axis: x.flatten(axis),
    "MatMul": torch.matmul,
    "BatchNormalization": lambda x, scale, shift, mean, variance, epsilon, **_: (
        (x - mean.detach()) * (variance.detach() + epsilon).rsqrt() * scale + shift
    ),
    "Gemm": lambda x, w, b, **_: functional.linear(x, w, b),
}


class Graph:
    def __init__(self, weights: Path) -> None:
        self._model = onnx.load_model_from_string(weights.read_bytes())
        self.parameters = {
            stored.name: torch.tensor(numpy_helper.to_array(stored), requires_grad=True)
            for stored in self._model.graph.initializer
        }

    def __call__(self, crops: Any) -> Any:
        values = self.parameters | {"input": crops.contiguous(memory_format=torch.channels_last)}
        for node in self._model.graph.node:
            settings = {setting.name: helper.get_attribute_value(setting) for setting in node.attribute}
            values[node.output[0]] = OPERATIONS[node.op_type](*(values[name] for name in node.input), **settings)
        return values["scores"]

    def exported(self, metadata: Mapping[str, str]) -> bytes:
        for stored in self._model.graph.initializer:
            stored.CopyFrom(numpy_helper.from_array(self.parameters[stored.name].detach().numpy(), stored.name))
        helper.set_model_props(self._model, dict(metadata))
        return bytes(self._model.SerializeToString())
