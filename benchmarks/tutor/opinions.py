"""The default model's opinions, kept in the benchmark's folder so that a second run is free."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.judging import keep, kept
from quizwright.authoring.concepts import Adviser
from quizwright.llm import Models, open_models
from quizwright.settings import load_settings


@contextmanager
def advised(folder: Path) -> Iterator[tuple[Adviser, Models]]:
    known = kept(folder, "opinions") if (folder / "opinions.json").exists() else {}

    def note(new) -> None:
        known.update(new)
        keep(folder, "opinions", known)

    with open_models(load_settings(), print) as models:
        yield Adviser(models.writer, known, note), models
