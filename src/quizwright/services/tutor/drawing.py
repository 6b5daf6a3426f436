"""When the map is drawn: once someone opens it or the tutor, and after each later upload.

Drawing calls no model, so there is soon a map. Refining follows: the model goes over whatever it
has not seen, and the approved items are linked to their concepts.
"""

from datetime import timedelta
from uuid import UUID

from quizwright.domain.access import Actor
from quizwright.services.control.model_choice import choose
from quizwright.services.jobs import queue_job
from quizwright.services.site import Site
from quizwright.store.concepts import material_hash, tutor_of
from quizwright.store.item_concepts import unread_items
from quizwright.store.scope import CourseStore
from quizwright.store.tables.base import utc_now
from quizwright.store.tables.jobs import UNFINISHED, JobRow
from quizwright.store.tables.tutor import TutorRow

_RETRY_AFTER = timedelta(minutes=10)


def keep_drawn(site: Site, actor: Actor) -> JobRow | None:
    """The job that is bringing the map up to date, or that has just failed to."""
    with site.read(actor, "enter") as store:
        stale, last = _is_stale(store), last_job(store, "map")
        unrefined = not stale and _wants_refining(site, store)
    if unrefined:
        with site.write(actor, "enter") as store:
            queue_refining(site, store)
    if not stale:
        return None
    if last and last.state != "done" and last.not_before > utc_now() - _RETRY_AFTER:
        return last
    with site.write(actor, "enter") as store:
        tutor_of(store, lock=True)
        return queue_drawing(store)


def queue_drawing(store: CourseStore, besides: UUID | None = None) -> JobRow | None:
    if not store.all(store.select(TutorRow)) or not _is_stale(store):
        return None
    store.course(lock=True)
    if (last := last_job(store, "map")) and last.state in UNFINISHED and last.id != besides:
        return last
    return queue_job(store, None, "map", "Drawing the concept map", {})


def queue_refining(site: Site, store: CourseStore) -> None:
    store.course(lock=True)
    if _wants_refining(site, store):
        request = {"from": refinement(site, store)}
        queue_job(store, None, "refine", "Refining the concept map", request)


def refinement(site: Site, store: CourseStore) -> str:
    """What `refined_from` is, once the course's model has been over the map as it is drawn."""
    return f"{tutor_of(store).drawn_from} {model_of(site, store)}"


def model_of(site: Site, store: CourseStore) -> str:
    return choose(store.session, site.settings, store.course_id, student=False).settings.model


def refining(store: CourseStore) -> JobRow | None:
    """The job that is refining the map, or that failed to."""
    last = last_job(store, "refine")
    return last if last and last.state not in ("done", "cancelled") else None


def _wants_refining(site: Site, store: CourseStore) -> bool:
    tutor, wanted, last = tutor_of(store), refinement(site, store), last_job(store, "refine")
    if not tutor.drawn_from or (last and last.state in UNFINISHED):
        return False
    tried = last and last.state != "done" and last.request["from"] == wanted
    if last and tried and (last.state == "cancelled" or last.not_before > utc_now() - _RETRY_AFTER):
        return False
    return tutor.refined_from != wanted or bool(store.all(unread_items(store).limit(1)))


def _is_stale(store: CourseStore) -> bool:
    return tutor_of(store).drawn_from != material_hash(store)


def last_job(store: CourseStore, kind: str) -> JobRow | None:
    query = store.select(JobRow).filter_by(kind=kind).order_by(JobRow.created.desc())
    return store.session.scalar(query.limit(1))
