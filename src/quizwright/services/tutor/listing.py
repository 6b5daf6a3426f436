"""A graph as plain data, for the command line and the API."""

import time
from collections.abc import Callable, Sequence
from typing import Any
from uuid import uuid4

from quizwright.authoring.concepts import Adviser, Opinions, extract_outline
from quizwright.domain.languages import is_foreign
from quizwright.domain.material import Excerpt
from quizwright.llm import open_models
from quizwright.services.make import without_downloads_for_none
from quizwright.settings import Settings
from quizwright.tutor.graph import Concept, Graph

_TELL_EVERY = 20
"""Seconds."""


def graph_of(material: Sequence[Excerpt], settings: Settings, say: Callable[[str], None]) -> Graph:
    settings = settings.for_text(foreign=any(is_foreign(one.passage.language) for one in material))
    with open_models(without_downloads_for_none(settings), say) as models:
        if models.writer:
            say("The model is going over the material. With --model none, rules alone are used.")
        adviser = Adviser(models.writer, on_new=_counting(say))
        outline = extract_outline({uuid4(): one for one in material}, adviser, models.embedder)
    if adviser.complaint:
        say(adviser.complaint)
    return Graph(outline)


def _counting(say: Callable[[str], None]) -> Callable[[Opinions], None]:
    """A long book takes the model many minutes, so it tells how far it is, now and then."""
    done, told = 0, time.monotonic()

    def count(new: Opinions) -> None:
        nonlocal done, told
        done += len(new)
        if time.monotonic() - told >= _TELL_EVERY:
            told = time.monotonic()
            say(f"{done} passages, terms and links so far. A run that is stopped can be resumed.")

    return count


def graph_to_json(graph: Graph) -> dict[str, list[dict[str, Any]]]:
    concepts = graph.concepts.values()
    edges = [(one.id, one.whole, "part_of") for one in concepts if one.whole]
    edges += [(link.before, link.after, "prerequisite") for link in graph.links.values()]
    return {
        "concepts": [_concept(graph, one) for one in concepts],
        "edges": [{"from": str(a), "to": str(b), "kind": kind} for a, b, kind in edges],
    }


def _concept(graph: Graph, concept: Concept) -> dict[str, Any]:
    cited = concept.claims or [c for one in graph.within(concept.id) for c in one.claims][:1]
    return {
        "id": str(concept.id),
        "name": concept.name,
        "level": concept.level,
        "description": graph.description(concept),
        "evidence": [
            {"source": one.source, "page": one.page, "quote": one.quote}
            for one in (claim.evidence for claim in cited)
        ],
    }
