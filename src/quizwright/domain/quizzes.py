"""A quiz: which items are asked, for how many points, and under what conditions."""

from dataclasses import dataclass, field
from math import isfinite
from uuid import UUID, uuid4

from quizwright.domain.errors import QuizwrightError


class InvalidQuiz(QuizwrightError):
    """A quiz cannot be sat as it is described."""


@dataclass(frozen=True)
class QuizSettings:
    time_limit: int | None = None
    """In minutes."""
    attempts: int | None = 1
    """None for any number."""
    shuffle_answers: bool = True
    show_correct_answers: bool = False
    one_question_at_a_time: bool = False
    graded: bool = True
    """False for a practice quiz."""

    def __post_init__(self) -> None:
        if self.time_limit is not None and self.time_limit < 1:
            raise InvalidQuiz("a time limit is at least one minute")
        if self.attempts is not None and self.attempts < 1:
            raise InvalidQuiz("a quiz allows at least one attempt")


@dataclass(frozen=True)
class Entry:
    """An item that every student is asked."""

    item_id: UUID
    points: float = 1

    def __post_init__(self) -> None:
        _require_points(self.points)


@dataclass(frozen=True)
class Pool:
    """Items from which each student is given `draw`, at random, each worth `points`."""

    title: str
    item_ids: tuple[UUID, ...]
    draw: int
    points: float = 1

    def __post_init__(self) -> None:
        _require_points(self.points)
        if not 1 <= self.draw <= len(self.item_ids):
            raise InvalidQuiz(f"a pool of {len(self.item_ids)} items cannot draw {self.draw}")


@dataclass(frozen=True)
class Quiz:
    title: str
    entries: tuple[Entry | Pool, ...] = ()
    settings: QuizSettings = QuizSettings()
    description: str = ""
    """Markup, shown before the first question."""
    id: UUID = field(default_factory=uuid4)

    def __post_init__(self) -> None:
        if len(set(self.item_ids)) != len(self.item_ids):
            raise InvalidQuiz("an item is in the quiz twice")

    @property
    def item_ids(self) -> tuple[UUID, ...]:
        return tuple(item_id for entry in self.entries for item_id in _item_ids(entry))

    @property
    def points_by_item(self) -> dict[UUID, float]:
        return {item_id: entry.points for entry in self.entries for item_id in _item_ids(entry)}

    @property
    def points(self) -> float:
        """What one student can earn."""
        return sum(one.points * (one.draw if isinstance(one, Pool) else 1) for one in self.entries)


def _item_ids(entry: Entry | Pool) -> tuple[UUID, ...]:
    return entry.item_ids if isinstance(entry, Pool) else (entry.item_id,)


def _require_points(points: float) -> None:
    if not (isfinite(points) and points > 0):
        raise InvalidQuiz("points must be a number above 0")
