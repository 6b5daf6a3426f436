"""Mastery, worked out from the answers themselves whenever it is wanted.

So it follows a quiz, a review, an undo or a regrade at once, and is erased with them.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from uuid import UUID

from sqlalchemy import ColumnElement, Select, func, or_, select, true

from quizwright.services.members import learner_ids
from quizwright.services.standings import standing
from quizwright.services.tutor.course_map import CourseMap
from quizwright.store.practisable import practisable
from quizwright.store.tables.activities import ActivityRow, AnswerRow, AttemptRow
from quizwright.store.tables.base import utc_now
from quizwright.store.tables.items import ItemRow
from quizwright.store.tables.study import ReviewRow
from quizwright.store.tables.tutor import StepRow
from quizwright.store.visibility import asked_elsewhere, kept_from_students, today
from quizwright.study.memory import AGAIN
from quizwright.tutor.mastery import Answered, Mastery, all_right, traced


@dataclass(frozen=True)
class ClassMastery:
    mastered: int
    tried: int


@dataclass(frozen=True)
class _Counted:
    users: list[UUID] | Select[UUID]
    answers: ColumnElement[bool]
    items: Select[ItemRow]
    """Those that must all be right, under that rule of mastery."""
    dialogues: bool


def mastery_of(course: CourseMap, user_id: UUID) -> dict[UUID, Mastery]:
    """Only the concepts on which this person has answered something."""
    store = course.store
    sat = select(AttemptRow.activity_id).filter_by(user_id=user_id)
    told: list[ColumnElement[bool]] = [AttemptRow.activity_id.is_(None)]
    # The map would tell which answers were right, so it waits until the marked paper does.
    for quiz in store.all(store.select(ActivityRow).where(ActivityRow.id.in_(sat))):
        if standing(store, quiz, user_id).shown != "score":
            held = store.select(ItemRow).where(asked_elsewhere(quiz, user_id))
            keys = held.with_only_columns(ItemRow.key)
            told.append((AttemptRow.activity_id == quiz.id) & AnswerRow.item_key.not_in(keys))
    counted = _Counted([user_id], or_(*told), practisable(store, user_id), True)
    return {concept: one for (_, concept), one in _masteries(course, counted)}


def class_mastery(course: CourseMap) -> dict[UUID, ClassMastery]:
    """Answers in dialogues are private, so they count for nothing here."""
    counts: dict[UUID, list[bool]] = defaultdict(list)
    store = course.store
    items = store.select(ItemRow).where(ItemRow.live.is_not(None))
    items = items.where(~kept_from_students(today(store.course())))
    for (_, concept), one in _masteries(course, _Counted(learner_ids(store), true(), items, False)):
        counts[concept].append(one.mastered)
    return {concept: ClassMastery(sum(each), len(each)) for concept, each in counts.items()}


def _masteries(course: CourseMap, counted: _Counted) -> Iterator[tuple[tuple[UUID, UUID], Mastery]]:
    answers = defaultdict(list)
    for user, concept, answer in _answers(course, counted):
        answers[user, concept].append(answer)
    store, now = course.store, utc_now()
    by_the_paper = course.options.mastery_rule == "all_right"
    keys = (
        set(store.session.scalars(counted.items.with_only_columns(ItemRow.key)))
        if by_the_paper
        else ()
    )
    for (user, concept), given in answers.items():
        given.sort(key=lambda one: one.at)
        if by_the_paper:
            items = [key for key in course.items_on[concept] if key in keys]
            yield (user, concept), all_right(given, items)
        else:
            yield (user, concept), traced(given, now)


def _answers(course: CourseMap, counted: _Counted) -> Iterator[tuple[UUID, UUID, Answered]]:
    store, users = course.store, counted.users
    kinds = dict(
        store.session.execute(
            store.select(ItemRow).with_only_columns(ItemRow.key, ItemRow.kind)
        ).all()
    )
    at = func.coalesce(AttemptRow.submitted, AttemptRow.started)
    attempts = (
        select(AttemptRow.user_id, AnswerRow.item_key, at, AnswerRow.credit)
        .join(AnswerRow)
        .where(AttemptRow.course_id == store.course_id, AttemptRow.user_id.in_(users))
        .where(AnswerRow.credit.is_not(None), counted.answers)
    )
    reviews = select(
        ReviewRow.user_id, ReviewRow.item_key, ReviewRow.at, ReviewRow.rating > AGAIN
    ).where(ReviewRow.course_id == store.course_id, ReviewRow.user_id.in_(users))
    for query in (attempts, reviews):
        for user, key, when, credit in store.session.execute(query):
            for concept in course.tested_by.get(key, ()):
                yield user, concept, Answered(when, key, kinds[key], float(credit or 0))
    steps = select(
        *(StepRow.user_id, StepRow.concept, StepRow.answered, StepRow.item_key, StepRow.claim),
        *(StepRow.kind, StepRow.credit),
    ).where(StepRow.course_id == store.course_id, StepRow.user_id.in_(users))
    steps = steps.where(StepRow.credit.is_not(None))
    for row in store.session.execute(steps if counted.dialogues else steps.filter_by(role="test")):
        if found := course.graph.find(row.concept):
            item = row.item_key or row.claim
            yield row.user_id, found.id, Answered(row.answered, item, row.kind, row.credit)
