"""How often `check` passes a sound item, and the same item with a wrong key.

    uv run python -m benchmarks.checking [COUNT]

The items are model-written ones from training/examples.jsonl that the adapter was not trained on.
Half are flashcards and half choices. The wrong key is one of the item's own wrong options.
"""

import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.fitting import rows_of
from quizwright.authoring.checks.review import Reviewer
from quizwright.domain.items import Evidence, Item
from quizwright.domain.questions import Choice, Content, Flashcard, Option
from quizwright.llm import open_models
from quizwright.markup import escape
from quizwright.settings import load_settings

EXAMPLES = Path(__file__).parents[1] / "training" / "examples.jsonl"


def pair(row: dict, as_choice: bool, chance: random.Random) -> list[Item]:
    """A sound item, and it with the key swapped."""
    written = chance.choice(row["items"])
    texts = [escape(text) for text in (written["answer"], *written["wrong"])]
    question, shown = escape(written["question"]), chance.sample(texts, len(texts))

    def keyed(key: str) -> Content:
        options = tuple(Option(text, text == key) for text in shown)
        return Choice(question, options) if as_choice else Flashcard(question, key)

    evidence = (Evidence("example", None, row["text"], row["heading"]),)
    return [Item(keyed(key), evidence=evidence) for key in (texts[0], chance.choice(texts[1:]))]


def main(count: int) -> None:
    chance = random.Random(0)
    unseen = [row for row in rows_of(EXAMPLES) if "round" not in row and row.get("ideas")]
    items = [i for n, r in enumerate(chance.sample(unseen, count)) for i in pair(r, n % 2, chance)]
    with tempfile.TemporaryDirectory() as home, open_models(load_settings(home=home)) as models:
        found = Reviewer(models, ()).examine(items)
    for label, group in (("sound", found[::2]), ("swapped", found[1::2])):
        reasons = Counter(f.check for one in group for f in one.item.review.findings[:1])
        print(f"{label}: {sum(one.ready for one in group)} of {count} pass; {dict(reasons)}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 60)
