"""The graph as staff or students may see it, with the items that test each concept."""

from collections import defaultdict
from dataclasses import replace
from functools import cached_property
from uuid import UUID

from sqlalchemy import func, select

from quizwright.authoring.concepts import Names, QMatrix
from quizwright.domain.concepts import Claim
from quizwright.domain.questions import answer_text
from quizwright.markup import to_plain
from quizwright.services.withheld import Withheld
from quizwright.store.concepts import load_edits, load_outline, tutor_of
from quizwright.store.items import load
from quizwright.store.scope import CourseStore
from quizwright.store.tables.items import CitationRow, ItemRow
from quizwright.tutor.graph import Graph, names_of


class CourseMap:
    """For a student, closed sources and withheld sentences are left out before any edit is made."""

    def __init__(self, store: CourseStore, student: UUID | None = None) -> None:
        self.store = store
        self.options = tutor_of(store)
        self._outline = load_outline(store, for_students=student is not None)
        self._edits = load_edits(store)
        self.withheld = Withheld(store, student) if student else None
        shown = tuple(claim for claim in self._outline.claims if not self.withholds(claim))
        self.graph = Graph(replace(self._outline, claims=shown), self._edits)

    def withholds(self, claim: Claim) -> bool:
        return bool(self.withheld and self.withheld.holds_claim(claim))

    @cached_property
    def graph_with_withheld(self) -> Graph:
        """Never shown. It tells a question on a withheld sentence from one on its neighbour."""
        return Graph(self._outline, self._edits)

    @cached_property
    def names(self) -> Names:
        return Names(names_of(self.graph.concepts.values()))

    @cached_property
    def tested_by(self) -> dict[int, list[UUID]]:
        """The Q-matrix: by its key, the concepts of each item that is approved."""
        outline, store = self._outline, self.store
        units = {
            place.passage: place.concept for place in outline.places if place.level != "concept"
        }
        matrix = QMatrix(outline.claims, self.names, units)
        approved = store.select(ItemRow).where(ItemRow.live.is_not(None))
        first = select(func.min(CitationRow.id)).group_by(CitationRow.item_key)
        first = first.where(CitationRow.item_key.in_(approved.with_only_columns(ItemRow.key)))
        cited = select(CitationRow.item_key, CitationRow.passage_id, CitationRow.quote)
        found = {
            key: matrix.of_quote(passage, quote)
            for key, passage, quote in store.session.execute(cited.where(CitationRow.id.in_(first)))
            if passage
        }
        for record in load(store, store.all(approved.where(~ItemRow.citations.any())), live=True):
            content = record.item.content
            words = to_plain(f"{content.question} {answer_text(content)}")
            found[record.row.key] = matrix.of_words(record.item.tags, words)
        return {
            key: list(dict.fromkeys(one.id for one in map(self.graph.find, ids) if one))
            for key, ids in found.items()
        }

    @cached_property
    def items_on(self) -> dict[UUID, list[int]]:
        items: dict[UUID, list[int]] = defaultdict(list)
        for key, concepts in sorted(self.tested_by.items()):
            for concept in concepts:
                items[concept].append(key)
        return items
