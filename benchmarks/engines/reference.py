"""The unquantised model, in 32-bit NumPy, with one matrix in memory at a time."""

import numpy as np

from quizwright.llm.local.checkpoint import Floats, Shape
from quizwright.llm.weights import Weights

_EMBEDDINGS = "model.embed_tokens.weight"


def likeliest(
    weights: Weights, shape: Shape, prompts: list[list[int]], last: int
) -> list[list[int]]:
    """For each prompt, the likeliest next token after each of its `last` tokens."""

    def linear(x: Floats, name: str) -> Floats:
        return x @ weights[f"model.{name}.weight"].T

    def normed(x: Floats, name: str) -> Floats:
        root = np.sqrt(np.square(x).mean(axis=-1, keepdims=True) + shape.epsilon)
        return x / root * weights[f"model.{name}.weight"]

    # Padding at the end changes nothing before it.
    longest = max(map(len, prompts))
    padded = [token for one in prompts for token in one + [0] * (longest - len(one))]
    state = np.vstack([weights.rows(_EMBEDDINGS, token, token + 1) for token in padded])
    for number in range(shape.layers):
        layer = f"layers.{number}"
        x = normed(state, f"{layer}.input_layernorm")
        queries, keys, values = (
            linear(x, f"{layer}.self_attn.{part}_proj")
            .reshape(len(prompts), longest, -1, shape.head)
            .swapaxes(1, 2)
            for part in "qkv"
        )
        if shape.rotary[number]:
            queries, keys = _rotated(queries, shape.theta), _rotated(keys, shape.theta)
        seen = _attention(queries, keys, values).swapaxes(1, 2).reshape(state.shape)
        state = state + linear(seen, f"{layer}.self_attn.o_proj")
        x = normed(state, f"{layer}.post_attention_layernorm")
        gate = linear(x, f"{layer}.mlp.gate_proj")
        gated = gate * (1 + np.tanh(gate / 2)) / 2 * linear(x, f"{layer}.mlp.up_proj")
        state = state + linear(gated, f"{layer}.mlp.down_proj")
    best = linear(normed(state, "norm"), "embed_tokens").argmax(axis=1).reshape(-1, longest)
    return [row[: len(one)][-last:].tolist() for row, one in zip(best, prompts, strict=True)]


def _rotated(heads: Floats, theta: float) -> Floats:
    length, size = heads.shape[2:]
    angles = np.outer(np.arange(length), theta ** (-np.arange(0, size, 2) / size))
    first, second = np.split(heads, 2, axis=-1)
    turned = (first + 1j * second) * np.exp(1j * angles)
    return np.concatenate((turned.real, turned.imag), axis=-1).astype(np.float32)


def _attention(queries: Floats, keys: Floats, values: Floats) -> Floats:
    _, heads, length, size = queries.shape
    keys, values = (x.repeat(heads // x.shape[1], axis=1) for x in (keys, values))
    scores = np.where(np.tri(length, dtype=bool), queries @ keys.swapaxes(2, 3), -np.inf)
    shares = np.exp((scores - scores.max(axis=-1, keepdims=True)) / size**0.5)
    return shares / shares.sum(axis=-1, keepdims=True) @ values
