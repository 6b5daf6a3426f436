"""How many ready items an instructor could approve unedited.

    uv run python -m benchmarks.quality write DIR --files FOLDER --set SET.toml [--other BANKS]
    uv run python -m benchmarks.quality score DIR    # once DIR/sheet.md is judged
    uv run python -m benchmarks.quality fit DIR      # rewrites the rank's weights

`write` skips a file that it has done. BANKS is a folder with FILE/bank.json for each file, made
by another release; its items are mixed into the sheet.
"""

import argparse
import tomllib
from pathlib import Path

from benchmarks.fitting import rows_of
from benchmarks.judging import SHARED, keep, kept, write_sheet
from benchmarks.quality import figures, runs
from benchmarks.quality.fit import fit
from benchmarks.quality.sheet import Record
from quizwright.authoring import Brief
from quizwright.authoring.checks.rank import fitted
from quizwright.llm import open_models
from quizwright.settings import load_settings


def write(options: argparse.Namespace) -> None:
    folder, files = options.folder, tomllib.loads(options.set.read_text(encoding="utf-8"))
    brief = Brief(options.count, tuple(options.kinds))
    if waiting := [name for name in files if not (folder / f"{name}.json").exists()]:
        with open_models(load_settings(home=folder / "home"), print) as models:
            for name in waiting:
                run = runs.written(options.files / name, files[name]["subject"], brief, models)
                keep(folder, name, run)
                print(f"{name}: {len(run['ready'])} ready in {run['seconds']:.0f} s", flush=True)
    for name in files if options.other else ():
        bank, subject = options.other / name / "bank.json", files[name]["subject"]
        other = runs.from_bank(bank, options.files / name, subject)
        keep(folder, name, kept(folder, name) | {"other": other})
    parts = ("ready", "other", "drafts")
    write_sheet(
        folder, "quality", (one["entry"] for part in parts for one in records(folder, part))
    )


def records(folder: Path, part: str) -> list[Record]:
    names = sorted(path.name.removesuffix(".json") for path in folder.glob("*.json"))
    found = (one | {"file": name} for name in names for one in kept(folder, name).get(part, ()))
    return list({one["id"]: one for one in found}.values())


def score(folder: Path, verdicts: dict[str, Record]) -> None:
    ready, done = records(folder, "ready"), [kept(folder, p.stem) for p in folder.glob("*.json")]
    for label, group in figures.groups(ready, records(folder, "other")):
        print(figures.line(label, group, verdicts))
    print(*figures.overall(ready, records(folder, "drafts"), verdicts), sep="\n")
    for clock in ("seconds", "cpu_seconds"):
        print(f"{clock} for each ready item: {sum(run[clock] for run in done) / len(ready):.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=("write", "score", "fit", "terms"))
    parser.add_argument("folder", type=Path)
    parser.add_argument("--files", type=Path, default=SHARED / "corpus")
    parser.add_argument("--set", type=Path, default=Path(__file__).with_name("first-set.toml"))
    parser.add_argument("--other", type=Path)
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--kinds", nargs="+", default=())
    parser.add_argument("--ready", type=float, default=fitted()["ready"], help="for `fit`")
    options = parser.parse_args()
    if options.step == "write":
        write(options)
    elif options.step == "terms":
        terms = (SHARED / "labels" / "textbook-key-terms.txt").read_text("utf-8").splitlines()
        print(figures.terms_named(records(options.folder, "ready"), terms))
    else:
        verdicts = {one["id"]: one for one in rows_of(options.folder / "verdicts.jsonl")}
        if options.step == "score":
            score(options.folder, verdicts)
        else:
            fit(records(options.folder, "drafts"), verdicts, options.ready)


if __name__ == "__main__":
    main()
