"""Marking a typed answer by what it means."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from quizwright.authoring.words import FUNCTION_WORDS, words
from quizwright.llm import Embedder
from quizwright.llm.embeddings import MULTILINGUAL
from quizwright.markup import escape
from quizwright.study.conflicts import conflict
from quizwright.study.expressions import same_expression
from quizwright.study.terms import content, is_number, one_letter_apart, respelt, terms
from quizwright.study.typed import mark_typed

Verdict = Literal["right", "partly", "wrong", "unsure"]

_RIGHT, _WRONG = 0.75, 0.35
_UNRELATED, _PARAPHRASE = 0.15, 0.75
"""The cosines between which two sentences go from sharing nothing to saying the same."""
_MULTILINGUAL_RANGE = 0.3, 0.85
"""The same for the multilingual model, which puts any two sentences on one subject closer."""
_STRANGERS, _SYNONYMS = 0.3, 0.75
"""The same for two words."""
_BRIEF = 3
_BLANK = re.compile(r"(i? ?(do not|don.?t) know|no idea|not sure|idk|[?.-])\W*")


@dataclass(frozen=True)
class Typed:
    """All plain text. `source` is the quote that the answer came from."""

    question: str
    reference: str
    response: str
    accept: Sequence[str] = ()
    source: str = ""


@dataclass(frozen=True)
class Mark:
    score: float
    verdict: Verdict
    reason: str = ""


def mark_by_rule(typed: Typed) -> Mark | None:
    """The clear cases, which need no model."""
    keys = (typed.reference, *typed.accept)
    if mark_typed(typed.response, [escape(key) for key in keys], escape(typed.question)) == 1:
        return Mark(1, "right")
    if all(same_expression(typed.response, key, typed.question) is False for key in keys):
        return Mark(0, "wrong")
    if not typed.response.strip() or _BLANK.fullmatch(typed.response.casefold()):
        return Mark(0, "wrong")
    marks = [mark for key in keys if (mark := _against(key, typed))]
    return max(marks, key=lambda mark: mark.score, default=None)


def mark_by_meaning(typed: Typed, embedder: Embedder) -> Mark:
    """The mean of two opinions. Where they are far apart, the student should judge."""
    if mark := mark_by_rule(typed):
        return mark
    key, given, asked = _terms(typed.reference, typed)
    opinions = [_coverage(typed, given, asked, embedder), _likeness(typed, embedder)]
    score = round(fmean(opinions), 3)
    if reason := conflict(key, given):
        return Mark(round(score * 0.8, 3), "unsure", reason)
    # Shared words can show that an answer is right, but their absence cannot show it wrong.
    blind = embedder.name == "words" and score < _RIGHT
    if blind or max(opinions) - min(opinions) > 0.6 or (score >= _RIGHT and min(opinions) < 0.5):
        return Mark(score, "unsure")
    wanted = set(content(key)) - asked
    if score >= _RIGHT and len(wanted) <= _BRIEF and wanted - set(given):
        return Mark(score, "unsure")  # To an embedder, `mitosis` and `meiosis` are much the same.
    if _WRONG < score < _RIGHT:
        return Mark(score, "partly" if wanted & set(given) and wanted - set(given) else "unsure")
    return Mark(score, "right" if score >= _RIGHT else "wrong")


def _terms(reference: str, typed: Typed) -> tuple[list[str], list[str], set[str]]:
    key, asked = terms(reference), set(terms(typed.question))
    known = asked | set(terms(typed.source))
    return key, respelt(terms(typed.response), content(key), known), asked


def _against(reference: str, typed: Typed) -> Mark | None:
    key, given, asked = _terms(reference, typed)
    wanted, said = set(content(key)), set(content(given))
    # Repeating the question earns nothing, and leaving its words out loses nothing.
    needed, extra = wanted - asked or wanted, said - wanted - asked
    extra = said - wanted if wanted <= asked and len(said) <= _BRIEF else extra
    brief = len(needed) <= _BRIEF and len(extra) <= _BRIEF
    close = len(wanted & said) >= 0.6 * len(wanted | extra)
    if (brief or close) and (reason := conflict(key, given)):
        return Mark(0.1, "wrong", reason)
    if not needed or _symbols(reference) != _symbols(typed.response):
        return Mark(0.5, "unsure") if brief else None
    if needed <= said and not extra:
        return Mark(1, "right")
    if "and" in key and needed & said and not extra:
        return Mark(round(0.3 + 0.5 * len(needed & said) / len(needed), 3), "partly")
    if said and said <= asked and not said & needed:
        return Mark(0.1, "wrong", "It only repeats the question.")
    return _near_miss(needed, said, extra, typed) if brief else None


def _near_miss(needed: set[str], said: set[str], extra: set[str], typed: Typed) -> Mark | None:
    missing = needed - said
    if any(one_letter_apart(one, other) for one in missing for other in extra):
        return Mark(0.6, "unsure", "It is one letter away.")
    if any(map(is_number, missing)) and any(map(is_number, extra)):
        return Mark(0.1, "wrong", "A number differs.")
    if missing == needed and extra and extra <= set(terms(typed.source)):
        return Mark(0.3, "unsure", "The source uses that for something else, or as well.")
    if not missing and re.search(r"\bor\b", typed.response) and " or " not in typed.reference:
        return Mark(0.5, "unsure", "It gives more than one answer.")
    return None


def _symbols(text: str) -> list[str]:
    """`a + b` and `a - b` have the same words."""
    return re.findall(r"[+*^<>#≤≥≠]|(?<= )[-/](?= )", text)


def _coverage(typed: Typed, given: list[str], asked: set[str], embedder: Embedder) -> float:
    """The share of the reference's own words that the answer has, or has a synonym for."""
    key, said = (
        list(dict.fromkeys(word for word in words(text) if word not in FUNCTION_WORDS))[:80]
        for text in (typed.reference, typed.response)
    )
    key = [word for word in key if not set(terms(word)) <= asked] or key
    missing = [word for word in key if not set(terms(word)) <= set(given)]
    if not key or not said:
        return 0
    said = [word for word in said if not word.isdigit()]  # A number is no synonym of anything.
    nearest = []
    if missing and said:
        vectors = embedder.embed([*missing, *said])
        nearest = (vectors[: len(missing)] @ vectors[len(missing) :].T).max(axis=1).tolist()
    found = len(key) - len(missing) + sum(_ramp(one, _STRANGERS, _SYNONYMS) for one in nearest)
    # A right answer in other words shares about two thirds of them.
    return _ramp(found / len(key), 0, 0.7)


def _likeness(typed: Typed, embedder: Embedder) -> float:
    keys = [typed.reference, *typed.accept]
    if typed.source and len(words(typed.reference)) > _BRIEF:
        keys.append(typed.source)
    vectors = embedder.embed([typed.response, *keys])
    low, high = _MULTILINGUAL_RANGE if embedder.name == MULTILINGUAL else (_UNRELATED, _PARAPHRASE)
    return _ramp(max(vectors[1:] @ vectors[0]), low, high)


def _ramp(value: float, low: float, high: float) -> float:
    return min(1, max(0, (float(value) - low) / (high - low)))
