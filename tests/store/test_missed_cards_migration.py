"""The reviews that adding a missed step used to store."""

from datetime import timedelta
from importlib import import_module
from uuid import uuid4

from alembic.migration import MigrationContext
from alembic.operations import Operations

from quizwright.services.study.reviews import replay
from quizwright.store.migrations import changing_tables
from quizwright.store.tables.base import utc_now
from quizwright.store.tables.items import ItemRow
from quizwright.store.tables.study import MemoryRow, MissedRow, ReviewRow
from quizwright.store.tables.tutor import DialogueRow, StepRow
from tests.studying import approve, flashcards, rows

MIGRATION = import_module("quizwright.store.migrations.versions.0016_keep_missed_cards_apart")

HISTORIES = (
    "step",
    "deleted",
    "cram deleted good",
    "good step",
    "good good step again",
    "good step corrected good",
    "again again",
    "anki again",
)
"""A card's reviews, two days apart. `step` never happened, and nor did `deleted`, whose
conversation is gone."""


def store_history(store, user, key, history):
    """Returns the ids of its real reviews."""
    real, revision, held = set(), 1, None
    for n, what in enumerate(history.split()):
        revision += what == "corrected"
        at = utc_now() - timedelta(9 - 2 * n)
        row = ReviewRow(id=uuid4(), user_id=user, item_key=key, revision=revision, at=at)
        row.day, row.afresh = at.date(), what == "corrected"
        row.origin = what if what in ("cram", "anki") else "daily"
        row.rating = 1 if what in ("step", "deleted", "again") else 3
        if what == "step":
            step = StepRow(id=row.id, course_id=store.course_id, user_id=user, position=1, body={})
            step.role, step.kind, step.concept = "concept", "flashcard", uuid4()
            store.add(DialogueRow(user_id=user, question="Why?", concept=uuid4(), steps=[step]))
        elif what != "deleted":
            real.add(row.id)
            if row.origin == "daily" and held != revision:
                row.credit = float(row.rating > 1)
        held = held if what == "cram" else revision
        store.add(row)
    return real


def test_they_go_and_real_ones_stay_and_the_cards_are_scheduled_without_them(site, instructor):
    def memories():
        columns = MemoryRow.__table__.columns.keys()
        return {m.item_key: [getattr(m, name) for name in columns] for m in rows(site, MemoryRow)}

    approve(site, instructor, *flashcards(len(HISTORIES)))
    keys, user, real = sorted(row.key for row in rows(site, ItemRow)), instructor.user_id, set()
    with site.write(instructor) as store:
        for key, history in zip(keys, HISTORIES, strict=True):
            real |= store_history(store, user, key, history)
        replay(store, user, keys)
    before = memories()
    with changing_tables(site.database.engine) as connection:
        MissedRow.__table__.drop(connection)
        with Operations.context(MigrationContext.configure(connection)):
            MIGRATION.upgrade()
    assert {row.id for row in rows(site, ReviewRow)} == real
    assert sorted(row.item_key for row in rows(site, MissedRow)) == keys[:6]
    migrated = memories()
    with site.write(instructor) as store:
        replay(store, user, keys)
    assert migrated == memories() != before
