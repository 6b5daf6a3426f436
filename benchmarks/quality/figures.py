"""The figures, from the items and the judge's verdicts."""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from statistics import mean

import numpy as np

from benchmarks.fitting import auc
from benchmarks.quality.sheet import Record
from quizwright.bankfile import item_from_json
from quizwright.domain.items import Item
from quizwright.domain.questions import Choice, TrueFalse, answer_text
from quizwright.markup import to_plain

CRITERIA = ("grammatical", "standalone", "relevant", "correct")


def usable(records: Sequence[Record], verdicts: Mapping[str, Record]) -> float:
    return mean(verdicts[one["id"]]["usable"] == "yes" for one in records)


def line(label: str, records: Sequence[Record], verdicts: Mapping[str, Record]) -> str:
    if not (count := len(records)):
        return f"{label:34} none"
    share = usable(records, verdicts)
    margin = 1.96 * math.sqrt(share * (1 - share) / count)
    found = [verdicts[one["id"]] for one in records]
    edited = mean(verdict["usable"] != "no" for verdict in found)
    criteria = "  ".join(f"{name} {mean(v[name] for v in found):.0%}" for name in CRITERIA)
    usability = f"usable {share:.0%} ±{margin:.0%}  with edits {edited:.0%}"
    return f"{label:34} n={count:<4} {usability}  {criteria}"


def groups(ready: list[Record], other: list[Record]) -> Iterator[tuple[str, list[Record]]]:
    for label, records in (("ready", ready), ("the other release's", other)):
        yield label, records
        for field in ("kind", "bloom"):
            for value in sorted({one["item"][field] for one in records}):
                yield f"  {value}", [one for one in records if one["item"][field] == value]
        for name in dict.fromkeys(one["file"] for one in records):
            yield f"  {name[:32]}", [one for one in records if one["file"] == name]


def overall(
    ready: Sequence[Record], drafts: Sequence[Record], verdicts: Mapping[str, Record]
) -> Iterator[str]:
    """Whether an item goes beyond recall is the judge's view, and not the writer's label."""
    found = [verdicts[one["id"]] for one in ready]
    beyond = mean(one["usable"] == "yes" and one["beyond_recall"] for one in found)
    yield f"beyond recall, and usable: {beyond:.0%}"
    scores = np.array([one["item"]["review"]["score"] for one in drafts])
    good = np.array([verdicts[one["id"]]["usable"] == "yes" for one in drafts])
    yield f"{len(drafts)} drafts read, {good.mean():.0%} usable; AUC {auc(scores, good):.2f}"
    yield from guessing([item_from_json(one["item"]) for one in ready])


def guessing(items: Sequence[Item]) -> list[str]:
    """What each blind strategy scores, beside chance."""
    choices = [item.content for item in items if isinstance(item.content, Choice)]
    truths = [item.content.answer for item in items if isinstance(item.content, TrueFalse)]

    def longest(choice: Choice) -> float:
        most = max(len(to_plain(option.text)) for option in choice.options)
        return mean(o.correct for o in choice.options if len(to_plain(o.text)) == most)

    def at(position: int) -> Callable[[Choice], float]:
        return lambda choice: choice.options[position].correct

    lines = [f"always true: {mean(truths):.0%} of {len(truths)}, chance 50%"] if truths else []
    ways = [("longest", longest, 0), *((f"option {'ABCD'[n]}", at(n), n) for n in range(4))]
    for name, score, position in ways:
        if able := [choice for choice in choices if len(choice.options) > position]:
            chance = mean(1 / len(choice.options) for choice in able)
            lines.append(
                f"{name}: {mean(map(score, able)):.0%} of {len(able)}, chance {chance:.0%}"
            )
    return lines


def terms_named(records: Sequence[Record], terms: Sequence[str]) -> str:
    """Those in a question or its key, in any case, singular or plural. Distractors do not count."""
    items = [item_from_json(one["item"]) for one in records]
    text = " ".join(to_plain(f"{i.content.question} {answer_text(i.content)}") for i in items)

    def forms(term: str) -> str:
        singular = re.escape(term.removesuffix("s").removesuffix("y"))
        return rf"(?<![\w-]){singular}(?:y|ies|e?s)?(?!\w)"

    missed = [term for term in terms if not re.search(forms(term), text, re.IGNORECASE)]
    named = len(terms) - len(missed)
    return f"{named} of {len(terms)} terms in {len(items)} items. Missed: {'; '.join(missed)}"
