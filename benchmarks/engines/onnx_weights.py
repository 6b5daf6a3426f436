"""An ONNX model's weights, quantised in blocks and written straight to the file beside it."""

from collections.abc import Iterable
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper

from quizwright.llm.local.checkpoint import Floats
from quizwright.llm.weights import Weights

FILE = "weights.bin"
BLOCK = 128
"""Weights that share a scale. ONNX Runtime is about a third slower with blocks of 32."""
_ROWS = 64
"""Quantised at a time, so that the work stays in the CPU's cache."""
_ALIGNMENT = 65536
"""A tensor that starts at a multiple of this can be mapped into memory on any system."""


class Store:
    def __init__(self, file: BinaryIO, weights: Weights) -> None:
        self._file, self._weights = file, weights
        self.tensors: list[TensorProto] = []

    def add(self, values: NDArray[Any]) -> str:
        """The new tensor's name."""
        offset = self._file.seek(-(-self._file.tell() // _ALIGNMENT) * _ALIGNMENT)
        self._file.write(np.ascontiguousarray(values).data)
        tensor = TensorProto(
            name=f"tensor{len(self.tensors)}",
            dims=values.shape,
            data_type=helper.np_dtype_to_tensor_dtype(values.dtype),
            data_location=TensorProto.EXTERNAL,
        )
        for key, value in {"location": FILE, "offset": offset, "length": values.nbytes}.items():
            tensor.external_data.add(key=key, value=str(value))
        self.tensors.append(tensor)
        return tensor.name

    def add_matrix(self, stacked: Iterable[str], bits: int) -> list[str]:
        """The names of the whole numbers and of the scales, as `MatMulNBits` takes them."""
        pieces = [
            _quantised(self._weights.rows(name, start, start + _ROWS), bits)
            for name in stacked
            for start in range(0, self._weights.shape(name)[0], _ROWS)
        ]
        return [self.add(np.concatenate(part)) for part in zip(*pieces, strict=True)]


def _quantised(rows: Floats, bits: int) -> tuple[NDArray[np.uint8], Floats]:
    """The weight furthest from zero in each block becomes the lowest whole number."""
    blocks = np.pad(rows, ((0, 0), (0, -rows.shape[1] % BLOCK))).reshape(len(rows), -1, BLOCK)
    zero, most, least = 2 ** (bits - 1), blocks.max(axis=2), blocks.min(axis=2)
    scales = np.where(most > -least, most, least) / -zero
    blocks /= np.where(scales, scales, 1)[..., None]
    blocks += zero + 0.5
    whole = blocks.clip(0, 2 * zero - 1, out=blocks).astype(np.uint8)
    return whole[..., ::2] | whole[..., 1::2] << 4 if bits == 4 else whole, scales
