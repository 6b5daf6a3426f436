"""Note the points, order and settings that a quiz has at each destination.

What went there was not recorded, so each starts from the quiz as it is now.
"""

import json
from uuid import UUID

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

_ID = sa.Uuid()
_DESTINATIONS = sa.table(
    "destinations", sa.column("id", _ID), sa.column("target"), sa.column("layout", sa.JSON())
)
_QUIZZES = sa.table(
    "quizzes",
    *(sa.column("id", _ID), sa.column("title")),
    *(sa.column("settings", sa.JSON()), sa.column("parts", sa.JSON())),
)


def upgrade() -> None:
    op.add_column("destinations", sa.Column("layout", sa.JSON(), nullable=True))
    database = op.get_bind()
    layouts = sa.select(_QUIZZES.c.title, _QUIZZES.c.settings, _QUIZZES.c.parts)
    for row in database.execute(sa.select(_DESTINATIONS.c.id, _DESTINATIONS.c.target)).all():
        if not (quiz_id := json.loads(row.target)["quiz"]):
            continue
        if quiz := database.execute(layouts.filter_by(id=UUID(quiz_id))).first():
            change = _DESTINATIONS.update().filter_by(id=row.id)
            database.execute(change.values(layout=quiz._asdict()))
