"""Quizzes that were placed before answers could be released."""

from uuid import uuid4

import sqlalchemy as sa
from alembic import command

from quizwright.domain.activities import Rules
from quizwright.store.migrations import alembic_config, changing_tables, migrate
from quizwright.store.tables.activities import ActivityRow
from quizwright.store.tables.base import Row, utc_now
from quizwright.store.tables.quizzes import QuizItemRow
from tests.studying import rows


def test_old_quizzes_keep_what_was_chosen_and_lose_the_unsafe_default(site):
    item, course, user = uuid4(), uuid4(), uuid4()
    with changing_tables(site.database.engine) as connection:
        Row.metadata.drop_all(connection)
        connection.execute(sa.text("DROP TABLE alembic_version"))
        command.upgrade(alembic_config(connection), "0011")

        def insert(name, **values):
            """Only the columns of that time, with today's types and defaults."""
            old = {column["name"] for column in sa.inspect(connection).get_columns(name)}
            columns = [one for one in Row.metadata.tables[name].columns if one.name in old]
            for one in (one for one in columns if one.default is not None):
                default = one.default.arg
                values.setdefault(one.name, default(None) if callable(default) else default)
            table = sa.table(name, *(sa.column(one.name, one.type) for one in columns))
            connection.execute(table.insert().values(values))
            return values["id"]

        def place(title, feedback, /, **part):
            parts = [{"item_ids": [str(item)], "points": 1} | part]
            quiz = insert("quizzes", course_id=course, title=title, parts=parts)
            placed = {"placed_as": title, "title": title, "graded": True, "quiz_id": quiz}
            rules = {"attempts": 3, "feedback": feedback}
            return insert("activities", course_id=course, settings=rules, **placed)

        insert("courses", id=course, title="Rocks", local=False)
        insert("users", id=user, identity="test:sam")
        place("Unsat", "answers_at_end")
        place("Quiz: Week 1", "marks", title="Week 1", draw=1)
        sat = place("Sat", "answers_at_end", title="Pool 1", draw=1)
        insert("attempts", course_id=course, user_id=user, activity_id=sat, submitted=utc_now())
    migrate(site.database.engine)
    assert {row.title: row.rules for row in rows(site, ActivityRow)} == {
        "Unsat": Rules(3, feedback="score"),
        "Quiz: Week 1": Rules(3, feedback="marks", open_book=True),
        "Sat": Rules(3, feedback="answers_at_end"),
    }
    assert [row.item_id for row in rows(site, QuizItemRow)] == [item] * 3
