"""Let quizzes close and withhold their items, and drop tutor steps that a model worded."""

from uuid import UUID

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

_ID = sa.Uuid()
_QUIZZES = sa.table(
    "quizzes", sa.column("id", _ID), sa.column("title"), sa.column("parts", sa.JSON())
)
_ACTIVITIES = sa.table(
    "activities",
    *(sa.column("id", _ID), sa.column("quiz_id", _ID), sa.column("settings", sa.JSON())),
    sa.column("open_book", sa.Boolean()),
)
_ATTEMPTS = sa.table(
    "attempts",
    *(sa.column("activity_id", _ID), sa.column("submitted"), sa.column("preview", sa.Boolean())),
)


def upgrade() -> None:
    op.add_column(
        "activities",
        sa.Column("open_book", sa.Boolean(), server_default=sa.false(), nullable=False),
    )
    op.add_column("activities", sa.Column("closes", sa.DateTime(), nullable=True))
    op.add_column("notes", sa.Column("pasted", sa.Text(), server_default="", nullable=False))
    _list_items()
    _hide_answers_not_yet_shown()
    # The map is drawn again when it is next opened, with steps that only quote the source.
    with op.batch_alter_table("concept_claims") as batch_op:
        batch_op.drop_column("examined")
    op.execute("UPDATE concept_claims SET step = NULL")
    op.execute("UPDATE tutors SET drawn_from = ''")
    op.execute("UPDATE jobs SET state = 'done', message = '' WHERE kind = 'steps'")


def _list_items() -> None:
    table = op.create_table(
        "quiz_items",
        sa.Column("quiz_id", sa.Uuid(), nullable=False),
        sa.Column("item_id", sa.Uuid(), nullable=False),
        sa.ForeignKeyConstraint(
            ["quiz_id"], ["quizzes.id"], name=op.f("fk_quiz_items_quiz_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("quiz_id", "item_id", name=op.f("pk_quiz_items")),
    )
    op.create_index(op.f("ix_quiz_items_item_id"), "quiz_items", ["item_id"], unique=False)
    for quiz_id, title, parts in op.get_bind().execute(sa.select(_QUIZZES)).all():
        ids = {UUID(one) for part in parts for one in part["item_ids"]}
        op.bulk_insert(table, [{"quiz_id": quiz_id, "item_id": one} for one in ids])
        # A random quiz holds all that students practise, which must not vanish from their review.
        topic = parts[0].get("title") if len(parts) == 1 else None
        if topic and title == ("Quiz" if topic == "The whole course" else f"Quiz: {topic}"[:200]):
            op.execute(_ACTIVITIES.update().filter_by(quiz_id=quiz_id).values(open_book=True))


def _hide_answers_not_yet_shown() -> None:
    """The old default gives way to the new one, unless a student has handed in under it."""
    handed_in = sa.exists().where(
        _ATTEMPTS.c.activity_id == _ACTIVITIES.c.id,
        _ATTEMPTS.c.submitted.is_not(None),
        ~_ATTEMPTS.c.preview,
    )
    unsat = sa.select(_ACTIVITIES.c.id, _ACTIVITIES.c.settings).where(~handed_in)
    for activity_id, settings in op.get_bind().execute(unsat).all():
        if settings.get("feedback") == "answers_at_end":
            safe = settings | {"feedback": "score"}
            op.execute(_ACTIVITIES.update().filter_by(id=activity_id).values(settings=safe))
