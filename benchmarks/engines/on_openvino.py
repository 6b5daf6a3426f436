"""Runs the model on the product's own engine, with no adapter and no guessing ahead."""

from pathlib import Path
from time import perf_counter

from benchmarks.engines.workload import Tokens
from quizwright.llm.local.checkpoint import Checkpoint
from quizwright.llm.local.network import Network
from quizwright.llm.local.tree import Text, Tree

_LONGEST = 256


class OpenVino:
    """Each call has a new tree, so that it gains nothing from the calls before."""

    def __init__(self, model: Path, threads: int) -> None:
        self._network = Network(Checkpoint(model), {}, threads)

    def write(self, prompts: list[Tokens], steps: int) -> float:
        tree, texts, times = Tree(self._network, _LONGEST), prompts, []
        for _ in range(steps + 1):
            tokens = self._read(tree, texts, 1)
            texts = [[*text, token] for text, token in zip(texts, tokens, strict=True)]
            times.append(perf_counter())
        return times[-1] - times[0]

    def likeliest(self, prompt: Tokens, last: int) -> Tokens:
        return self._read(Tree(self._network, _LONGEST), [prompt], last)

    def _read(self, tree: Tree, texts: list[Tokens], last: int) -> Tokens:
        assert sum(map(len, texts)) <= tree.longest
        paths: list[list[int]] = []
        while len(paths) < len(texts):
            paths = tree.read([Text(False, text) for text in texts])
        states = tree.states([slot for path in paths for slot in path[-last:]])
        return self._network.odds(states).argmax(axis=1).tolist()
