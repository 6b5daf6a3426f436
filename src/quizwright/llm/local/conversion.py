"""Turns a publisher's safetensors into the engine's checkpoint, one tensor at a time."""

import json
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path

import numpy as np

from quizwright.llm.local.checkpoint import Shape, quantised, tensor_names
from quizwright.llm.weights import Weights

_ROWS = 4096
"""Converted at a time, so that the embeddings are never whole in memory."""


def convert(files: Mapping[str, Path], folder: Path, progress: Callable[[float], None]) -> None:
    """Tensors that an earlier, interrupted call finished are left as they are."""
    weights = Weights(*(path for name, path in files.items() if name.endswith(".safetensors")))
    names = list(tensor_names(Shape.of(json.loads(files["config.json"].read_bytes()))))
    for done, (ours, theirs) in enumerate(names):
        progress(done / len(names))
        finished = folder / f"{ours}.f32"
        if not finished.exists():
            _converted(weights, theirs, folder / f"{ours}.i8").tofile(folder / "next")
            (folder / "next").replace(finished)
    for name in ("tokenizer.json", "config.json"):
        shutil.copyfile(files[name], folder / name)


def _converted(weights: Weights, names: tuple[str, ...], target: Path) -> np.ndarray:
    """A norm's weights; or a matrix's scales, once its whole numbers are in `target`."""
    if len(weights.shape(names[0])) == 1:
        return weights[names[0]]
    scales = []
    with target.open("wb") as file:
        for name in names:
            for start in range(0, weights.shape(name)[0], _ROWS):
                whole, scale = quantised(weights.rows(name, start, start + _ROWS))
                file.write(whole.tobytes())
                scales.append(scale)
    return np.concatenate(scales)
