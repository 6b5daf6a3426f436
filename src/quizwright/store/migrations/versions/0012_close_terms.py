"""Close ended terms, note what the LMS says of a course, and keep student text on the server."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

_EVENTS = sa.table(
    "audit_events", sa.column("course_id"), sa.column("action"), sa.column("details", sa.JSON())
)
_CLOSED = "SELECT id FROM courses WHERE closed IS NOT NULL"


def upgrade() -> None:
    for table, column in (
        ("courses", sa.Column("closed", sa.DateTime(), nullable=True)),
        ("courses", _text("time_zone_from", "default")),
        ("bindings", _text("title", "")),
        (
            "bindings",
            sa.Column("reads_grades", sa.Boolean(), nullable=False, server_default=sa.false()),
        ),
        ("logins", sa.Column("ticket_digest", sa.Text(), nullable=True)),
        ("logins", sa.Column("ticket_expires", sa.DateTime(), nullable=True)),
    ):
        op.add_column(table, column)
    _close_ended_terms()
    _note_what_staff_chose()
    # The switch began off, so only an operator who has used it has decided anything.
    op.execute(
        "UPDATE policy SET student_text_local = TRUE"
        " WHERE NOT EXISTS (SELECT 1 FROM audit_events WHERE action = 'privacy.changed')"
    )


def _text(name: str, default: str) -> sa.Column[str]:
    return sa.Column(name, sa.Text(), nullable=False, server_default=default)


def _close_ended_terms() -> None:
    op.execute(
        "UPDATE courses SET closed = (SELECT MIN(successor.created) FROM bindings own"
        " JOIN bindings later ON later.platform_id = own.platform_id"
        " AND later.deployment_id = own.deployment_id AND later.context_id = own.context_id"
        " AND later.term > own.term JOIN courses successor ON successor.id = later.course_id"
        " WHERE own.course_id = courses.id)"
    )
    op.execute(
        f"UPDATE schedules SET paused = TRUE, next_run = NULL WHERE course_id IN ({_CLOSED})"
    )
    op.execute(f"UPDATE schedule_runs SET mail_due = NULL WHERE course_id IN ({_CLOSED})")
    op.execute(
        "UPDATE schedule_runs SET state = 'stopped'"
        f" WHERE state IN ('running', 'held') AND course_id IN ({_CLOSED})"
    )


def _note_what_staff_chose() -> None:
    op.execute("UPDATE courses SET time_zone_from = 'choice' WHERE time_zone <> 'UTC'")
    op.execute("UPDATE bindings SET title = (SELECT title FROM courses WHERE id = course_id)")
    chosen = {
        "time_zone": "UPDATE courses SET time_zone_from = 'choice' WHERE id = :course",
        "title": "UPDATE bindings SET title = '' WHERE course_id = :course",
    }
    connection = op.get_bind()
    changes = sa.select(_EVENTS.c.course_id, _EVENTS.c.details)
    for course, details in connection.execute(changes.filter_by(action="course.changed")).all():
        for name in chosen.keys() & details["changes"].keys():
            connection.execute(sa.text(chosen[name]), {"course": course})
