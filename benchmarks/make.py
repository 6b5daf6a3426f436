"""How long `quizwright make` takes with the default model, and how much memory it needs.

    uv run python benchmarks/make.py [FILE...] [--against COMMAND] [--out DIR]

The models must be on disk already. Each run starts with an empty reply cache. COMMAND is the
`quizwright` of another release, which is then measured on the same files.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil

COMMAND = str(Path(sys.executable).with_name("quizwright"))
EXAMPLES = sorted((Path(__file__).parent.parent / "examples").glob("tectonics-*"))


def help_seconds() -> float:
    def once() -> float:
        start = time.perf_counter()
        subprocess.run([COMMAND, "--help"], check=True, capture_output=True)
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(11))


def watch_memory(process: psutil.Popen, totals: list[int]) -> None:
    """The command and the engine together."""
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            totals.append(sum(member.memory_info().rss for member in family))
        time.sleep(0.25)


def measure(command: str, files: list[Path], out: Path) -> None:
    start, first, totals = time.perf_counter(), float("nan"), [0]
    arguments = [command, "make", *map(str, files), "--out", str(out)]
    environment = os.environ | {"QUIZWRIGHT_HOME": f"{out}-home"}
    process = psutil.Popen(arguments, stderr=subprocess.PIPE, text=True, env=environment)
    threading.Thread(target=watch_memory, args=(process, totals), daemon=True).start()
    for line in process.stderr:
        if re.match(r" *1/\d+ ", line):
            first = time.perf_counter() - start
    if process.wait():
        sys.exit(f"make failed: {line}")
    seconds = time.perf_counter() - start
    items = json.loads((out / "bank.json").read_bytes())["items"]
    ready = Counter(item["kind"] for item in items if item["status"] == "ready")
    print(f"ready items     {ready.total()} of {len(items)}: {dict(ready)}")
    print(f"first on screen {first:.0f} s")
    print(f"whole run       {seconds:.0f} s, {seconds / ready.total():.1f} s a ready item")
    print(f"peak memory     {max(totals) / 1e9:.2f} GB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=EXAMPLES)
    parser.add_argument("--against")
    parser.add_argument("--out", type=Path, help="keep the results in this new folder")
    options = parser.parse_args()
    print(f"{os.cpu_count()} cores, load average {psutil.getloadavg()[0]:.1f}")
    print(f"--help          {help_seconds():.2f} s", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        for name, command in (("this", COMMAND), ("other", options.against)):
            if command:
                print(f"\n{name} release", flush=True)
                measure(command, options.files, (options.out or Path(scratch)) / name)


if __name__ == "__main__":
    main()
