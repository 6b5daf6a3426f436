"""When the map is drawn: once someone opens it or the tutor, and after each later upload."""

from datetime import timedelta
from uuid import UUID

from quizwright.domain.access import Actor
from quizwright.services.jobs import queue_job
from quizwright.services.site import Site
from quizwright.store.concepts import material_hash, tutor_of
from quizwright.store.scope import CourseStore
from quizwright.store.tables.base import utc_now
from quizwright.store.tables.jobs import UNFINISHED, JobRow
from quizwright.store.tables.tutor import TutorRow

_RETRY_AFTER = timedelta(minutes=10)


def keep_drawn(site: Site, actor: Actor) -> JobRow | None:
    """The job that is bringing the map up to date, or that has just failed to."""
    with site.read(actor, "enter") as store:
        if not _is_stale(store):
            return None
        last = _last(store)
    if last and last.state != "done" and last.not_before > utc_now() - _RETRY_AFTER:
        return last
    with site.write(actor, "enter") as store:
        tutor_of(store, lock=True)
        return queue_drawing(store)


def queue_drawing(store: CourseStore, besides: UUID | None = None) -> JobRow | None:
    if not store.all(store.select(TutorRow)) or not _is_stale(store):
        return None
    store.course(lock=True)
    if (last := _last(store)) and last.state in UNFINISHED and last.id != besides:
        return last
    return queue_job(store, None, "map", "Drawing the concept map", {})


def _is_stale(store: CourseStore) -> bool:
    return tutor_of(store).drawn_from != material_hash(store)


def _last(store: CourseStore) -> JobRow | None:
    query = store.select(JobRow).filter_by(kind="map").order_by(JobRow.created.desc())
    return store.session.scalar(query.limit(1))
