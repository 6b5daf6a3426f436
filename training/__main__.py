"""The steps of training. docs/training.md gives their order.

uv run --extra training python -m training tune ROUND
uv run python -m training draft COUNT DIR    # then have DIR/sheet.md judged
uv run python -m training judged DIR
"""

import argparse
import json
import random
from pathlib import Path

from quizwright.llm import open_writer
from quizwright.llm.model_files import ADAPTER, Converted, files_for
from quizwright.settings import load_settings
from training.drafting import with_drafts
from training.lessons import Row
from training.verdicts import sheet, with_verdicts

EXAMPLES = Path(__file__).with_name("examples.jsonl")
RATES = {1: (5e-4, 2e-4), 2: (4e-4, 2e-5)}
"""Learning rates. Any later round has the last of them."""


def read(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def write(path: Path, rows: list[Row]) -> None:
    lines = (json.dumps(row, ensure_ascii=False, separators=(",", ":")) + "\n" for row in rows)
    path.write_text("".join(lines), encoding="utf-8")


def tune(number: int) -> None:
    """Round 1 starts from nothing, and each later one from the adapter in the package."""
    from training.tuning import Tuner

    settings = load_settings()
    files = files_for("local", settings.models_dir, print)
    assert isinstance(files, Converted)
    rows = [row for row in read(EXAMPLES) if row.get("round") == number]
    random.Random(0).shuffle(rows)
    tuner = Tuner(files.folder, settings.threads or 2, ADAPTER if number > 1 else None)
    tuner.tune(rows, RATES[min(number, len(RATES))], ADAPTER)


def draft(count: int, folder: Path) -> None:
    unseen = [row for row in read(EXAMPLES) if "round" not in row and "ideas" in row]
    with open_writer(load_settings(model="local"), print) as writer:
        assert writer
        rows = list(with_drafts(random.Random(0).sample(unseen, count), writer))
    folder.mkdir(parents=True, exist_ok=True)
    write(folder / "drafts.jsonl", rows)
    (folder / "sheet.md").write_text(sheet(rows), encoding="utf-8")


def judged(folder: Path) -> None:
    """The judged excerpts become the next round."""
    rows = read(EXAMPLES)
    number = 1 + max(row.get("round", 0) for row in rows)
    found = with_verdicts(read(folder / "drafts.jsonl"), read(folder / "verdicts.jsonl"))
    by_text = {row["text"]: row | {"round": number} for row in found}
    write(EXAMPLES, [by_text.get(row["text"], row) for row in rows])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    steps = parser.add_subparsers(required=True)
    for step in (tune, draft, judged):
        own = steps.add_parser(step.__name__)
        own.set_defaults(step=step)
        for name, kind in list(step.__annotations__.items())[:-1]:
            own.add_argument(name, type=kind)
    options = vars(parser.parse_args())
    options.pop("step")(**options)


if __name__ == "__main__":
    main()
