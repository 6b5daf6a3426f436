"""Builds the model as an ONNX graph, from ONNX Runtime's own operators for language models."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper

from benchmarks.engines import onnx_weights
from benchmarks.engines.original import Original, weights_in
from quizwright.llm.local.checkpoint import EMBEDDINGS, tensor_names

_RUNTIME = "com.microsoft"
_POSITIONS = 2048


def convert(original: Original, target: Path, bits: int) -> None:
    target.mkdir()
    with (target / onnx_weights.FILE).open("wb") as file:
        graph = _graph(original, onnx_weights.Store(file, weights_in(original.files)), bits)
    operators = [helper.make_opsetid("", 21), helper.make_opsetid(_RUNTIME, 1)]
    model = helper.make_model(graph, opset_imports=operators, ir_version=10)
    (target / "model.onnx").write_bytes(model.SerializeToString())


def _graph(original: Original, store: onnx_weights.Store, bits: int) -> onnx.GraphProto:
    """Gives the logits after the tokens at the places `wanted`. `on_onnx.py` feeds it."""
    checkpoint, shape = original.checkpoint, original.checkpoint.shape
    weights, sources = weights_in(original.files), dict(tensor_names(shape))
    nodes: list[onnx.NodeProto] = []

    def node(kind: str, *inputs: str, more: tuple[str, ...] = (), **attributes: Any) -> str:
        nodes.append(helper.make_node(kind, inputs, [f"value{len(nodes)}", *more], **attributes))
        return nodes[-1].output[0]

    def linear(x: str, name: str, bits: int = bits) -> str:
        sizes = [weights.shape(source) for source in sources[name]]
        return node(
            "MatMulNBits",
            x,
            *store.add_matrix(sources[name], bits),
            domain=_RUNTIME,
            N=sum(rows for rows, _ in sizes),
            K=sizes[0][1],
            bits=bits,
            block_size=onnx_weights.BLOCK,
            accuracy_level=4,  # Multiply in whole numbers.
        )

    def normed(x: str, name: str) -> str:
        scale = store.add(checkpoint.floats(name))
        return node("SimplifiedLayerNormalization", x, scale, epsilon=shape.epsilon, axis=-1)

    whole, scales = (node("Gather", store.add(x), "tokens") for x in checkpoint.matrix(EMBEDDINGS))
    state = node("Mul", node("Cast", whole, to=TensorProto.FLOAT), scales)
    turns = [store.add(x[:, 0, shape.head // 2 :]) for x in shape.rotation(np.arange(_POSITIONS))]
    for layer, rotary in enumerate(shape.rotary):
        seen = node(
            "GroupQueryAttention",
            linear(normed(state, f"{layer}.norm1"), f"{layer}.qkv"),
            *("", "", f"past{2 * layer}", f"past{2 * layer + 1}", "last_places", "length"),
            *(turns if rotary else ()),
            more=(f"present{2 * layer}", f"present{2 * layer + 1}"),
            domain=_RUNTIME,
            num_heads=shape.heads,
            kv_num_heads=shape.shared_heads,
            do_rotary=int(rotary),
        )
        state = node("Add", state, linear(seen, f"{layer}.out"))
        x = normed(state, f"{layer}.norm2")
        gate = linear(x, f"{layer}.gate")
        gated = node("Mul", node("Mul", gate, node("Sigmoid", gate)), linear(x, f"{layer}.up"))
        state = node("Add", state, linear(gated, f"{layer}.down"))
    # The embeddings also choose each output token, where four bits cost the most.
    linear(normed(node("Gather", state, "wanted", axis=1), "norm"), EMBEDDINGS, 8)
    nodes[-1].output[0] = "logits"

    declared = helper.make_tensor_value_info
    cache, caches = ["batch", shape.shared_heads, "room", shape.head], range(2 * shape.layers)
    inputs = [
        declared("tokens", TensorProto.INT64, ["batch", "new"]),
        declared("wanted", TensorProto.INT64, ["kept"]),
        declared("last_places", TensorProto.INT32, ["batch"]),
        declared("length", TensorProto.INT32, [1]),
        *(declared(f"past{number}", TensorProto.FLOAT, cache) for number in caches),
    ]
    outputs = [
        declared("logits", TensorProto.FLOAT, ["batch", "kept", "vocabulary"]),
        *(declared(f"present{number}", TensorProto.FLOAT, cache) for number in caches),
    ]
    return helper.make_graph(nodes, "model", inputs, outputs, store.tensors)
