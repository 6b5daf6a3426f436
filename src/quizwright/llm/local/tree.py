"""The tokens that the network has read, as a tree, so that texts which begin alike share them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from quizwright.llm.local.checkpoint import Floats
from quizwright.llm.local.network import Memory, Network

_STEP = 160
"""New tokens in one pass. More are no faster, take 2.4 MB each, and keep an urgent call waiting."""
_ROUNDED = 64
"""The past is padded to a multiple of this, since each new size compiles new kernels."""


class Text(NamedTuple):
    tuned: bool
    tokens: Sequence[int]


class Tree:
    """Each token has a slot. When none is free, the tokens that have waited longest go."""

    def __init__(self, network: Network, longest: int) -> None:
        self._network, slots = network, 2 * longest
        self.longest = longest
        """The most tokens in use at once. The rest of the slots keep recent texts."""
        self._memory = network.blank(slots)
        self._gathered = network.blank(longest + _ROUNDED)
        self._states: Floats = np.zeros((slots, network.shape.width), np.float32)
        self._sees = np.zeros((slots, slots), bool)
        self._slots: dict[tuple[int, int], int] = {}
        """By parent and token. The roots are -1 for the plain model, and -2 for the tuned."""
        self._free = list(range(slots))
        self._depth, self._used = np.zeros(slots, int), np.zeros(slots, int)
        self._clock = 0
        self.tokens_read = 0

    def read(self, texts: Sequence[Text]) -> list[list[int]]:
        """One pass over what is new in the first of `texts`. Gives the slots of those now whole."""
        self._clock += 1
        new: list[tuple[int, int, bool]] = []
        paths = []
        for text in texts:
            in_use = np.count_nonzero(self._used == self._clock)
            known = self._path(text)
            more = len(text.tokens) - np.count_nonzero(self._used[known] == self._clock)
            if in_use + more > self.longest:
                break
            self._used[known] = self._clock
            for token in text.tokens[len(known) :][: _STEP - len(new)]:
                known.append(self._grown(known[-1] if known else -1 - text.tuned, token))
                new.append((known[-1], token, text.tuned))
            if len(known) < len(text.tokens):
                break
            paths.append(known)
        if new:
            self._pass(*map(list, zip(*new, strict=True)))
        return paths

    def states(self, slots: Sequence[int]) -> Floats:
        return self._states[list(slots)]

    def holds(self, text: Text) -> bool:
        return len(self._path(text)) == len(text.tokens)

    def memory_of(self, text: Text) -> Memory:
        path = self._path(text)
        return [layer[:, path] for layer in self._memory]

    def recall(self, text: Text, memory: Memory) -> None:
        """Takes back what `memory_of` gave. No state comes with it, so more must follow."""
        self._clock += 1
        path = self._path(text)
        self._used[path] = self._clock
        for token in text.tokens[len(path) :]:
            path.append(self._grown(path[-1] if path else -1 - text.tuned, token))
        for layer, saved in zip(self._memory, memory, strict=True):
            layer[:, path] = saved

    def _path(self, text: Text) -> list[int]:
        path, slot = [], -1 - text.tuned
        for token in text.tokens:
            if (slot := self._slots.get((slot, token), -1)) < 0:
                break
            path.append(slot)
        return path

    def _grown(self, parent: int, token: int) -> int:
        if not self._free:
            self._forget()
        slot = self._slots[parent, token] = self._free.pop()
        self._sees[slot] = self._sees[parent] if parent >= 0 else False
        self._sees[slot, slot] = True
        self._depth[slot] = self._depth[parent] + 1 if parent >= 0 else 0
        self._used[slot] = self._clock
        return slot

    def _forget(self) -> None:
        """A token is used whenever one after it is, so this order takes leaves first."""
        oldest = np.lexsort((-self._depth, self._used))[: len(self._used) // 16 + 1]
        self._free = oldest.tolist()
        gone = set(self._free)
        self._slots = {key: slot for key, slot in self._slots.items() if slot not in gone}

    def _pass(self, slots: list[int], tokens: list[int], tuned: list[bool]) -> None:
        sees = self._sees[slots]
        past = np.setdiff1d(np.flatnonzero(sees.any(axis=0)), slots)
        padded = np.pad(past, (0, _ROUNDED - len(past) % _ROUNDED))
        mask = sees[:, np.concatenate((padded, slots))]
        mask[:, len(past) : len(padded)] = False
        memory = []
        for layer, room in zip(self._memory, self._gathered, strict=True):
            size = (len(layer), len(padded), layer.shape[2])
            view = room.ravel()[: math.prod(size)].reshape(size)
            memory.append(layer.take(padded, axis=1, out=view, mode="clip"))
        self._states[slots], fresh = self._network.read(
            tokens, self._depth[slots].tolist(), mask, tuned, memory
        )
        for layer, added in zip(self._memory, fresh, strict=True):
            layer[:, slots] = added
        self.tokens_read += len(slots)
