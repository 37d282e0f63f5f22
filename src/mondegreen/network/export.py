"""Export a network to ONNX.

`torch.onnx.export` takes about five seconds whatever the network's size. Its result is therefore cached on disk as a
template, a graph whose weights are inputs, and a network of the same architecture only adds its weights to that.
"""

import contextlib
import copy
import hashlib
import logging
import os
import warnings
import zlib
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any

import onnx
import torch
from torch import Tensor, nn
from torch.overrides import TorchFunctionMode
from torch.utils._pytree import tree_map_only

from mondegreen.inference.features import InputLayout, build_features, collate_batch
from mondegreen.inference.nbest import compute_rank_posteriors
from mondegreen.inference.vocabulary import Tokenizer
from mondegreen.network.layers import Tensors
from mondegreen.network.network import Network
from mondegreen.storage.atomic import open_atomic

_OPSET_VERSION = 23


def export_onnx(network: Network, input_layout: InputLayout, tokenizer: Tokenizer) -> bytes:
    """Return the serialized graph of `network`, which is left on the CPU in eval mode.

    Each module that has a `quantize_layers` method is exported after calling it on a copy. That method must store
    its results in buffers: a Python number that it derives from the weights would stay in the cached template.
    """
    inputs = _build_sample_inputs(network.cpu().eval(), input_layout, tokenizer)
    with torch.no_grad(), _ArchitectureHash(network) as architecture:
        output_names = list(network(inputs)[1])
    module = _OutputsOnly(copy.deepcopy(network)).eval()  # the original may be trained further
    for part in list(module.modules()):
        if quantize_layers := getattr(part, "quantize_layers", None):
            quantize_layers()
    weights = dict([*module.named_parameters(remove_duplicate=False), *module.named_buffers(remove_duplicate=False)])
    # A tensor attribute that is neither a parameter nor a buffer becomes a constant of the template.
    constants = [value.tolist() for part in module.modules() for value in vars(part).values() if torch.is_tensor(value)]
    architecture.add_values(list(weights), constants, output_names)
    cache_directory = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser() / "mondegreen"
    template_path = cache_directory / f"{architecture.digest.hexdigest()}.onnx.zlib"
    try:
        model = onnx.load_from_string(zlib.decompress(template_path.read_bytes()))
    except OSError, zlib.error:
        model = _export_template(module, inputs, output_names, set(weights))
        with contextlib.suppress(OSError):
            cache_directory.mkdir(parents=True, exist_ok=True)
            with open_atomic(template_path) as file:
                file.write(zlib.compress(model.SerializeToString()))
    for graph_input in list(model.graph.input):
        if (name := graph_input.name) in weights:
            model.graph.initializer.append(onnx.numpy_helper.from_array(weights[name].detach().numpy(), name))
            model.graph.input.remove(graph_input)
    return model.SerializeToString()


def _build_sample_inputs(network: Network, input_layout: InputLayout, tokenizer: Tokenizer) -> Tensors:
    """Return a batch of zeros. Its dynamic axes have distinct sizes above 1, or the exporter would specialize them."""
    arrays = collate_batch([build_features(compute_rank_posteriors([()]), None, input_layout, tokenizer)])
    rows = (2, 1 if network.is_merged else 3, 11)
    sizes = {"pieces": rows, "evidence": rows, "index": (2, 3, 5), "weights": (2, 3), "context": (2, 7)}
    return {
        name: tensor.new_zeros(*sizes[name], *tensor.shape[3:]) for name, tensor in network.to_tensors(arrays).items()
    }


class _ArchitectureHash(TorchFunctionMode):
    """Hashes all that determines a template: this package's source, and each torch call's operands and output shapes.

    No output shape depends on the row count of an embedding table, so a new vocabulary has the same hash.
    """

    def __init__(self, network: Network) -> None:
        super().__init__()
        self._tensor_indices = {tensor: n for n, tensor in enumerate([*network.parameters(), *network.buffers()])}
        sources = sorted(Path(__file__).parent.rglob("*.py"))
        self.digest = hashlib.sha256(b"".join(map(Path.read_bytes, sources)))
        self.add_values(*map(version, ("torch", "onnx", "onnxscript")))

    def add_values(self, *values: object) -> None:
        self.digest.update(repr(values).encode())

    def __torch_function__(self, func: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None) -> Any:
        result = func(*args, **kwargs or {})
        operands = tree_map_only(Tensor, self._describe_tensor, (args, kwargs, result))
        self.add_values(func.__name__, operands, tree_map_only(Tensor, Tensor.size, result))
        return result

    def _describe_tensor(self, tensor: Tensor) -> str:
        return f"{self._tensor_indices.setdefault(tensor, len(self._tensor_indices))}:{tensor.dtype}"


class _OutputsOnly(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, inputs: Tensors) -> Tensors:
        return self.network(inputs)[1]


def _export_template(
    module: nn.Module, inputs: Tensors, output_names: list[str], weight_names: set[str]
) -> onnx.ModelProto:
    """Return the optimized graph of `module`, in which the weights `weight_names` are inputs."""
    dynamic_shapes = {
        name: {axis: torch.export.Dim.AUTO for axis, size in enumerate(tensor.shape[:3]) if size > 1}
        for name, tensor in inputs.items()
    }
    logging.getLogger("torch.onnx._internal.exporter._registration").setLevel(logging.ERROR)  # warns of torchvision
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            module,
            kwargs={"inputs": inputs},
            input_names=list(inputs),
            output_names=output_names,
            dynamic_shapes={"inputs": dynamic_shapes},
            opset_version=_OPSET_VERSION,
            optimize=False,
            verbose=False,
        )
    assert program
    graph = program.model.graph
    for name in sorted(weight_names.intersection(graph.initializers)):  # before the optimizer folds them
        weight = graph.initializers.pop(name)
        weight.const_value = None
        if weight.uses():
            graph.inputs.append(weight)
    program.optimize()
    for annotated in (graph, *graph, *graph.inputs, *graph.outputs):
        annotated.metadata_props.clear()  # stack traces, with the paths of this machine
    model = program.model_proto
    del model.graph.value_info[:]
    return model
