"""The engines that are compared. Each library is imported only in the process that uses it."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple, Protocol

from benchmarks.engines.original import Original
from benchmarks.engines.workload import Tokens


class Engine(Protocol):
    def write(self, prompts: list[Tokens], steps: int) -> float:
        """Reads prompts of one length and chooses a token after each. Then it adds `steps` more
        tokens to each, and gives the seconds that those took."""

    def likeliest(self, prompt: Tokens, last: int) -> Iterable[int]:
        """The likeliest next token after each of the prompt's `last` tokens. It may stop early."""


class Contender(NamedTuple):
    package: str | None
    """None for the user's own `llama-server`."""
    model: str
    """The name of its converted model in the benchmark's folder."""
    convert: Callable[[Original, Path], None]
    engine: str
    """Its `Engine` class, as module:name within this package."""


def _gguf(original: Original, target: Path) -> None:
    from benchmarks.engines.to_gguf import convert

    convert(original.files, target, "Q4_0")


def _ctranslate2(original: Original, target: Path) -> None:
    from benchmarks.engines.to_ctranslate2 import convert

    convert(original.checkpoint, target)


def _onnx(bits: int, original: Original, target: Path) -> None:
    from benchmarks.engines.to_onnx import convert

    convert(original, target, bits)


def _linked(original: Original, target: Path) -> None:
    target.symlink_to(original.checkpoint.folder, target_is_directory=True)


CONTENDERS = {
    "xllamacpp": Contender("xllamacpp", "Q4_0.gguf", _gguf, "on_llama_cpp:LlamaCpp"),
    "llama-server": Contender(None, "Q4_0.gguf", _gguf, "on_llama_cpp:LlamaCpp"),
    "ctranslate2": Contender("ctranslate2", "ct2", _ctranslate2, "on_ctranslate2:CTranslate2"),
    "onnx-4": Contender("onnxruntime", "onnx-4", partial(_onnx, 4), "on_onnx:Onnx"),
    "onnx-8": Contender("onnxruntime", "onnx-8", partial(_onnx, 8), "on_onnx:Onnx"),
    "openvino": Contender("openvino", "openvino", _linked, "on_openvino:OpenVino"),
}
