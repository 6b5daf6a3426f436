"""Starts an engine's trial, and measures from outside what it takes of memory and disk."""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from importlib import metadata
from pathlib import Path

import psutil

from benchmarks.engines.contenders import CONTENDERS

_PATIENCE = 300


def measured(folder: Path, name: str, threads: int, server: Path | None) -> dict[str, float]:
    """The trial's figures, with sizes in bytes. What the engine says goes to NAME.log."""
    contender, log = CONTENDERS[name], folder / f"{name}.log"
    if not (contender.package or server):
        raise RuntimeError("give its path with --llama-server")
    if not (folder / contender.model).exists():
        raise RuntimeError("its model is not prepared")
    sizes = {
        "model": sum(map(_read_through, _files(folder / contender.model))),
        "install": _installed(contender.package, server),
    }
    program = [] if contender.package else [str(server)]
    command = [sys.executable, "-m", "benchmarks.engines.trial", str(folder), name, str(threads)]
    limits = {"OMP_NUM_THREADS": str(threads), "OPENBLAS_NUM_THREADS": "1"}
    with log.open("wb") as errors:
        trial = psutil.Popen(
            command + program, stdout=subprocess.PIPE, stderr=errors, env=os.environ | limits
        )
        memory = _peak_memory(trial)
    if not (output := trial.communicate()[0].strip()).endswith(b"}"):
        raise RuntimeError(f"it stopped with status {trial.returncode}; see {log}")
    return json.loads(output.splitlines()[-1]) | sizes | {"memory": memory}


def _peak_memory(trial: psutil.Popen) -> int:
    """Of the trial and its server together. Waits for them, and ends them if they hang."""
    peak, family, end = 0, [trial], time.monotonic() + _PATIENCE
    try:
        while trial.poll() is None and time.monotonic() < end:
            with suppress(psutil.Error):
                family = list({*family, *trial.children()})
                peak = max(peak, sum(one.memory_info().rss for one in family if one.is_running()))
            time.sleep(0.2)
    finally:
        for member in family:
            with suppress(psutil.Error):
                member.kill()
    return peak


def _installed(package: str | None, server: Path | None) -> int:
    """A package without its dependencies, or the folder that the server was installed in."""
    if package:
        files = [Path(file.locate()) for file in metadata.files(package) or ()]
    else:
        assert server
        files = _files(server.parents[server.parent.name == "bin"])
    return sum(file.lstat().st_size for file in files if file.exists())


def _files(path: Path) -> list[Path]:
    return [one for one in (path, *path.rglob("*")) if one.is_file()]


def _read_through(path: Path) -> int:
    """The file's size. Reading it first keeps the disk's speed out of the load time."""
    room = bytearray(2**20)
    with path.open("rb", buffering=0) as file:
        return sum(iter(lambda: file.readinto(room), 0))
