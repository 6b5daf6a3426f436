"""A graph as plain data, for the command line and the API."""

from typing import Any

from quizwright.tutor.graph import Concept, Graph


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
