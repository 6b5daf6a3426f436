"""Marking attempts, and putting the grades that follow into the outbox.

Whatever changes a grade holds its activity's row lock, and queues the grade in the same
transaction. So a grade is never saved without being queued, nor queued out of date.
"""

from collections.abc import Sequence
from datetime import timedelta
from uuid import UUID

from sqlalchemy import exists, func, or_, select

from quizwright.services.answer_sheets import load_revisions
from quizwright.services.site import Site
from quizwright.services.standings import standing
from quizwright.store.scope import CourseStore
from quizwright.store.tables.activities import ActivityRow, AnswerRow, AttemptRow, DeliveryRow
from quizwright.store.tables.base import utc_now
from quizwright.store.tables.items import ItemRow
from quizwright.study.marking import remark

GRACE = timedelta(seconds=30)
"""For the last answers to arrive over a slow connection."""


def is_overdue(attempt: AttemptRow) -> bool:
    return attempt.ends is not None and attempt.ends + GRACE < utc_now()


def close_attempt(store: CourseStore, activity: ActivityRow, attempt: AttemptRow) -> None:
    now = utc_now()
    attempt.submitted, attempt.deadline = min(now, attempt.ends or now), None
    _mark(store, attempt.answers)
    queue_grade(store, activity, attempt.user_id)


def queue_grade(store: CourseStore, activity: ActivityRow, user_id: UUID) -> None:
    found = standing(store, activity, user_id)
    if (grade := found.grade) is None:
        return
    if (row := found.delivery) is None:
        theirs = {"activity_id": activity.id, "user_id": user_id}
        store.add(DeliveryRow(**theirs, share=grade[0], submitted=grade[1]))
    elif (row.share, row.submitted) != grade:
        row.share, row.submitted = grade
        row.state, row.due, row.tries = "waiting", utc_now(), 0


def close_overdue_attempts(site: Site) -> None:
    """A student who closed the tab gets the marks for what was saved."""
    with site.database.read() as session:
        ends = func.coalesce(AttemptRow.deadline, ActivityRow.closes)
        under_way = select(AttemptRow).join(ActivityRow).where(AttemptRow.submitted.is_(None))
        late = filter(is_overdue, session.scalars(under_way.where(ends < utc_now() - GRACE)))
        places = [(one.course_id, one.activity_id, one.id) for one in late if one.activity_id]
    for course_id, activity_id, attempt_id in places:
        with site.database.write() as session:
            store = CourseStore(session, course_id)
            activity = store.get(ActivityRow, activity_id, lock=True)
            if is_overdue(attempt := store.get(AttemptRow, attempt_id, lock=True)):
                close_attempt(store, activity, attempt)


def regrade_changed_items(site: Site) -> None:
    """Finds its work by comparison, so an approval, an undo or an import needs to tell nobody."""
    same_item = AnswerRow.item_key == ItemRow.key
    # Two probes of the index for each item, where `!=` would read all of its answers.
    changed = select(ItemRow.key).where(
        or_(
            exists().where(same_item, AnswerRow.marked_against < ItemRow.live),
            exists().where(same_item, AnswerRow.marked_against > ItemRow.live),
        )
    )
    with site.database.read() as session:
        keys = session.scalars(changed.limit(200)).all()
        work = session.execute(
            select(AttemptRow.course_id, AttemptRow.activity_id, AttemptRow.id)
            .join(AnswerRow)
            .join(ItemRow)
            .where(ItemRow.key.in_(keys), AnswerRow.marked_against != ItemRow.live)
            .distinct()
        ).all()
    for course_id, activity_id, attempt_id in work:
        with site.database.write() as session:
            store = CourseStore(session, course_id)
            assert activity_id, "only quiz answers are marked against a revision"
            activity = store.get(ActivityRow, activity_id, lock=True)
            attempt = store.get(AttemptRow, attempt_id)
            _mark(store, [answer for answer in attempt.answers if answer.item_key in keys])
            queue_grade(store, activity, attempt.user_id)


def _mark(store: CourseStore, answers: Sequence[AnswerRow]) -> None:
    keys = [answer.item_key for answer in answers]
    rows = store.session.execute(select(ItemRow.key, ItemRow.live).where(ItemRow.key.in_(keys)))
    live = {key: number for key, number in rows if number}
    seen = {(answer.item_key, answer.revision) for answer in answers}
    revisions = load_revisions(store.session, seen | set(live.items()))
    for answer in answers:
        key = answer.item_key
        answer.marked_against = live.get(key, answer.revision)
        asked, current = revisions[key, answer.revision], revisions[key, answer.marked_against]
        credit = remark(asked.content, current.content, tuple(answer.response or ()))
        # A person's mark stands, unless the corrected key gives the answer full credit.
        if not answer.by_hand or (credit == 1 and current.content != asked.content):
            answer.credit = credit
