"""The CPU's name, and how fast it multiplies 8-bit numbers and reads memory."""

import platform
import re
import timeit
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from benchmarks.engines.on_onnx import session

_INSTRUCTIONS = ("avx2", "avx_vnni", "avx512f", "avx512_vnni", "amx_int8", "asimddp", "i8mm")
_ROWS, _SIZE = 768, 1024
_BYTES = 2**30
"""Far more than any CPU's cache."""


def cpu() -> str:
    """A virtual machine may hide the model's name, so its family and instructions are given too."""
    if platform.system() != "Linux":
        return platform.processor()
    facts = dict(re.findall(r"^(.+?)\s*: (.*)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE))
    flags = facts.get("flags", facts.get("Features", "")).split()
    details = [f"{key} {facts[key]}" for key in ("cpu family", "model") if key in facts]
    details += [name for name in _INSTRUCTIONS if name in flags]
    return f"{facts.get('model name', platform.machine())} ({', '.join(details)})"


def products_a_second(threads: int) -> float:
    """Multiply-adds in a bare product of 8-bit matrices that stay in the cache, at its best."""
    graph = helper.make_graph(
        [helper.make_node("MatMulInteger", ["x", "weights"], ["y"])],
        "product",
        [helper.make_tensor_value_info("x", TensorProto.UINT8, [_ROWS, _SIZE])],
        [helper.make_tensor_value_info("y", TensorProto.INT32, [_ROWS, _SIZE])],
        [numpy_helper.from_array(np.ones((_SIZE, _SIZE), np.int8), "weights")],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 21)], ir_version=10)
    product = session(model.SerializeToString(), threads)
    inputs = {"x": np.ones((_ROWS, _SIZE), np.uint8)}
    seconds = min(timeit.repeat(lambda: product.run(None, inputs), number=1, repeat=200))
    return _ROWS * _SIZE**2 / seconds


def bytes_a_second(threads: int) -> float:
    parts = np.array_split(np.ones(_BYTES // 4, np.int32), threads)
    with ThreadPoolExecutor(threads) as pool:
        seconds = min(timeit.repeat(lambda: list(pool.map(np.max, parts)), number=1, repeat=8))
    return _BYTES / seconds
