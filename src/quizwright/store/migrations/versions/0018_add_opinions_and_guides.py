"""Add the model's opinions on the map, the links of items to concepts, and the tutor's hints."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"

_JSON = sa.JSON(none_as_null=True)


def upgrade() -> None:
    op.add_column("tutors", sa.Column("refined_from", sa.Text(), nullable=False, server_default=""))
    for name in ("help", "smaller_try"):
        op.add_column("dialogue_steps", sa.Column(name, _JSON, nullable=True))
    _create(
        "concept_opinions",
        sa.Column("key", sa.Integer(), nullable=False),
        *_texts("model", "digest", "opinion"),
    )
    _create(
        "concept_items",
        sa.Column("item_key", sa.Integer(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("concepts", _JSON, nullable=False),
        _owned_by("concept_items", "item_key", "items.key"),
    )
    _create(
        "tutor_guides",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("passage_id", sa.Uuid(), nullable=False),
        *_texts("step", "question", "answer", "hint", "ask", "reply", "status"),
        sa.Column("created", sa.DateTime(), nullable=False),
        _owned_by("tutor_guides", "passage_id", "passages.id"),
    )
    op.create_index(op.f("ix_tutor_guides_passage_id"), "tutor_guides", ["passage_id"])


def _create(table: str, key: sa.Column[Any], *parts: sa.schema.SchemaItem) -> None:
    op.create_table(
        table,
        key,
        *parts,
        sa.Column("course_id", sa.Uuid(), nullable=False),
        _owned_by(table, "course_id", "courses.id"),
        sa.PrimaryKeyConstraint(key.name, name=op.f(f"pk_{table}")),
    )
    op.create_index(op.f(f"ix_{table}_course_id"), table, ["course_id"])


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text(), nullable=False) for name in names]


def _owned_by(table: str, column: str, owner: str) -> sa.ForeignKeyConstraint:
    name = op.f(f"fk_{table}_{column}")
    return sa.ForeignKeyConstraint([column], [owner], name=name, ondelete="CASCADE")
