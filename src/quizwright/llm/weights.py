"""Reads safetensors files without torch. NumPy has no bfloat16, so gguf decodes it."""

from pathlib import Path

import numpy as np
from gguf import GGMLQuantizationType, dequantize
from gguf.utility import SafetensorsLocal
from numpy.typing import NDArray


class Weights:
    """Tensors by name, each decoded only when asked for, so memory stays at one tensor."""

    def __init__(self, *shards: Path) -> None:
        self._tensors = {
            name: tensor
            for path in shards
            for name, tensor in SafetensorsLocal(path).tensors.items()
        }

    def __getitem__(self, name: str) -> NDArray[np.float32]:
        return self.rows(name, 0, self.shape(name)[0])

    def rows(self, name: str, start: int, end: int) -> NDArray[np.float32]:
        tensor = self._tensors[name]
        stored = np.array(tensor.mmap_bytes().reshape(tensor.shape[0], -1)[start:end])
        values = dequantize(stored.ravel(), GGMLQuantizationType[tensor.dtype])
        return np.asarray(values, dtype=np.float32).reshape(-1, *tensor.shape[1:])

    def shape(self, name: str) -> tuple[int, ...]:
        return tuple(self._tensors[name].shape)
