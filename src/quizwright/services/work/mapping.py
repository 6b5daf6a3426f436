"""The job that draws the concept map, and picks the sentences that the tutor can ask."""

from uuid import UUID

from quizwright.authoring import concepts
from quizwright.bankfile import item_to_json
from quizwright.domain.material import Excerpt
from quizwright.services.tutor.drawing import queue_drawing
from quizwright.services.work.loaded_models import LoadedModels
from quizwright.services.work.turn import Turn
from quizwright.store.claim_index import index_claims
from quizwright.store.concepts import mapped_passages, material_hash, put_outline, tutor_of
from quizwright.store.passages import to_passage
from quizwright.store.scope import CourseStore
from quizwright.store.tables.sources import SourceRow


def draw_map(turn: Turn, _models: LoadedModels) -> str:
    with turn.read() as store:
        drawn_from, material = material_hash(store), _material(store)
    outline = concepts.extract_outline(material)
    drafts = concepts.draft_steps(outline.claims, material)
    steps = {claim.id: item_to_json(item) for claim, item in drafts}
    with turn.read() as store:
        index_claims(turn.site.index, store, outline.claims, prune=True)
    with turn.write() as (store, job):
        tutor_of(store, lock=True).drawn_from = drawn_from
        put_outline(store, outline, steps)
        queue_drawing(store, besides=job.id)  # A file may have been read meanwhile.
    return ""


def _material(store: CourseStore) -> dict[UUID, Excerpt]:
    names = {source.id: source.name for source in store.all(store.select(SourceRow))}
    rows = store.all(mapped_passages(store))
    return {row.id: Excerpt(names[row.source_id], to_passage(row)) for row in rows}
