"""Numeric items, from the results that the material works out."""

from collections.abc import Iterator, Sequence

from quizwright.authoring.bench import Bench
from quizwright.authoring.maths import passage_problems
from quizwright.domain.items import Item
from quizwright.domain.material import Excerpt


def numeric_items(material: Sequence[Excerpt], bench: Bench) -> Iterator[Item]:
    used = bench.quoted(kind="numeric")
    for item in passage_problems(material):
        if item.evidence[0].quote not in used:
            yield bench.admit(item)
