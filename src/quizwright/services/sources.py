"""A course's sources: uploading, describing and deleting them."""

import hashlib
import io
from dataclasses import asdict, dataclass, replace
from datetime import date
from typing import IO, Any, cast
from uuid import UUID, uuid4

from sqlalchemy import Select, update
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import selectinload

from quizwright.domain.access import Actor
from quizwright.domain.names import one_line
from quizwright.domain.refusals import InvalidRequest, NotFound, TooLarge
from quizwright.ingest.limits import MEGABYTE
from quizwright.ingest.reading import base_name
from quizwright.services.jobs import queue_job, require_room
from quizwright.services.namesakes import namesakes
from quizwright.services.site import Site
from quizwright.store.scope import CourseStore
from quizwright.store.tables.items import ItemRow
from quizwright.store.tables.sources import SourceRow, VersionRow
from quizwright.store.visibility import today


@dataclass(frozen=True)
class Details:
    topic: str = ""
    release_on: date | None = None
    exam_only: bool = False
    speaker_notes: bool = False
    hidden_slides: bool = False

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"release_on": self.release_on and self.release_on.isoformat()}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Details":
        day = data["release_on"] and date.fromisoformat(data["release_on"])
        return replace(cls(**data), release_on=day)


def upload(
    site: Site,
    actor: Actor,
    filename: str,
    data: IO[bytes],
    details: Details | None = None,
    source_id: UUID | None = None,
) -> SourceRow:
    """A file becomes the next version of `source_id`, whatever it holds."""
    name = checked_name(site, actor, filename, data)
    return add_file(site, actor, name, data, details, source_id, certain=source_id is not None)


def checked_name(site: Site, actor: Actor, filename: str, data: IO[bytes]) -> str:
    """The name of a file that this person may upload."""
    actor.require("author")
    name = one_line(base_name(filename), "file's name", limit=255)
    size, limit = data.seek(0, io.SEEK_END), site.settings.max_upload_mb
    if size > limit * MEGABYTE:
        raise TooLarge(f"{name} is larger than the limit of {limit} MB. Split it.")
    data.seek(0)
    return name


def add_file(
    site: Site,
    actor: Actor,
    name: str,
    data: IO[bytes],
    details: Details | None,
    source_id: UUID | None = None,
    *,
    certain: bool = False,
) -> SourceRow:
    """It replaces `source_id` or a namesake only if that is `certain`, or if they prove alike."""
    details = details or Details()
    details = replace(details, topic=one_line(details.topic, "week or topic", required=False))
    sha256 = hashlib.file_digest(cast(Any, data), "sha256").hexdigest()
    size = data.seek(0, io.SEEK_END)
    data.seek(0)
    version = VersionRow(id=uuid4(), filename=name, sha256=sha256, size=size)
    site.uploads.put(actor.course_id, version.id, data)
    stored = False
    try:
        with site.write(actor) as store:
            source = _file(store, actor, version, details, source_id, certain)
            is_new = version in store.session
        stored = is_new
    except OperationalError:
        stored = True  # If the connection broke during the commit, the row may be there.
        raise
    finally:
        if not stored:
            site.uploads.remove(actor.course_id, version.id)
    return get_source(site, actor, source.id)


def paste_notes(
    site: Site, actor: Actor, title: str, text: str, details: Details | None = None
) -> SourceRow:
    if not text.strip():
        raise InvalidRequest("The notes are empty.")
    name = one_line(title, "title").replace("/", "-").replace("\\", "-").removesuffix(".md")
    return upload(site, actor, f"{name}.md", io.BytesIO(text.encode(errors="replace")), details)


def list_sources(site: Site, actor: Actor) -> list[SourceRow]:
    with site.read(actor) as store:
        return store.all(_with_versions(store).order_by(SourceRow.created))


def get_source(site: Site, actor: Actor, source_id: UUID) -> SourceRow:
    with site.read(actor) as store:
        return _get(store, source_id)


def describe_source(site: Site, actor: Actor, source_id: UUID, details: Details) -> SourceRow:
    with site.write(actor) as store:
        source = store.get(SourceRow, source_id, lock=True)
        if (details.release_on, details.exam_only) != (source.release_on, source.exam_only):
            actor.require("approve")
        wanted = (details.speaker_notes, details.hidden_slides)
        if wanted != (source.speaker_notes, source.hidden_slides):
            actor.require("approve")
            source.speaker_notes, source.hidden_slides = wanted
            in_use = store.select(VersionRow).filter_by(source_id=source.id, number=source.current)
            for version in store.all(in_use):
                _queue_reading(store, actor, version, again=True)
        source.topic = one_line(details.topic, "week or topic", required=False)
        source.release_on, source.exam_only = details.release_on, details.exam_only
    return get_source(site, actor, source_id)


def delete_source(site: Site, actor: Actor, source_id: UUID) -> None:
    """Its items stay. Those that it kept from students become exam-only, so they still are."""
    versions = get_source(site, actor, source_id).versions
    with site.write(actor, "approve") as store:
        source = store.get(SourceRow, source_id, lock=True)
        if source.exam_only or (source.release_on or date.min) > today(store.course()):
            citing = update(ItemRow).where(ItemRow.citations.any(source_id=source_id))
            store.session.execute(citing.values(exam_only=True, version=ItemRow.version + 1))
        store.session.delete(source)
    for version in versions:
        site.uploads.remove(actor.course_id, version.id)


def _get(store: CourseStore, source_id: UUID) -> SourceRow:
    for source in store.all(_with_versions(store).filter_by(id=source_id)):
        return source
    raise NotFound("That source is not in this course. It may have been deleted.")


def _with_versions(store: CourseStore) -> Select[SourceRow]:
    return store.select(SourceRow).options(selectinload(SourceRow.versions))


def tighten(source: SourceRow, details: Details) -> None:
    """An upload never shows students more than they could see before."""
    source.topic = details.topic or source.topic
    source.release_on = max(filter(None, (source.release_on, details.release_on)), default=None)
    source.exam_only |= details.exam_only
    if not source.current:
        source.speaker_notes, source.hidden_slides = details.speaker_notes, details.hidden_slides


def _file(
    store: CourseStore,
    actor: Actor,
    version: VersionRow,
    details: Details,
    source_id: UUID | None,
    certain: bool,
) -> SourceRow:
    """The version joins the session, unless a source has this very file already."""
    store.course(lock=True)  # Two uploads of one name must not make two sources of that name.
    known = [_get(store, source_id)] if source_id else []
    known += [] if certain else namesakes(store, version.filename)
    for source in known:
        last = source.versions[-1]
        # One that is still to be read may yet move to another source, without these details.
        settled = last.state == "read" or last.number == 1 or details == Details()
        if last.sha256 == version.sha256 and last.state != "failed" and settled:
            tighten(source, details)
            return source
    source = known[0] if known else store.add(SourceRow(name=version.filename))
    version.source_id, version.number = source.id, source.versions[-1].number + 1 if known else 1
    store.add(version)
    if known and not certain:
        _queue_reading(store, actor, version, if_alike=details.to_json())
    else:
        tighten(source, details)
        _queue_reading(store, actor, version)
    return source


def _queue_reading(store: CourseStore, actor: Actor, version: VersionRow, **how: object) -> None:
    require_room(store)
    request = {"source": str(version.source_id), "version": str(version.id), **how}
    queue_job(store, actor.user_id, "read", f"Reading {version.filename}", request)
