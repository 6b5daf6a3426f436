"""Mastery of a chapter or a unit, which is that of the concepts in it."""

from collections.abc import Collection, Mapping, Sequence
from statistics import fmean
from uuid import UUID

from quizwright.tutor.graph import Concept, Graph
from quizwright.tutor.mastery import Mastery, State


def to_master(graph: Graph, whole: UUID, asked_about: Collection[UUID]) -> list[Concept]:
    """Every concept in it, and each heading, its own included, that has questions of its own."""
    return [one for one in graph.within(whole) if one.level == "concept" or one.id in asked_about]


def with_wholes(
    graph: Graph, own: Mapping[UUID, Mastery], teachable: Collection[UUID]
) -> dict[UUID, Mastery]:
    """`own` with each whole that has been begun, judged by all that is in it.

    A heading can be a term too. The answers on that term are then only one part of its mastery.
    """
    found, asked_about = dict(own), {*teachable, *own}
    for whole in {one.whole for one in graph.concepts.values() if one.whole}:
        parts = [own.get(one.id, Mastery()) for one in to_master(graph, whole, asked_about)]
        if any(part.answers for part in parts):
            found[whole] = _together(parts)
    return found


def _together(parts: Sequence[Mastery]) -> Mastery:
    states, tried = {part.state for part in parts}, [part for part in parts if part.answers]
    learnt: State = "faded" if "faded" in states else "mastered"
    return Mastery(
        state=learnt if states <= {"mastered", "faded"} else "learning",
        chance=fmean(part.chance for part in parts),
        answers=sum(part.answers for part in parts),
        to_go=max(part.to_go for part in parts),
        lasts=min(part.lasts for part in parts),
        struggling=2 * sum(part.struggling for part in tried) > len(tried),
    )
