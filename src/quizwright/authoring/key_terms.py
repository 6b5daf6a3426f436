"""How much the material makes of each phrase, by defining, marking or repeating it."""

from collections import Counter
from collections.abc import Mapping, Sequence

from quizwright.authoring.citing import section_of
from quizwright.authoring.foreign.phrasebook import phrasebook
from quizwright.authoring.grammar import is_uncommon, noun_phrases
from quizwright.authoring.phrases import without_general_words
from quizwright.authoring.statements import Statement
from quizwright.authoring.words import stem_set
from quizwright.domain.material import Excerpt

KeyTerms = Mapping[frozenset[str], float]
"""From -1 to 1, by the phrase's stems."""


def key_terms_of(pairs: Sequence[tuple[Excerpt, Statement]]) -> KeyTerms:
    mentions: Counter[frozenset[str]] = Counter()
    uncommon: set[frozenset[str]] = set()
    for _, statement in pairs:
        counted = not statement.foreign and statement.form not in ("gloss", "abbreviation")
        phrases = map(without_general_words, noun_phrases(statement.text) if counted else ())
        words = {stem_set(*(t.text for t in phrase)): phrase for phrase in phrases}
        mentions.update(words.keys())
        uncommon.update(
            named for named, phrase in words.items() if any(is_uncommon(t.text) for t in phrase)
        )
    terms = {
        named: min(count - 1, 3) / 15
        + 0.35 * (named in uncommon)
        + 0.3 * (count > 1 and (len(named) > 1 or named in uncommon))
        for named, count in mentions.items()
    }
    terms = {named: min(0.9, weight) for named, weight in terms.items()}
    for excerpt, statement in pairs:
        marked = [*_topics(section_of(excerpt.passage)), *statement.emphasised]
        if statement.foreign:
            marked = list(map(phrasebook(statement.foreign).bare, marked))
        terms.update((stem_set(phrase), 1.0) for phrase in marked)
        if statement.definition:
            defined = stem_set(statement.definition.term)
            terms[defined] = 1.0 if mentions[defined] > 1 else max(0.6, terms.get(defined, 0))
    # What seems to be defined again and again is a caption of the author's own, like `Pitfall`.
    defined_as = Counter(
        stem_set(s.definition.term) for _, s in pairs if s.definition and s.form == "entry"
    )
    terms.update((named, -1.0) for named, count in defined_as.items() if named and count > 3)
    # A word in every other line, like `Python` in a Python course, is the answer to nothing.
    everywhere = max(4, len(pairs) / 12)
    terms.update((n, -1.0) for n, count in mentions.items() if len(n) == 1 and count > everywhere)
    return terms


def _topics(heading: str) -> list[str]:
    """`Speed, velocity and acceleration` names three."""
    return [heading, *heading.replace(" and ", ", ").split(", ")]
