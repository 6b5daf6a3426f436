"""The compiled network: tokens in, their states and the odds of what follows out."""

import platform
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from quizwright.llm.local import graph
from quizwright.llm.local.checkpoint import EMBEDDINGS, Checkpoint, Floats
from quizwright.llm.local.runtime import ov

Memory = list[NDArray[Any]]
"""Layer by layer, the keys and values of some tokens. Each array has them on its second axis."""
_HIDDEN = np.float32(-1e30)


class Network:
    def __init__(
        self,
        checkpoint: Checkpoint,
        adapter: graph.Adapter,
        threads: int = 0,
        device: str = "CPU",
        layers: int | None = None,
    ) -> None:
        self.shape, self._checkpoint = checkpoint.shape, checkpoint
        self._layers = self.shape.layers if layers is None else layers
        self._embeddings, self._scales = checkpoint.matrix(EMBEDDINGS)
        with _letting_go(checkpoint):
            self._body = _compiled(graph.body(checkpoint, adapter, layers), threads, device)
            self._head = _compiled(graph.head(checkpoint), threads, device)
            # The weights are laid out for this CPU on their first use.
            alone = np.array([[False, True]])
            self.odds(self.read([0], [0], alone, [False], self.blank(1))[0].repeat(32, axis=0))

    def blank(self, tokens: int) -> Memory:
        size, parts = (self.shape.shared_heads, tokens), range(2 * self._layers)
        kinds = ((self.shape.head, np.int8), (1, np.float32))
        return [np.zeros((*size, width), kind) for _ in parts for width, kind in kinds]

    def read(
        self,
        tokens: Sequence[int],
        positions: Sequence[int],
        sees: NDArray[np.bool_],
        tuned: Sequence[bool],
        past: Memory,
    ) -> tuple[Floats, Memory]:
        """The tokens' last states, and their keys and values. The next call overwrites both.

        `sees` has a row for each token, and a column for each of `past` and then of `tokens`.
        """
        rows, sharing = list(tokens), self.shape.heads // self.shape.shared_heads
        inputs = (
            self._embeddings[rows] * self._scales[rows],
            *self.shape.rotation(np.array(positions)),
            np.tile(np.where(sees, np.float32(0), _HIDDEN), (sharing, 1)),
            np.array(tuned, np.float32)[:, None],
            *past,
        )
        states, *fresh = _run(self._body, inputs)
        self._checkpoint.let_go()
        return states, fresh

    def odds(self, states: Floats) -> Floats:
        """For each state, the log-probability of every next token. The next call overwrites it."""
        return _run(self._head, [states])[0]  # type: ignore[no-any-return]


def _compiled(model: Any, threads: int, device: str) -> Any:
    # Inputs are rounded to eight bits in groups, which whole-number instructions need.
    # On Arm, those are used only if a whole row is one group.
    group = 2**64 - 1 if platform.machine().lower() in ("arm64", "aarch64") else 128
    options: dict[str, object] = {"DYNAMIC_QUANTIZATION_GROUP_SIZE": str(group)}
    if device == "CPU":
        options |= {"INFERENCE_NUM_THREADS": threads, "ENABLE_CPU_PINNING": False}
        options |= {"INFERENCE_PRECISION_HINT": "f32"}
    return ov.Core().compile_model(model, device, options).create_infer_request()


def _run(request: Any, inputs: Sequence[NDArray[Any]]) -> list[Any]:
    for position, values in enumerate(inputs):
        request.set_input_tensor(position, ov.Tensor(values, shared_memory=True))
    return list(request.infer(share_outputs=True).to_tuple())


@contextmanager
def _letting_go(checkpoint: Checkpoint) -> Iterator[None]:
    """Keeps the files' pages from piling up beside the engine's copy while that is made."""
    done = threading.Event()

    def keep_letting_go() -> None:
        while not done.wait(0.03):
            checkpoint.let_go()

    threading.Thread(target=keep_letting_go, daemon=True).start()
    try:
        yield
    finally:
        done.set()
