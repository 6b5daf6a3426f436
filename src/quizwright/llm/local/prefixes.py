"""The plain model's reading of each task's instructions and examples, kept on disk.

They are most of a prompt, and loading them is a hundred times quicker than reading them. This is
only a cache: a file that is damaged or cannot be written costs one more reading.
"""

import hashlib
import os
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from quizwright.llm.local.tree import Text, Tree


class Prefixes:
    def __init__(self, folder: Path, tree: Tree) -> None:
        self._folder, self._tree = folder, tree

    def recall(self, tokens: list[int]) -> None:
        if not self._tree.holds(text := Text(False, tokens)):
            try:
                with np.load(self._file(tokens)) as saved:
                    self._tree.recall(text, list(saved.values()))
            except (OSError, ValueError, EOFError, BadZipFile):
                with suppress(OSError):
                    self._file(tokens).unlink()

    def keep(self, tokens: list[int]) -> None:
        if tokens and not (target := self._file(tokens)).exists():
            unfinished = target.with_suffix(f".{os.getpid()}.npz")
            with suppress(OSError):
                self._folder.mkdir(exist_ok=True)
                np.savez(unfinished, *self._tree.memory_of(Text(False, tokens)))
                unfinished.replace(target)

    def _file(self, tokens: list[int]) -> Path:
        return self._folder / f"{hashlib.sha256(repr(tokens).encode()).hexdigest()[:24]}.npz"
