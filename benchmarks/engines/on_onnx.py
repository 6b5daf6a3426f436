"""Runs the model on ONNX Runtime."""

from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from benchmarks.engines.workload import Tokens


def session(model: str | bytes, threads: int) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


class Onnx:
    def __init__(self, model: Path, threads: int) -> None:
        self._session = session(str(model / "model.onnx"), threads)

    def write(self, prompts: list[Tokens], steps: int) -> float:
        length = len(prompts[0])
        binding = self._with_caches(len(prompts), length + steps)
        tokens = self._read(binding, np.array(prompts), length, 1)
        start = perf_counter()
        for step in range(1, steps + 1):
            tokens = self._read(binding, tokens, length + step, 1)
        return perf_counter() - start

    def likeliest(self, prompt: Tokens, last: int) -> Tokens:
        binding = self._with_caches(1, len(prompt))
        return self._read(binding, np.array([prompt]), len(prompt), last)[0].tolist()

    def _with_caches(self, batch: int, room: int) -> Any:
        """Each cache is both input and output, so that it grows in place."""
        binding, self._caches = self._session.io_binding(), []
        binding.bind_output("logits")
        for past in self._session.get_inputs():
            if past.name.startswith("past"):
                blank = np.zeros((batch, past.shape[1], room, past.shape[3]), np.float32)
                self._caches.append(onnxruntime.OrtValue.ortvalue_from_numpy(blank))
                binding.bind_ortvalue_input(past.name, self._caches[-1])
                binding.bind_ortvalue_output(past.name.replace("past", "present"), self._caches[-1])
        return binding

    def _read(
        self, binding: Any, tokens: NDArray[np.int64], length: int, last: int
    ) -> NDArray[np.int64]:
        """`length` counts the new tokens and those already in the caches."""
        inputs = {
            "tokens": tokens,
            "wanted": np.arange(-last, 0),
            "last_places": np.full(len(tokens), length - 1, np.int32),
            "length": np.array([length], np.int32),
        }
        for name, values in inputs.items():
            binding.bind_cpu_input(name, values)
        self._session.run_with_iobinding(binding)
        return binding.get_outputs()[0].numpy().argmax(axis=2)
