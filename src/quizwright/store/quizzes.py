"""Quizzes between their rows and their domain values."""

from dataclasses import asdict, replace
from typing import Any
from uuid import UUID

from quizwright.domain.quizzes import Entry, Pool, Quiz, QuizSettings
from quizwright.store.tables.quizzes import QuizRow


def to_quiz(row: QuizRow) -> Quiz:
    return replace(quiz_from(row.title, row.settings, row.parts), id=row.id)


def quiz_from(title: str, settings: dict[str, Any], parts: list[Any]) -> Quiz:
    settings = dict(settings)
    description = settings.pop("description", "")
    return Quiz(title, tuple(map(to_entry, parts)), QuizSettings(**settings), description)


def put_quiz(row: QuizRow, quiz: Quiz) -> None:
    row.title = quiz.title
    row.settings = asdict(quiz.settings) | {"description": quiz.description}
    row.parts = [to_part(entry) for entry in quiz.entries]


def to_entry(part: dict[str, Any]) -> Entry | Pool:
    """A part with a `draw` is a pool. Any other holds one item."""
    ids = tuple(UUID(str(one)) for one in part["item_ids"])
    if part.get("draw") is None:
        return Entry(ids[0], part["points"])
    return Pool(part.get("title", ""), ids, part["draw"], part["points"])


def to_part(entry: Entry | Pool) -> dict[str, Any]:
    if isinstance(entry, Entry):
        return {"item_ids": [str(entry.item_id)], "points": entry.points}
    ids = [str(one) for one in entry.item_ids]
    return {"item_ids": ids, "points": entry.points, "title": entry.title, "draw": entry.draw}
