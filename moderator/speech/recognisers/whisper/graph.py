"""Whisper's layers as ONNX operators, over the weights of a stored model."""

import os
from typing import Any

import numpy as np

from moderator.speech.recognisers.whisper.weights import Weights

HEAD_WIDTH = 64
_RUNTIME = "com.microsoft"
# Smaller constants are shapes and scales, which the runtime must see inside the graph.
_INLINE_SIZE = 16


class Graph:
    """Each method adds operators, and returns the name of their result. A row is one token."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._nodes: list[Any] = []
        self._inputs: list[Any] = []
        self._constants: dict[str, Any] = {}

    def input(self, name: str, kind: str = "float32") -> str:
        from onnx import helper

        element = helper.np_dtype_to_tensor_dtype(np.dtype(kind))
        self._inputs.append(helper.make_tensor_value_info(name, element, None))
        return name

    def op(self, operator: str, *operands: Any, **attributes: Any) -> str:
        return self._ops(1, operator, *operands, **attributes)[0]

    def convolve(self, x: str, name: str, stride: int) -> str:
        kernel, bias = (self._weights.floats(f"{name}/{part}") for part in ("weight", "bias"))
        x = self.op("Conv", x, kernel, bias, pads=[1, 1], strides=[stride])
        return self.op("Gelu", x, domain=_RUNTIME)

    def normalise(self, x: str, name: str) -> str:
        gain, bias = (self._weights.floats(f"{name}/layer_norm/{p}") for p in ("gamma", "beta"))
        return self.op("LayerNormalization", x, gain, bias)

    def linear(self, x: str, name: str) -> str:
        """In 8 bits. Each row has its own scale, because a few rows hold huge values."""
        matrix, steps = self._weights.quantised(f"{name}/weight")
        step, zero = np.float32(1 / 127), np.uint8(128)
        peaks = self.op("Max", self.op("ReduceMax", self.op("Abs", x), [-1]), np.float32(1e-6))
        x = self.op("QuantizeLinear", self.op("Div", x, peaks), step, zero)
        x = self.op("MatMulIntegerToFloat", x, matrix.T, step, steps, zero, domain=_RUNTIME)
        x = self.op("Mul", x, peaks)
        if f"{name}/bias" in self._weights:
            x = self.op("Add", x, self._weights.floats(f"{name}/bias"))
        return x

    def heads(self, x: str, parts: int) -> list[str]:
        """Queries, keys or values that lie side by side, each as [head, row, width]."""
        x = self.op("Transpose", self.op("Reshape", x, [0, -1, HEAD_WIDTH]), perm=[1, 0, 2])
        return self._ops(parts, "Split", x, axis=0, num_outputs=parts) if parts > 1 else [x]

    def attend(self, queries: str, keys: str, values: str, bias: str) -> str:
        x = self.op("FusedMatMul", queries, keys, transB=1, alpha=HEAD_WIDTH**-0.5, domain=_RUNTIME)
        x = self.op("MatMul", self.op("Softmax", self.op("Add", x, bias), axis=-1), values)
        return self.op("Reshape", self.op("Transpose", x, perm=[1, 0, 2]), [0, -1])

    def attend_to_itself(self, x: str, layer: str, bias: str, past: list[str]) -> str:
        """Also to earlier rows, which are new inputs. Appends all keys and values to `past`."""
        name = f"{layer}/self_attention"
        queries, *fresh = self.heads(self.linear(self.normalise(x, name), f"{name}/linear_0"), 3)
        for part in fresh:
            past.append(self.op("Concat", self.input(f"past{len(past)}"), part, axis=1))
        heard = self.attend(queries, past[-2], past[-1], bias)
        return self.op("Add", x, self.linear(heard, f"{name}/linear_1"))

    def feed_forward(self, x: str, layer: str) -> str:
        wide = self.linear(self.normalise(x, f"{layer}/ffn"), f"{layer}/ffn/linear_0")
        wide = self.op("Gelu", wide, domain=_RUNTIME)
        return self.op("Add", x, self.linear(wide, f"{layer}/ffn/linear_1"))

    def session(self, outputs: list[str], threads: int) -> Any:
        return self._session(outputs, threads, careful=self._products_overflow())

    def _products_overflow(self) -> bool:
        """Older x86 processors overflow in 8-bit products. Avoiding that takes twice the time."""
        trial, one = Graph(self._weights), np.float32(1)
        x, largest = trial.input("x", "uint8"), np.full((64, 64), 127, np.int8)
        product = trial.op("MatMulIntegerToFloat", x, largest, one, one, domain=_RUNTIME)
        session = trial._session([product], threads=1, careful=False)
        # A single row has its own code in the runtime.
        sums = [session.run(None, {x: np.full((rows, 64), 255, np.uint8)})[0] for rows in (1, 8)]
        return any((each != 255 * 127 * 64).any() for each in sums)

    def _session(self, outputs: list[str], threads: int, careful: bool) -> Any:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 4
        # Every call has other shapes, and idle threads must leave the processor to the voice.
        options.enable_mem_pattern = False
        # An arena would keep the weights twice, and the room that the longest answer took.
        options.enable_cpu_mem_arena = False
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        if careful:
            options.add_session_config_entry("session.x64quantprecision", "1")
        large = {name: each for name, each in self._constants.items() if each.size > _INLINE_SIZE}
        values = [onnxruntime.OrtValue.ortvalue_from_numpy(each) for each in large.values()]
        options.add_external_initializers(list(large), values)
        return onnxruntime.InferenceSession(self._model(outputs), options, ["CPUExecutionProvider"])

    def _model(self, outputs: list[str]) -> bytes:
        from onnx import TensorProto, helper, numpy_helper

        tensors = []
        for name, values in self._constants.items():
            if values.size <= _INLINE_SIZE:
                tensors.append(numpy_helper.from_array(values, name))
                continue
            tensor = TensorProto(name=name, dims=values.shape, data_location=TensorProto.EXTERNAL)
            tensor.data_type = helper.np_dtype_to_tensor_dtype(values.dtype)
            tensor.external_data.add(key="location", value="memory")
            tensors.append(tensor)
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self._nodes, "whisper", self._inputs, results, tensors)
        versions = [helper.make_opsetid("", 18), helper.make_opsetid(_RUNTIME, 1)]
        model = helper.make_model(graph, opset_imports=versions, ir_version=8)
        return bytes(model.SerializeToString())

    def _ops(self, count: int, operator: str, *operands: Any, **attributes: Any) -> list[str]:
        from onnx import helper

        names = [each if isinstance(each, str) else self._constant(each) for each in operands]
        results = [f"result{len(self._nodes)}.{index}" for index in range(count)]
        self._nodes.append(helper.make_node(operator, names, results, **attributes))
        return results

    def _constant(self, values: Any) -> str:
        name = f"constant{len(self._constants)}"
        kind = np.int64 if isinstance(values, list) else None
        self._constants[name] = np.asarray(values, kind, order="C")
        return name
