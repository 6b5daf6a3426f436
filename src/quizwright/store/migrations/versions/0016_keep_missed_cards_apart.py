"""Keep the cards that students added from the tutor apart from their reviews.

Adding one used to store a review rated Again. Those go, and their cards are scheduled without them.
"""

from datetime import UTC, datetime, time
from typing import Any
from uuid import UUID

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"

_AGAIN = 1
_ID = sa.Uuid()
_STEPS = sa.table("dialogue_steps", sa.column("id", _ID))
_REVIEWS = sa.table(
    "reviews",
    *(sa.column(name, _ID) for name in ("id", "course_id", "user_id")),
    *map(sa.column, ("item_key", "revision", "origin", "rating", "credit")),
    *(sa.column("at", sa.DateTime()), sa.column("day", sa.Date())),
    sa.column("afresh", sa.Boolean()),
)
_MEMORIES = sa.table(
    "memories",
    sa.column("user_id", _ID),
    *map(sa.column, ("item_key", "revision", "reviews", "stability", "difficulty")),
    *(sa.column(name, sa.Date()) for name in ("first", "last", "due")),
)


def upgrade() -> None:
    missed, database = _add_table(), op.get_bind()
    latest = {}
    for row in database.execute(_never_happened().order_by(_REVIEWS.c.at)).all():
        database.execute(_REVIEWS.delete().filter_by(id=row.id))
        latest[row.user_id, row.item_key] = {"course_id": row.course_id, "added": row.at}
    for (user_id, item_key), card in latest.items():
        database.execute(missed.insert().values(user_id=user_id, item_key=item_key, **card))
        _schedule_again(user_id, item_key)


def _add_table() -> sa.Table:
    table = op.create_table(
        "missed_cards",
        sa.Column("user_id", sa.Uuid(), nullable=False),
        sa.Column("item_key", sa.Integer(), nullable=False),
        sa.Column("added", sa.DateTime(), nullable=False),
        sa.Column("course_id", sa.Uuid(), nullable=False),
        *(
            sa.ForeignKeyConstraint(
                [column], [owner], name=op.f(f"fk_missed_cards_{column}"), ondelete="CASCADE"
            )
            for column, owner in (
                ("course_id", "courses.id"),
                ("item_key", "items.key"),
                ("user_id", "users.id"),
            )
        ),
        sa.PrimaryKeyConstraint("user_id", "item_key", name=op.f("pk_missed_cards")),
    )
    for column in ("course_id", "item_key"):
        op.create_index(op.f(f"ix_missed_cards_{column}"), "missed_cards", [column], unique=False)
    return table


def _never_happened() -> sa.Select[Any]:
    """Such a review has the id of its step, but the student may have deleted the conversation.

    It also has no credit, which every real first review of a revision has.
    """
    this, other = _REVIEWS.c, _REVIEWS.alias().c
    seen_before = sa.exists().where(
        *(other[name] == this[name] for name in ("user_id", "item_key", "revision")),
        *(other.origin != "cram", other.at <= this.at, other.id != this.id),
    )
    alike = sa.select(_REVIEWS).filter_by(origin="daily", rating=_AGAIN, credit=None)
    return alike.where(this.id.in_(sa.select(_STEPS.c.id)) | ~seen_before)


def _schedule_again(user_id: UUID, item_key: int) -> None:
    """FSRS in whole days, as this release replays a card's reviews."""
    from fsrs import Card, Rating, Scheduler

    theirs = {"user_id": user_id, "item_key": item_key}
    left = sa.select(_REVIEWS).filter_by(**theirs).where(_REVIEWS.c.origin != "cram")
    if not (reviews := op.get_bind().execute(left.order_by(_REVIEWS.c.at)).all()):
        op.execute(_MEMORIES.delete().filter_by(**theirs))
        return
    scheduler = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    start = max((n for n, one in enumerate(reviews) if one.afresh), default=0)
    card, day = Card(card_id=0), reviews[start].day
    for one in reviews[start:]:
        day = max(day, one.day)
        noon = datetime.combine(day, time(12), UTC)
        card, _ = scheduler.review_card(card, Rating(one.rating), noon)
    memory = {
        **{"revision": reviews[-1].revision, "reviews": len(reviews)},
        **{"stability": card.stability, "difficulty": card.difficulty},
        **{"first": reviews[start].day, "last": day},
        "due": day if reviews[-1].rating == _AGAIN else card.due.date(),
    }
    op.execute(_MEMORIES.update().filter_by(**theirs).values(memory))
