"""The terms that the material defines, for items that set several side by side."""

from collections.abc import Sequence
from dataclasses import dataclass

from quizwright.authoring.facts import Fact
from quizwright.authoring.words import capitalised, stem_set
from quizwright.markup import escape

_LONGEST_MEANING = 22
_LEAST_WORTH = 0.62


@dataclass(frozen=True)
class Term:
    name: str
    meaning: str
    fact: Fact

    def shown(self, text: str) -> str:
        return escape(capitalised(text), self.fact.statement.formulas)


def glossary(facts: Sequence[Fact], quoted: set[str]) -> list[Term]:
    """Each term once, by its best definition, in reading order; none that `quoted` cites."""
    best: dict[frozenset[str], Term] = {}
    for fact in facts:
        found = fact.statement.definition
        if not (found and fact.english and fact.worth >= _LEAST_WORTH) or found.is_of_a_name:
            continue
        defines = found.shape in ("thing", "clause", "trait") or found.kind_of_claim
        name = stem_set(found.term.partition(" of a")[0])
        short = len(found.meaning.split()) <= _LONGEST_MEANING
        if defines and short and name and (name not in best or fact.worth > best[name].fact.worth):
            best[name] = Term(found.term, found.meaning, fact)
    return [term for term in best.values() if term.fact.evidence[0].quote not in quoted]
