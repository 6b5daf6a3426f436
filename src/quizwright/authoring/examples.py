"""A course's own worked examples, from what its staff approved and corrected."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from quizwright.authoring.prompts import task
from quizwright.authoring.statements import statements_of
from quizwright.authoring.summaries import context_of, note_input
from quizwright.domain.items import Item
from quizwright.domain.questions import Choice, Flashcard, answer_text
from quizwright.domain.sources import Passage
from quizwright.domain.summaries import Summary
from quizwright.llm import Models
from quizwright.markup import to_plain

Example = tuple[str, str]
_EACH = 2
_LONGEST = 300
"""Characters. Two such examples, in place of two of ours, still fit the local model's context."""


def taught(
    models: Models, items: Sequence[Item] = (), corrected: Iterable[tuple[Passage, Summary]] = ()
) -> Models:
    """Its writer is shown the first of these that make an example."""
    if not models.writer:
        return models
    found = {
        "rewrite": _short(one for pair in corrected for one in rewrites_in(*pair)),
        "passages": list(islice(filter(None, map(_from_passages, items)), _EACH)),
    }
    examples = {task(name): tuple(own) for name, own in found.items() if own}
    return replace(models, writer=replace(models.writer, taught=examples))


def rewrites_in(passage: Passage, summary: Summary) -> Iterator[Example]:
    written = {one.blocks: one.text for one in summary.sentences if one.rewritten}
    statements = list(statements_of(passage))
    for one in statements:
        if one.blocks in written and sum(other.blocks == one.blocks for other in statements) == 1:
            yield note_input(one.text, context_of(one, passage)), written[one.blocks]


def _short(examples: Iterable[Example]) -> list[Example]:
    return list(islice((one for one in examples if len("".join(one)) <= _LONGEST), _EACH))


def _from_passages(item: Item) -> Example | None:
    content = item.content
    if not isinstance(content, Flashcard | Choice) or not item.evidence or "](data:" in str(item):
        return None
    quotes = [cited.quote for cited in item.evidence]
    reply = {
        "question": to_plain(content.question),
        "answer": to_plain(answer_text(content)),
        "wrong": [to_plain(o.text) for o in getattr(content, "options", ()) if not o.correct],
        "explanation": to_plain(item.explanation),
        "quotes": quotes,
    }
    given = f"Level: {item.bloom or 'understand'}\nKinds: {item.kind}\n[1] {' '.join(quotes)}"
    return (given, json.dumps([reply], ensure_ascii=False)) if len(str(reply)) < 1500 else None
