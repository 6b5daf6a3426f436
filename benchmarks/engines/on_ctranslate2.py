"""Runs the model on CTranslate2."""

from pathlib import Path
from time import perf_counter

import ctranslate2
import numpy as np

from benchmarks.engines.workload import Tokens


class CTranslate2:
    def __init__(self, model: Path, threads: int) -> None:
        self._generator = ctranslate2.Generator(
            str(model), "cpu", compute_type="int8", intra_threads=threads
        )

    def write(self, prompts: list[Tokens], steps: int) -> float:
        times: list[float] = []
        self._generator.generate_batch(
            [list(map(str, prompt)) for prompt in prompts],
            min_length=steps + 1,
            max_length=steps + 1,
            include_prompt_in_result=False,  # Otherwise the prompt is read a token at a time.
            callback=lambda _: times.append(perf_counter()),
        )
        assert len(times) == len(prompts) * (steps + 1)
        return times[-1] - times[0]

    def likeliest(self, prompt: Tokens, last: int) -> Tokens:
        logits = self._generator.forward_batch([prompt])
        return np.asarray(logits)[0, -last:].argmax(axis=1).tolist()
