"""The map as a student sees it, and as staff do."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from uuid import UUID

from sqlalchemy import select

from quizwright.domain.access import Actor
from quizwright.domain.items import Item
from quizwright.services.members import learner_ids
from quizwright.services.paging import Page, page_of
from quizwright.services.site import Site
from quizwright.services.tutor.course_map import CourseMap
from quizwright.services.tutor.dialogues import recent_dialogues
from quizwright.services.tutor.drawing import keep_drawn
from quizwright.services.tutor.records import ClassMastery, class_mastery, mastery_of
from quizwright.services.tutor.supply import Supply
from quizwright.store.items import load
from quizwright.store.tables.items import ItemRow
from quizwright.store.tables.jobs import JobRow
from quizwright.store.tables.tutor import DialogueRow, StepRow, TutorRow
from quizwright.tutor.graph import Concept, Graph
from quizwright.tutor.mastery import Mastery
from quizwright.tutor.sequence import Step


@dataclass(frozen=True)
class StudentMap:
    graph: Graph
    drawing: JobRow | None
    mastery: dict[UUID, Mastery]
    teachable: Collection[UUID]

    def progress(self, whole: Concept) -> tuple[int, int]:
        """How many of the concepts in it are mastered, and how many could be."""
        inside = [one.id for one in self.graph.within(whole.id)]
        known = [self.mastery.get(one, Mastery()).mastered for one in inside]
        testable = [one in self.teachable or one in self.mastery for one in inside]
        return sum(known), sum(testable)


@dataclass(frozen=True)
class StaffMap:
    graph: Graph
    drawing: JobRow | None
    options: TutorRow
    mastery: dict[UUID, ClassMastery]
    asked: Counter[UUID]
    """How many questions students put on each concept. Not who, and not what."""


@dataclass(frozen=True)
class Questions:
    """What can be asked on one concept."""

    approved: list[Item] = field(default_factory=list)
    generated: list[Step] = field(default_factory=list)
    disputes: Counter[UUID | None] = field(default_factory=Counter)
    """By claim."""


def student_map(site: Site, actor: Actor) -> StudentMap:
    drawing = keep_drawn(site, actor)
    with site.read(actor, "enter") as store:
        course = CourseMap(store, actor.user_id)
        teachable = Supply(course, actor.user_id).teachable
        return StudentMap(course.graph, drawing, mastery_of(course, actor.user_id), teachable)


def list_dialogues(site: Site, actor: Actor, page: int) -> Page[DialogueRow]:
    with site.read(actor, "enter") as store:
        return page_of(store, recent_dialogues(store, actor), page, 15)


def staff_map(site: Site, actor: Actor, *, with_class: bool = False) -> StaffMap:
    actor.require("author")
    drawing = keep_drawn(site, actor)
    with site.read(actor) as store:
        course = CourseMap(store)
        put = store.select(DialogueRow).where(DialogueRow.question != "")
        put = put.where(DialogueRow.user_id.in_(learner_ids(store)))
        topics = store.session.scalars(put.with_only_columns(DialogueRow.concept))
        asked = Counter(one.id for one in map(course.graph.find, topics) if one)
        mastery = class_mastery(course) if with_class else {}
        return StaffMap(course.graph, drawing, course.options, mastery, asked)


def questions_on(site: Site, actor: Actor, concept: UUID) -> Questions:
    with site.read(actor) as store:
        course = CourseMap(store)
        if concept not in course.graph.concepts:
            return Questions()
        rows = store.all(store.select(ItemRow).where(ItemRow.key.in_(course.items_on[concept])))
        supply = Supply(course, actor.user_id)
        before = [first for first, second in course.graph.links if first and second == concept]
        linking = [step for one in before for step in list(supply.for_link(one, concept))[:1]]
        disputed = select(StepRow.claim).filter_by(course_id=store.course_id, outcome="disputed")
        return Questions(
            [record.item for record in load(store, rows, live=True)],
            [*supply.generated(concept), *linking],
            Counter(store.session.scalars(disputed.where(StepRow.role != "own"))),
        )
