"""How fast, how large and how faithful each engine is, on the product's own prompts.

    uv run --with onnx python -m benchmarks.engines prepare DIR
    uv run --with onnx python -m benchmarks.engines run DIR [--llama-server PROGRAM]

`prepare` converts the model for each engine, about 11 GB in all, and skips what DIR already has.
`run` gives each engine a process of its own, one after another, so keep the machine idle.
The llama.cpp engines use Q4_0, `onnx-4` four bits, and the others eight.
"""

import argparse
import sys
import traceback
from functools import partial
from pathlib import Path
from time import perf_counter

import psutil

from benchmarks.engines import machine, report, workload
from benchmarks.engines.contenders import CONTENDERS
from benchmarks.engines.measuring import measured
from benchmarks.engines.original import REPOS, Original, fetched
from quizwright.llm.downloads import built_once


def prepare(original: Original, folder: Path, names: list[str]) -> list[str]:
    """The parts that failed."""
    parts = {CONTENDERS[name].model: CONTENDERS[name].convert for name in names}
    failed = []
    for part, make in ({workload.FILE: workload.save} | parts).items():
        start = perf_counter()
        try:
            built_once(folder / part, partial(make, original))
            print(f"{part}: ready in {perf_counter() - start:.0f} s", flush=True)
        except Exception:
            traceback.print_exc()
            failed.append(part)
    return failed


def run(folder: Path, names: list[str], threads: int, server: Path | None) -> list[str]:
    """The engines that failed."""
    work, failed = workload.Workload.saved_in(folder), []
    print(f"{folder.name}, {threads} threads, load average {psutil.getloadavg()[0]:.1f}")
    print(machine.cpu())
    products, bandwidth = machine.products_a_second(threads), machine.bytes_a_second(threads)
    print(f"{products / 1e9:.0f} billion 8-bit multiply-adds/s; {bandwidth / 1e9:.1f} GB/s read")
    print(f"Prompts of {' and '.join(str(len(one)) for one in work.prompts)} tokens\n")
    print(report.heading(), *report.limit_rows(work, products, bandwidth), sep="\n", flush=True)
    for name in names:
        try:
            print(report.engine_row(name, measured(folder, name, threads, server)), flush=True)
        except (RuntimeError, ImportError) as error:
            print(report.row(name, f"not measured: {error}"), flush=True)
            failed.append(name)
    return failed


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("step", choices=("prepare", "run"))
    parser.add_argument("folder", type=Path, help="where the converted models are kept")
    parser.add_argument("--model", choices=REPOS, default="default")
    parser.add_argument("--only", nargs="+", choices=CONTENDERS)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument(
        "--llama-server", type=Path, help="a build of llama.cpp, installed in a folder of its own"
    )
    options = parser.parse_args()
    repo = REPOS[options.model]
    folder = options.folder.resolve() / repo.partition("/")[2]
    server = options.llama_server and options.llama_server.resolve()
    if server and not server.is_file():
        parser.error(f"{server}: no such program")
    names = options.only or [name for name, one in CONTENDERS.items() if one.package or server]
    if options.step == "prepare":
        failed = prepare(fetched(repo), folder, names)
    elif (folder / workload.FILE).exists():
        failed = run(folder, names, options.threads, server)
    else:
        parser.error(f"{folder} is not prepared")
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
