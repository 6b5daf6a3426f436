"""What the migration that closes ended terms makes of an earlier release's rows."""

import json
from uuid import uuid4

import pytest
from alembic import command
from sqlalchemy import text

from quizwright.store.migrations import alembic_config, changing_tables
from quizwright.store.tables.base import Row

DAY = "2026-01-05 00:00:00"


@pytest.mark.parametrize("decided", [False, True])
def test_ended_terms_close_and_only_what_people_chose_is_kept(site, decided):
    old, new, platform = (uuid4().hex for _ in range(3))
    with changing_tables(site.database.engine) as connection:

        def add(table, **row):
            names, values = ", ".join(row), ", ".join(f":{name}" for name in row)
            connection.execute(text(f"INSERT INTO {table} ({names}) VALUES ({values})"), row)

        def rows(query):
            return [tuple(row) for row in connection.execute(text(query))]

        Row.metadata.drop_all(connection)
        connection.execute(text("DROP TABLE alembic_version"))
        command.upgrade(alembic_config(connection), "0011")
        blank = dict.fromkeys(("name", "issuer", "client_id", "token_audience"), "")
        blank |= dict.fromkeys(("auth_url", "token_url", "jwks_url"), "")
        add("platforms", id=platform, **blank, deployments="[]", enabled=True, created=DAY)
        for term, course in enumerate((old, new), 1):
            usual = {"local": False, "assistants_approve": False, "time_zone": "UTC"}
            add("courses", id=course, title="Rocks", created=DAY, **usual)
            own = {"id": uuid4().hex, "course_id": course}
            place = {"platform_id": platform, "deployment_id": "1", "context_id": "c", "term": term}
            place |= dict.fromkeys(("line_items_url", "roster_url", "roster_problem"), "")
            add("bindings", **own, **place, earlier_contexts="[]", copied_from="[]")
            add("schedules", **own, body="{}", paused=False, next_run=DAY, taken="{}", created=DAY)
        rules = {"currency": "USD", "retention": "{}", "sweep_due": DAY}
        add("policy", id=1, student_text_local=False, **rules)
        if decided:
            changes = json.dumps({"changes": {"title": [], "time_zone": []}})
            add("audit_events", at=DAY, course_id=new, action="course.changed", details=changes)
            add("audit_events", at=DAY, action="privacy.changed", details="{}")

        command.upgrade(alembic_config(connection), "0012")
        assert rows("SELECT student_text_local FROM policy") == [(not decided,)]
        assert rows(
            "SELECT closed IS NULL, paused, next_run IS NULL, b.title, time_zone_from"
            " FROM courses c JOIN bindings b ON b.course_id = c.id"
            " JOIN schedules s ON s.course_id = c.id ORDER BY term"
        ) == [
            (False, True, True, "Rocks", "default"),
            (True, False, False, *(("", "choice") if decided else ("Rocks", "default"))),
        ]
        command.upgrade(alembic_config(connection), "head")
