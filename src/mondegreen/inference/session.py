"""Run an exported graph on ONNX Runtime."""

import os

import onnxruntime

from mondegreen.inference.features import Arrays

# Covers a program that imported onnxruntime before `mondegreen` could set ORT_DISABLE_TELEMETRY.
onnxruntime.disable_telemetry_events()


class Session:
    def __init__(self, graph: bytes) -> None:
        options = onnxruntime.SessionOptions()
        # A parse is too small to split. Callers who want more cores call from more threads.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        # A memory plan is kept for every input shape ever seen, so a long-running process would only grow.
        options.enable_mem_pattern = False
        # For tensors this small the system's allocator is quicker, and it releases the memory of a long request.
        options.enable_cpu_mem_arena = False
        # A graph may name other files to take its weights from. No file can exist under this path, so none is read.
        options.add_session_config_entry("session.model_external_initializers_file_folder_path", os.devnull)
        options.log_severity_level = 4
        # The fused operator takes several times as long as the two that it replaces.
        self._session = onnxruntime.InferenceSession(
            graph, options, providers=["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
        )
        self._inputs = [node.name for node in self._session.get_inputs()]
        self._outputs = [node.name for node in self._session.get_outputs()]

    def __call__(self, inputs: Arrays) -> Arrays:
        if len(inputs) > len(self._inputs):
            inputs = {name: inputs[name] for name in self._inputs}
        return dict(zip(self._outputs, self._session.run(self._outputs, inputs), strict=True))
