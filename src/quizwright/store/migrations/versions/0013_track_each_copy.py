"""Count the questions that each exported item became, and note files that an LMS has hidden.

Until now a destination knew one copy of each item. Where that may have cleared a warning wrongly,
the warning comes back.
"""

import json
from dataclasses import replace
from typing import Any
from uuid import UUID

import sqlalchemy as sa
from alembic import op

from quizwright.algebra.variants import pool
from quizwright.bankfile import item_from_json

revision = "0013"
down_revision = "0012"

_DRAW_AT_RANDOM = ("moodle", "gift", "canvas", "canvas-new", "qti21", "qti3")
_TYPES: dict[str, Any] = {
    "id": sa.Uuid,
    "course_id": sa.Uuid,
    "sent": sa.DateTime,
    "created": sa.DateTime,
}
_TYPES |= dict.fromkeys(("copies", "superseded", "body", "parts"), sa.JSON)


def _table(name: str, columns: str) -> sa.TableClause:
    return sa.table(name, *(sa.column(one, _TYPES.get(one)) for one in columns.split()))


_destinations = _table("destinations", "id course_id target copies superseded sendings sent")
_items = _table("items", "key id course_id")
_revisions = _table("revisions", "item_key number body")
_decisions = _table("decisions", "item_key revision verdict created")
_quizzes = _table("quizzes", "id parts")


def upgrade() -> None:
    op.add_column(
        "pulled_files",
        sa.Column("withheld", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    database = op.get_bind()
    for row in database.execute(sa.select(_destinations)).all():
        copies, superseded = _recounted(database, row)
        change = _destinations.update().where(_destinations.c.id == row.id)
        database.execute(change.values(copies=copies, superseded=superseded))


def _recounted(database: sa.Connection, row: Any) -> tuple[dict[str, Any], list[Any]]:
    target = json.loads(row.target)
    copies = {one: [*copy, 1] for one, copy in row.copies.items()}
    if target["format"] in ("print", "csv"):
        # A later sending may have held these items alone, and left the old file in use.
        # Revision 0 is no revision, so they count as corrected.
        first = min((copy[3] for copy in copies.values()), default=0)
        for copy in copies.values():
            copy[0] = 0 if copy[3] > first and copy[2] == "live" else copy[0]
    if target["format"] not in _DRAW_AT_RANDOM:
        return copies, [[one, number, 0, 1] for one, number in row.superseded]
    query = sa.select(_quizzes.c.parts).where(_quizzes.c.id == UUID(target["quiz"] or "0" * 32))
    parts = database.scalar(query) or ()
    pooled = {one for part in parts if part.get("draw") for one in part["item_ids"]}
    asked = {one for part in parts for one in part["item_ids"]}
    sizes = _sizes(database, row, target["format"], pooled)
    for one, copy in copies.items():
        copy[4] = sizes.get((one, copy[0]), 1)
    listed = {(one, number) for one, number in row.superseded}
    superseded = [[one, number, 0, sizes.get((one, number), 1)] for one, number in row.superseded]
    # Deleting the one question that was listed, or updating in Canvas, left the others there.
    for (one, number), size in sizes.items():
        held = copies.get(one)
        if (one, number) in listed or (held and (held[0] == number or held[3] == 1)):
            continue
        if held and target["canvas"]:
            superseded += [[one, number, held[4], size]] if size > held[4] else []
        elif held and held[2] == "live":
            # Old and new share their ID numbers, so all are deleted and the new are sent again.
            superseded += [[one, number, 0, size], [one, held[0], 0, held[4]]]
            held[2] = "missing"
        elif held or one in asked or not (target["quiz"] or "source" in target["filters"]):
            superseded.append([one, number, 0, size])
    return copies, [list(entry) for entry in dict.fromkeys(map(tuple, superseded))]


def _sizes(
    database: sa.Connection, row: Any, format: str, pooled: set[str]
) -> dict[tuple[str, int], int]:
    """For each revision that may have gone there as several questions, how many."""
    decided = _decisions.c
    approved = sa.exists().where(
        decided.item_key == _items.c.key,
        decided.revision == _revisions.c.number,
        decided.verdict == "approve",
        decided.created <= row.sent,
    )
    query = sa.select(_items.c.id, _revisions.c.number, _revisions.c.body, approved)
    query = query.join_from(_items, _revisions, _items.c.key == _revisions.c.item_key)
    query = query.where(_items.c.course_id == row.course_id)
    sizes = {}
    for item_id, number, body, was_approved in database.execute(query).all():
        one = str(item_id)
        if not (was_approved or row.copies.get(one, [0])[0] == number):
            continue
        if format == "gift" and body["kind"] == "cloze":
            sizes[one, number] = len(body["gaps"])
        elif "template" in body and one not in pooled:
            sizes[one, number] = len(pool(replace(item_from_json(body), id=item_id)))
    return {key: size for key, size in sizes.items() if size > 1}
