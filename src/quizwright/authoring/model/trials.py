"""A draft, made into an item that cites its source, and checked."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from quizwright.authoring.bench import Bench
from quizwright.authoring.checks.review import Examined
from quizwright.authoring.model.drafts import LEVELS, Draft
from quizwright.authoring.model.quoting import evidence_for
from quizwright.domain.questions import Content


class Trial(NamedTuple):
    draft: Draft
    examined: Examined


def tried(shaped: Sequence[tuple[Draft, Content | None]], bench: Bench) -> list[Trial]:
    """Less any draft that has no content, or whose answer is not in its window."""
    cited = []
    for draft, content in shaped:
        if content and (evidence := evidence_for(draft)):
            item = bench.draft(content, LEVELS[draft.angle], draft.window.excerpt)
            cited.append((draft, replace(item, evidence=evidence)))
    trials: list[Trial] = []
    for language, group in groupby(cited, lambda pair: pair[0].window.excerpt.passage.language):
        drafts, items = zip(*group, strict=True)
        examined = bench.reviewer.examine(items, language, [draft.ease for draft in drafts])
        trials += map(Trial, drafts, examined)
    return trials
