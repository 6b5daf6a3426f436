"""Keep the model's readings of typed answers, staff's rulings on them, and pending grades."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.create_table(
        "readings",
        sa.Column("id", sa.Uuid(), primary_key=True),
        sa.Column("digest", sa.Text(), nullable=False),
        _owner("readings", "user_id", "users.id", sa.Uuid()),
        sa.Column("live", sa.Boolean(), nullable=False),
        sa.Column("wording", sa.Text(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("odds", sa.Double(), nullable=True),
        sa.Column("asked", sa.DateTime(), nullable=False),
        sa.Column("due", sa.DateTime(), nullable=False),
        _owner("readings", "course_id", "courses.id", sa.Uuid()),
    )
    op.create_table(
        "rulings",
        _owner("rulings", "item_key", "items.key", sa.Integer()),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("credit", sa.Double(), nullable=False),
        _owner("rulings", "course_id", "courses.id", sa.Uuid()),
        sa.PrimaryKeyConstraint("item_key", "digest", name="pk_rulings"),
    )
    op.add_column("answers", sa.Column("awaits", sa.Text(), nullable=True))
    for table, name in (("answers", "contested"), ("grade_deliveries", "pending")):
        op.add_column(
            table, sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    for table, *columns in (
        ("readings", "digest"),
        ("readings", "user_id"),
        ("readings", "course_id"),
        ("readings", "state", "due"),
        ("rulings", "digest"),
        ("rulings", "course_id"),
        ("answers", "awaits"),
    ):
        op.create_index("_".join(["ix", table, *columns]), table, columns)


def _owner(table: str, name: str, target: str, kind: Any) -> sa.Column[Any]:
    key = sa.ForeignKey(target, name=f"fk_{table}_{name}", ondelete="CASCADE")
    return sa.Column(name, kind, key, nullable=False)
