"""Advances all waiting calls together, one pass of the network at a time."""

import threading
from concurrent.futures import Future
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from quizwright.llm.local.decoding import Need, Steps
from quizwright.llm.local.network import Network
from quizwright.llm.local.prefixes import Prefixes
from quizwright.llm.local.tree import Text, Tree

_TOGETHER = 32
_FEW = 5
"""With no more calls than this, a pass waits on memory, and more tokens in it are nearly free."""


@dataclass(eq=False)
class Call:
    steps: Steps[Any]
    tuned: bool
    urgent: bool = False
    shared: list[int] = field(default_factory=list)
    """Its first tokens, where they are a task's own, which are worth keeping on disk."""
    result: Future[Any] = field(default_factory=Future)
    need: Need = field(init=False)


class Scheduler:
    def __init__(self, network: Network, longest: int, prefixes: Path) -> None:
        self._network, self.tree = network, Tree(network, longest)
        self._prefixes = Prefixes(prefixes, self.tree)
        self._calls: list[Call] = []
        self._changed = threading.Condition()

    def has_room(self) -> bool:
        return len(self._calls) <= _FEW

    def submit(self, calls: list[Call]) -> None:
        with self._changed:
            self._calls += calls
            for call in calls:
                self._advance(call, None)
            self._changed.notify()

    def step(self) -> None:
        """Waits for a call. While any is urgent, the others stand still."""
        with self._changed:
            self._changed.wait_for(lambda: self._calls)
            calls = ([call for call in self._calls if call.urgent] or self._calls)[:_TOGETHER]
        self._prefixes.recall(calls[0].shared)
        paths = self.tree.read([Text(call.tuned, call.need.tokens) for call in calls])
        waiting = list(zip(calls, paths, strict=False))
        while waiting:
            slots: list[int] = []
            served = []
            while waiting and len(slots) < _TOGETHER:  # A row of odds is half a megabyte.
                call, path = waiting.pop(0)
                served.append((call, len(slots)))
                slots += path[-call.need.last :]
            odds = self._network.odds(self.tree.states(slots))
            with self._changed:
                for call, first in served:
                    self._prefixes.keep(call.shared)
                    call.shared = []
                    self._advance(call, odds[first : first + call.need.last])

    def _advance(self, call: Call, odds: Any) -> None:
        try:
            call.need = call.steps.send(odds)
        except StopIteration as finished:
            self._calls.remove(call)
            call.result.set_result(finished.value)
