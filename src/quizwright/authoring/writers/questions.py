"""Wording a question for a cue's answer: by the model, and by rule where grammar allows."""

import random
import re
from collections.abc import Sequence

from quizwright.authoring.cues import Cue
from quizwright.authoring.definitions import SITUATION, Definition
from quizwright.authoring.foreign.phrasebook import phrasebook
from quizwright.authoring.foreign.wording import task_in
from quizwright.authoring.grammar import in_mid_sentence, is_noun_phrase, is_plural, tagged
from quizwright.authoring.citing import section_of
from quizwright.authoring.words import capitalised, stem_set
from quizwright.llm import Models

_ASKING_FOR_A_TERM = ("What is the term for {}?", "Which term refers to {}?")
_BEFORE_A_SUBJECT = re.compile(r"([^,:]{1,60}[,:] )?(?:[Aa]n? |[Tt]he )?")
_ONE_QUESTION = re.compile(
    r"(?:Q(?:uestion)?: *)?[\"“]?([^\n?]{8,300}[?؟]|[^\n?]{4,300}(?:？|か。))[\"”]?"
)


def word_questions(cues: Sequence[Cue], models: Models) -> list[list[str]]:
    """For each cue, the wordings to try, best first. There may be none."""
    worded = {}
    for language in dict.fromkeys(cue.fact.statement.foreign for cue in cues):
        if not (models.writer and models.writes(language)):
            continue
        asked = [cue for cue in cues if cue.fact.statement.foreign == language]
        inputs = [
            question_input(cue.answer.text, cue.answer.replaced_in(cue.sentence, "____"))
            for cue in asked
        ]
        replies = models.writer.ask(task_in("question", language or None), inputs)
        for cue, reply in zip(asked, replies, strict=True):
            match = _ONE_QUESTION.fullmatch(reply) if isinstance(reply, str) else None
            if match and (language or _keeps_the_point(match[1], cue)):
                worded[cue] = match[1]
    return [list(filter(None, dict.fromkeys((worded.get(cue), by_rule(cue))))) for cue in cues]


def question_input(answer: str, gapped: str) -> str:
    return f"Answer: {answer}\nSentence: {gapped}"


def _keeps_the_point(question: str, cue: Cue) -> bool:
    """A question that drops the sentence's details has other answers too."""
    details = stem_set(cue.answer.replaced_in(cue.sentence, " "))
    kept = len(details & stem_set(question))
    return kept >= min(6, 0.6 * len(details))


def is_worded_by_rule(cue: Cue) -> bool:
    """Where a rule's wording is sound, the model can only lose a detail, and takes seconds."""
    return cue.definition is not None or cue.fact.statement.form == "abbreviation"


def by_rule(cue: Cue) -> str | None:
    statement = cue.fact.statement
    if cue.definition:
        return _for_a_sound_term(cue.definition)
    if statement.form == "abbreviation":
        return f"What does {cue.sentence.split()[0]} stand for?"
    definition = statement.definition if cue.answer.sort == "defined" else None
    if statement.form == "follow_on" or (definition and not stem_set(definition.meaning)):
        return None
    if statement.foreign:
        asking = phrasebook(statement.foreign).term_for
        return (
            _in_context(cue, asking.format(definition.meaning), definition.meaning)
            if definition
            else None
        )
    if definition and stem_set(definition.term) and not _describes(definition):
        return _for_the_subject(cue) if cue.is_prose else None
    if definition and (not cue.is_prose or not stem_set(definition.term)):
        return _for_a_term(cue, definition)
    return _for_the_subject(cue) or (_for_a_term(cue, definition) if definition else None)


def _describes(definition: Definition) -> bool:
    """A remark after a colon, or what is said of a name, makes no question about a term."""
    return definition.shape != "remark" and not definition.is_of_a_name


def _for_the_subject(cue: Cue) -> str | None:
    """English asks for a subject by putting `who` or `what` in its place."""
    answer = cue.answer
    before, after = cue.sentence[: answer.start], cue.sentence[answer.start + len(answer.text) :]
    opening = _BEFORE_A_SUBJECT.fullmatch(before)
    verb = next(
        (token for token in tagged(cue.sentence) if token.start > answer.start + len(answer.text)),
        None,
    )
    if not opening or not verb or not verb.is_finite_verb or not after.startswith(" "):
        return None
    if is_plural(answer.text):
        return None
    asking = "who" if answer.sort == "name" else "what"
    return capitalised(f"{opening[1] or ''}{asking}{after.rstrip('.')}?")


def _for_a_sound_term(definition: Definition) -> str:
    phrase = definition.phrase
    if definition.kind_of_claim:
        return f"What is the name of {phrase}?"
    if phrase.startswith(SITUATION):
        return f"What is it called when {phrase.removeprefix(SITUATION)}?"
    return random.Random(phrase).choice(_ASKING_FOR_A_TERM).format(phrase)


def _for_a_term(cue: Cue, definition: Definition) -> str:
    meaning = in_mid_sentence(definition.meaning)
    if not stem_set(cue.answer.text):
        question = f"Which symbol stands for {meaning}?"
    elif is_noun_phrase(meaning):
        question = f"What is the term for “{meaning}”?"
    else:
        question = f"Which term fits the description “{meaning}”?"
    return _in_context(cue, question, meaning)


def _in_context(cue: Cue, question: str, meaning: str) -> str:
    """`must live together` could describe many things; under `Mutualism` it describes one."""
    section = section_of(cue.fact.excerpt.passage)
    helps = (
        0 < len(section.split()) <= 5
        and not stem_set(section) & stem_set(cue.answer.text)
        and "?" not in section
    )
    return f"{section}: {question}" if helps and len(stem_set(meaning)) < 5 else question
