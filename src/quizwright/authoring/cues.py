"""A fact made ready for a writer: one sentence that stands alone, and the answer within it."""

import re
from dataclasses import dataclass, replace

from quizwright.authoring.answers import Answer
from quizwright.authoring.citing import section_of
from quizwright.authoring.definitions import Definition
from quizwright.authoring.facts import Fact
from quizwright.authoring.grammar import tagged
from quizwright.authoring.terms import is_term
from quizwright.authoring.words import capitalised, share_in, stem_set
from quizwright.markup import escape

_NO_TOPIC = re.compile(r"glossary|key |review|recap|summary|introduction|misc|thing|[\d?]", re.I)
_ENOUGH_TO_NAME = 4
"""With fewer content words, a meaning fits other terms too."""


@dataclass(frozen=True)
class Cue:
    fact: Fact
    sentence: str
    answer: Answer
    is_prose: bool
    """False for a line such as `Habitat - where it lives`, which is no statement to judge."""
    definition: Definition | None = None
    """Set where the answer is a term, or the meaning of one, that rules can word."""

    def markup(self, text: str) -> str:
        return escape(text, self.fact.statement.formulas)

    def turned_round(self) -> "Cue | None":
        """The same definition, with the term given and its meaning asked for."""
        if not self.definition:
            return None
        phrase = capitalised(self.definition.phrase)
        start = self.sentence.lower().find(phrase.lower())
        return replace(self, answer=Answer(phrase, start, "meaning", self.fact.worth))

    @property
    def setting(self) -> str:
        """The heading that a student needs beside it. A definition needs only whose it is."""
        section, sentence = section_of(self.fact.excerpt.passage).rstrip(":"), self.sentence
        named = stem_set(section)
        if not self.fact.english or not is_term(section) or _NO_TOPIC.search(section):
            return ""
        if named & stem_set(self.answer.text) or share_in(section, sentence) > 0.5:
            return ""
        is_someone = all(token.tag == "NP0" for token in tagged(f"by {section}")[1:])
        is_plain = self.definition or self.fact.statement.form == "abbreviation"
        return section if is_someone or not is_plain else ""

    @property
    def needs_options(self) -> bool:
        """Whether, asked openly, it would have other right answers."""
        if self.definition:
            told = stem_set(self.definition.meaning)
            return self.answer.sort == "defined" and len(told) < _ENOUGH_TO_NAME
        told = stem_set(self.answer.replaced_in(self.sentence, ""))
        is_a_heading = any(
            stem_set(self.answer.text) == stem_set(lead) for lead in self.fact.statement.leads
        )
        is_vague = self.answer.sort in ("phrase", "term") and len(told) < _ENOUGH_TO_NAME
        thin = is_vague or (is_a_heading and len(told) <= _ENOUGH_TO_NAME + 1)
        return self.fact.english and thin and self.fact.statement.form != "abbreviation"
