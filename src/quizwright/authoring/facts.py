"""Which statements of the material are worth learning, and in what order to take them."""

import heapq
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from quizwright.authoring.citing import section_of
from quizwright.authoring.definitions import Definition
from quizwright.authoring.glosses import readings_of
from quizwright.authoring.key_terms import KeyTerms, key_terms_of
from quizwright.authoring.statements import Statement, statements_of
from quizwright.authoring.subject_matter import is_housekeeping, is_usable
from quizwright.authoring.words import stems
from quizwright.authoring.worth import MIN_WORTH, MIN_WORTH_IF_MARKED, ways_to_ask
from quizwright.domain.items import Evidence
from quizwright.domain.material import Excerpt
from quizwright.domain.sources import Passage

_MOST_WAIT = 0.3


@dataclass(frozen=True)
class Fact:
    excerpt: Excerpt
    statement: Statement
    worth: float
    answer_key: str = ""
    """The answer that it was chosen for."""

    @property
    def english(self) -> bool:
        return not self.statement.foreign

    @property
    def term(self) -> Definition | None:
        """Its definition, where that is of a term and is clear enough to word by rule."""
        found = self.statement.definition if self.english else None
        sound = found and stems(found.term) and found.phrase and not found.is_of_a_name
        return found if sound else None

    @property
    def evidence(self) -> tuple[Evidence, ...]:
        """The line that holds the fact, then the lines it leans on, nearest first."""
        passage = self.excerpt.passage
        quotes = (self.statement.quote, *reversed(self.statement.leads))
        joined = f"{quotes[-1]} {quotes[0]}"
        if self.statement.form == "follow_on" and joined in passage.text:
            quotes = (joined,)
        return tuple(cited(self.excerpt, quote) for quote in quotes)


def cited(excerpt: Excerpt, quote: str) -> Evidence:
    passage = excerpt.passage
    # Captions have no headings, and are cited by their time.
    section = section_of(passage) or ("" if passage.page else passage.label)
    return Evidence(excerpt.source, passage.page, quote, section)


def find_facts(material: Sequence[Excerpt]) -> tuple[list[Fact], KeyTerms]:
    """Every askable statement once, in reading order, and what the material dwells on."""
    taught = [excerpt for excerpt in material if not is_housekeeping(excerpt.passage)]
    found = {
        (statement.text.casefold(), statement.leads): (excerpt, statement)
        for excerpt in reversed(taught)
        for statement in reversed(askable_in(excerpt.passage))
    }
    pairs = list(reversed(found.values()))
    key_terms = key_terms_of(pairs)
    return _allotted(pairs, key_terms), key_terms


def _allotted(pairs: Sequence[tuple[Excerpt, Statement]], key_terms: KeyTerms) -> list[Fact]:
    """Each answer goes to the statement that asks for it best, and each statement gets one.

    A term's second definition is kept too, in case the first makes no item or is not wanted.
    """
    ways = [
        (-worth, position, answer.key, answer.sort == "defined")
        for position, (_, statement) in enumerate(pairs)
        for answer, worth in ways_to_ask(statement, key_terms)
        if worth >= (MIN_WORTH_IF_MARKED if answer.sort == "term" else MIN_WORTH)
    ]
    facts: dict[int, Fact] = {}
    given: set[str] = set()
    for negated, position, key, defines in sorted(ways):
        excerpt, statement = pairs[position]
        if position not in facts and (defines or given.isdisjoint((key, statement.quote))):
            worth = MIN_WORTH if key in given else -negated
            facts[position] = Fact(excerpt, statement, worth, key)
            given.update((key, statement.quote) if statement.form != "abbreviation" else (key,))
    return [facts[position] for position in sorted(facts)]


def askable_in(passage: Passage) -> list[Statement]:
    readings = (reading for one in statements_of(passage) for reading in readings_of(one))
    return [reading for reading in readings if is_usable(reading, passage)]


def spread(facts: Sequence[Fact], wanted: int) -> Iterator[Fact]:
    """The best facts first, but each pick makes its section, stretch and source wait their turn."""
    per_source = Counter(fact.excerpt.source for fact in facts)
    taken: Counter[tuple[object, ...]] = Counter()

    def places(position: int) -> dict[tuple[object, ...], float]:
        excerpt = facts[position].excerpt
        fair_share = wanted * (per_source[excerpt.source] / len(facts) + 1 / len(per_source)) / 2
        return {
            (excerpt.source, excerpt.passage.headings): 0.15,
            ("stretch", position * wanted // len(facts)): 0.15,
            (excerpt.source,): 0.4 / fair_share,
        }

    # A fact's priority only ever falls, so one that is still on top after a recount is the best.
    queue = [(-fact.worth, position) for position, fact in enumerate(facts)]
    heapq.heapify(queue)
    while queue:
        queued, position = heapq.heappop(queue)
        costs = places(position)
        *local, source = (cost * taken[place] for place, cost in costs.items())
        # Levels off, so that a poor fact does not win just by standing in a bare stretch.
        current = _MOST_WAIT * math.tanh(sum(local) / _MOST_WAIT) + source - facts[position].worth
        if current > queued + 0.005:
            heapq.heappush(queue, (current, position))
            continue
        taken.update(costs.keys())
        yield facts[position]
