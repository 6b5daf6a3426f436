"""The marker, for a file of answers and for the web tool."""

import json
import logging
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from threading import Thread

import numpy as np

from quizwright.domain.errors import UnreadableFile
from quizwright.domain.languages import is_foreign
from quizwright.language import detect_language
from quizwright.llm import Announce, Embedder, open_embedder
from quizwright.llm.embeddings import Vectors, WordEmbedder
from quizwright.services.make import without_downloads_for_none
from quizwright.settings import Settings
from quizwright.study.meaning import Mark, Typed, mark_by_meaning

LONGEST_TEXT = 20_000
_log = logging.getLogger(__name__)


class _Remembering:
    """A class answers the same questions in much the same words, so most vectors are known."""

    def __init__(self, embedder: Embedder) -> None:
        self.name = embedder.name
        self._embedder = embedder
        self._slot: Callable[[str], list[Vectors]] = lru_cache(maxsize=10_000)(lambda _text: [])

    def embed(self, texts: Sequence[str]) -> Vectors:
        slots = {text: self._slot(text) for text in texts}
        # One run of the model takes hardly longer for several short texts than for one.
        if new := [text for text, slot in slots.items() if not slot]:
            for text, vector in zip(new, self._embedder.embed(new), strict=True):
                slots[text][:] = [vector.copy()]
        return np.array([slots[text][0] for text in texts])


def marking_embedder(settings: Settings, announce: Announce) -> Embedder:
    """No writer is started or called, so no answer leaves the machine."""
    return _Remembering(open_embedder(without_downloads_for_none(settings), announce))


def embedder_for(answers: Sequence[Typed], settings: Settings, announce: Announce) -> Embedder:
    """The marker's embedder for the language of most of these questions."""
    language = detect_language([f"{one.question} {one.reference} {one.source}" for one in answers])
    return marking_embedder(settings.for_text(foreign=is_foreign(language)), announce)


def read_answers(name: str, text: str) -> Iterator[Typed]:
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            # A number is marked as it was written.
            row = json.loads(line, parse_int=str, parse_float=str)
        except (ValueError, RecursionError):
            row = None
        if not isinstance(row, dict):
            raise UnreadableFile(name, f"line {number} is not a JSON object")
        row = {"question": "", "source": ""} | {k.lower(): _text(v) for k, v in row.items()}
        fields = {
            field: row.get(field) for field in ("question", "reference", "response", "source")
        }
        for field, value in fields.items():
            if not isinstance(value, str) or (field == "reference" and not value.strip()):
                raise UnreadableFile(name, f'line {number} has no text for "{field}"')
            if len(value) > LONGEST_TEXT:
                raise UnreadableFile(name, f"line {number} has over {LONGEST_TEXT:,} characters")
        yield Typed(**{k: str(v).encode(errors="replace").decode() for k, v in fields.items()})


def _text(value: object) -> object:
    return "" if value is None else str(value) if isinstance(value, bool) else value


class LiveMarker:
    """Compares words until the embedder has loaded, so that no student waits for a download."""

    def __init__(self, settings: Settings) -> None:
        self._embedder: Embedder = WordEmbedder()
        Thread(target=self._load, args=(settings,), daemon=True).start()

    def mark(self, typed: Typed) -> Mark:
        return mark_by_meaning(typed, self._embedder)

    def _load(self, settings: Settings) -> None:
        try:
            self._embedder = marking_embedder(settings, _log.info)
        except Exception:
            _log.exception("The marker's model did not load. It compares words instead.")


live_marker = cache(LiveMarker)
