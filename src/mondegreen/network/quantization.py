"""Symmetric int8 quantization. ONNX Runtime's `quantize_dynamic` would add over two seconds to each training run."""

from functools import cache

import onnxruntime
import torch
from onnx import TensorProto, helper
from torch import Tensor, nn
from torch.nn import functional

# Full-range weights overflow the 16-bit accumulators of processors without VNNI.
_MAX_QUANTIZED_WEIGHT = 64
_DOMAIN, _OPERATOR = "com.microsoft", "DynamicQuantizeMatMul"
_OPERAND_TYPES = {
    "inputs": TensorProto.FLOAT,
    "weights": TensorProto.INT8,
    "scales": TensorProto.FLOAT,
    "zero_points": TensorProto.INT8,
    "bias": TensorProto.FLOAT,
}


def quantize_rows(matrix: Tensor, max_value: int = 127) -> tuple[Tensor, Tensor]:
    """Return `matrix` as int8 values within ±`max_value`, and the scale of each row as a column."""
    scales = matrix.abs().amax(1, keepdim=True).clamp(min=1e-8) / max_value
    return (matrix / scales).round_().to(torch.int8), scales


class QuantizedLinear(nn.Module):
    """A frozen linear layer with int8 weights, whose inputs are quantized at each call. It passes no gradient.

    On a CPU it runs the exported graph's operator, which is about twice as fast as a float32 product.
    """

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        weights, scales = quantize_rows(layer.weight.detach(), _MAX_QUANTIZED_WEIGHT)
        self.weights, self.scales = nn.Buffer(weights.T.contiguous()), nn.Buffer(scales.flatten())
        self.zero_points = nn.Buffer(weights.new_zeros(layer.out_features))
        self.bias = nn.Buffer(layer.bias.detach())

    def forward(self, inputs: Tensor) -> Tensor:
        operands = inputs, self.weights, self.scales, self.zero_points, self.bias
        if torch.onnx.is_in_onnx_export():
            shape = *inputs.shape[:-1], len(self.scales)
            return torch.onnx.ops.symbolic(
                f"{_DOMAIN}::{_OPERATOR}", operands, dtype=inputs.dtype, shape=shape, version=1
            )
        if not inputs.is_cpu:
            return functional.linear(inputs, (self.weights * self.scales).T, self.bias)
        arrays = {name: operand.numpy() for name, operand in zip(_OPERAND_TYPES, operands, strict=True)}
        return torch.from_numpy(_open_session(torch.get_num_threads()).run(None, arrays)[0])


@cache
def _open_session(thread_count: int) -> onnxruntime.InferenceSession:
    """Return a session whose graph is the quantized product alone, with the weights as inputs."""
    graph = helper.make_graph(
        [helper.make_node(_OPERATOR, list(_OPERAND_TYPES), ["outputs"], domain=_DOMAIN)],
        _OPERATOR,
        [helper.make_tensor_value_info(name, element_type, None) for name, element_type in _OPERAND_TYPES.items()],
        [helper.make_tensor_value_info("outputs", TensorProto.FLOAT, None)],
    )
    model = helper.make_model(
        graph, ir_version=10, opset_imports=[helper.make_opsetid("", 21), helper.make_opsetid(_DOMAIN, 1)]
    )
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.enable_mem_pattern = thread_count, False
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # torch's threads run between the calls
    return onnxruntime.InferenceSession(model.SerializeToString(), options, providers=["CPUExecutionProvider"])
