"""One engine's trial, as a process of its own. It prints its figures as a line of JSON.

Its arguments are the folder, the engine's name, the threads, and for `llama-server` the program.
"""

import json
import pkgutil
import sys
from pathlib import Path
from time import perf_counter

from benchmarks.engines.contenders import CONTENDERS, Engine
from benchmarks.engines.workload import Workload

_STEPS = 8


def rates(engine: Engine, work: Workload) -> dict[str, float]:
    """Tokens a second."""
    start = perf_counter()
    alone = sum(engine.write([prompt], _STEPS) for prompt in work.prompts)
    reading = perf_counter() - start - alone
    batch = work.openings[1:]
    return {
        "prompt": sum(map(len, work.prompts)) / reading,
        "alone": len(work.prompts) * _STEPS / alone,
        "together": len(batch) * _STEPS / engine.write(batch, _STEPS),
    }


def agreement(engine: Engine, work: Workload) -> dict[str, float]:
    same = [
        found == token
        for prompt, expected in zip(work.prompts, work.expected, strict=True)
        for found, token in zip(engine.likeliest(prompt, len(expected)), expected, strict=False)
    ]
    return {"same": sum(same), "compared": len(same)}


def main(folder: str, name: str, threads: str, *program: str) -> None:
    work, contender = Workload.saved_in(Path(folder)), CONTENDERS[name]
    start = perf_counter()
    load = pkgutil.resolve_name(f"benchmarks.engines.{contender.engine}")
    engine = load(Path(folder) / contender.model, int(threads), *map(Path, program))
    # Some engines lay their weights out on first use, so loading ends with the first tokens.
    engine.write(work.openings[:1], 1)
    figures = {"load": perf_counter() - start} | rates(engine, work) | agreement(engine, work)
    print(json.dumps(figures), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
