"""Matching items, from terms that the author defines side by side."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import mean

from quizwright.authoring.facts import Fact
from quizwright.authoring.streams.bench import Bench
from quizwright.authoring.streams.glossary import Term, glossary
from quizwright.authoring.words import share_in, stem_set
from quizwright.domain.items import Item
from quizwright.domain.questions import Matching, Pair

_FEWEST, _MOST = 3, 5
_SAME_MEANING = 0.85
_RELATED = 0.3


def matching_items(facts: Sequence[Fact], bench: Bench) -> Iterator[Item]:
    terms = glossary(facts, bench.quoted(kind="matching"))
    for group in sorted(_siblings(terms), key=lambda g: -mean(term.fact.worth for term in g)):
        kept = _told_apart(group, bench)
        if len(kept) < _FEWEST:
            continue
        random.Random(kept[0].name).shuffle(kept)
        pairs = tuple(Pair(term.shown(term.name), term.shown(term.meaning)) for term in kept)
        content = Matching("Match each term to its description.", pairs)
        if item := bench.best([bench.citing([term.fact for term in kept], content, "remember")]):
            yield item


def _siblings(terms: Sequence[Term]) -> Iterator[list[Term]]:
    """Terms under one parent bullet, or failing that under one heading."""
    for under_a_parent in (True, False):
        families: dict[object, list[Term]] = defaultdict(list)
        for term in terms:
            excerpt, leads = term.fact.excerpt, term.fact.statement.leads
            family = leads[-1:] if term.fact.statement.form == "entry" and under_a_parent else ()
            families[excerpt.source, excerpt.passage.headings, family].append(term)
        terms = [term for few in families.values() if len(few) < _FEWEST for term in few]
        for members in families.values():
            parts = -(-len(members) // _MOST)
            for part in range(parts if len(members) >= _FEWEST else 0):
                yield members[part * len(members) // parts : (part + 1) * len(members) // parts]


def _told_apart(group: Sequence[Term], bench: Bench) -> list[Term]:
    """Less any term that its description gives away, that another's also fits, or that strays."""
    vectors = bench.models.embedder.embed([f"{term.name}: {term.meaning}" for term in group])
    alike = vectors @ vectors.T
    kept: list[int] = []
    for position, term in enumerate(group):
        others = stem_set(*(other.name for other in group if other is not term))
        own = stem_set(term.name) - others
        repeats = any(
            alike[position, earlier] > _SAME_MEANING
            or share_in(*sorted((group[earlier].meaning, term.meaning), key=len)) > _SAME_MEANING
            for earlier in kept
        )
        related = not bench.models.examiner or sorted(alike[position])[-2] > _RELATED
        if own and not own & stem_set(term.meaning) and related and not repeats:
            kept.append(position)
    return [group[position] for position in kept]
