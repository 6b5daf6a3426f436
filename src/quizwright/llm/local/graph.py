"""The network as an OpenVINO graph.

It reads a flat list of tokens. A mask says which earlier tokens each one sees, so one pass serves
many texts, and what they share is read once.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from quizwright.llm.local.checkpoint import EMBEDDINGS, Checkpoint
from quizwright.llm.local.runtime import op, ov

Node = Any
Adapter = Mapping[str, NDArray[np.float16]]
"""For each tuned matrix NAME, the thin matrices `NAME.a` and `NAME.b` whose product is added."""


def body(checkpoint: Checkpoint, adapter: Adapter, layers: int | None = None) -> Any:
    """From embeddings to last states, and each layer's new keys and values.

    The inputs are those of `Network.read`, in its order. `layers` stops early, for training.
    """
    shape = checkpoint.shape
    state = embedded = op.parameter([-1, shape.width], np.float32)
    cos, sin = (op.parameter([-1, 1, shape.head], np.float32) for _ in range(2))
    mask, tuned = op.parameter([-1, -1], np.float32), op.parameter([-1, 1], np.float32)
    past: list[Node] = []
    fresh: list[Node] = []

    def linear(x: Node, name: str) -> Node:
        plain = _product(x, checkpoint, name)
        if f"{name}.a" not in adapter:
            return plain
        a, b = (op.constant(adapter[f"{name}.{part}"].astype(np.float32)) for part in "ab")
        return plain + op.matmul(op.matmul(x, a, False, True) * tuned, b, False, True)

    def remembered(new: Node) -> Node:
        """After those of the earlier tokens, which are kept at eight bits, with their scales."""
        whole = op.parameter([shape.shared_heads, -1, shape.head], np.int8)
        scales = op.parameter([shape.shared_heads, -1, 1], np.float32)
        past.extend((whole, scales))
        largest = op.maximum(op.reduce_max(op.abs(new), [2], True), np.float32(1e-9))
        scale = op.divide(largest, np.float32(127))
        fresh.extend((op.convert(op.round(op.divide(new, scale)), "i8"), scale))
        return op.concat([op.multiply(op.convert(whole, "f32"), scales), new], 1)

    for layer in range(shape.layers if layers is None else layers):
        qkv = linear(_normed(state, checkpoint, f"{layer}.norm1"), f"{layer}.qkv")
        heads = op.reshape(qkv, [-1, shape.heads + 2 * shape.shared_heads, shape.head], False)
        turning, values = _split(heads, 1, [shape.heads + shape.shared_heads, shape.shared_heads])
        if shape.rotary[layer]:
            first, second = _split(turning, 2, [shape.head // 2] * 2)
            swapped = op.concat([second, first], 2)
            turning = op.add(op.multiply(turning, cos), op.multiply(swapped, sin))
        queries, keys = _split(turning, 1, [shape.heads, shape.shared_heads])
        queries, keys, values = (op.transpose(x, [1, 0, 2]) for x in (queries, keys, values))
        seen = _attention(queries, remembered(keys), remembered(values), mask, checkpoint)
        state = state + linear(seen, f"{layer}.out")
        x = _normed(state, checkpoint, f"{layer}.norm2")
        gated = op.swish(linear(x, f"{layer}.gate")) * linear(x, f"{layer}.up")
        state = state + linear(gated, f"{layer}.down")
    return ov.Model([state, *fresh], [embedded, cos, sin, mask, tuned, *past])


def head(checkpoint: Checkpoint) -> Any:
    """From last states to the log-probability of every token."""
    state = op.parameter([-1, checkpoint.shape.width], np.float32)
    logits = _product(_normed(state, checkpoint, "norm"), checkpoint, EMBEDDINGS)
    return ov.Model([op.log_softmax(logits, 1)], [state])


def _product(x: Node, checkpoint: Checkpoint, name: str) -> Node:
    """OpenVINO knows this pattern, and multiplies in whole numbers without unpacking them."""
    whole, scales = checkpoint.matrix(name)
    weights = op.convert(op.constant(whole, shared_memory=True), "f32") * op.constant(scales)
    return op.matmul(x, weights, False, True)


def _normed(x: Node, checkpoint: Checkpoint, name: str) -> Node:
    square = op.reduce_mean(op.power(x, np.float32(2)), [-1], True)
    root = op.sqrt(op.add(square, np.float32(checkpoint.shape.epsilon)))
    unit = op.multiply(x, op.power(root, np.float32(-1)))
    return op.multiply(op.constant(checkpoint.floats(name)[None]), unit)


def _attention(queries: Node, keys: Node, values: Node, mask: Node, checkpoint: Checkpoint) -> Node:
    """The query heads that share a key head are taken as one longer list of queries."""
    shape = checkpoint.shape
    grouped = op.reshape(queries, [1, shape.shared_heads, -1, shape.head], False)
    seen = op.scaled_dot_product_attention(
        grouped, op.unsqueeze(keys, 0), op.unsqueeze(values, 0), op.unsqueeze(mask, [0, 1])
    )
    by_token = op.transpose(op.reshape(seen, [shape.heads, -1, shape.head], False), [1, 0, 2])
    return op.reshape(by_token, [-1, shape.width], False)


def _split(x: Node, axis: int, sizes: list[int]) -> list[Node]:
    return list(op.variadic_split(x, axis, sizes).outputs())
