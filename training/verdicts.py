"""Drafts out to a judge as one sheet, and the judge's verdicts back onto them."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from training.lessons import Row

_KEPT = ("sound", "usable", "fair", "better_question", "better_wrong")


def sheet(rows: Sequence[Row], first: int = 0) -> str:
    parts = [Path(__file__).with_name("judging.md").read_text(encoding="utf-8")]
    for number, row in enumerate(rows, first):
        parts.append(f"## ({row['subject']}) {row['heading']}\n{row['text']}")
        for name, draft in zip("ab", row["drafts"], strict=False):
            options = (
                f"  {n}. {text}" for n, text in enumerate([draft["answer"], *draft["wrong"]])
            )
            parts.append("\n".join((f"{number}{name}: {draft['question']}", *options)))
    return "\n\n".join(parts)


def with_verdicts(rows: Sequence[Row], verdicts: Sequence[Row]) -> Iterator[Row]:
    by_id = {verdict["id"]: verdict for verdict in verdicts}
    for number, row in enumerate(rows):
        named = zip("ab", row["drafts"], strict=False)
        yield row | {"drafts": [_judged(draft, by_id[f"{number}{name}"]) for name, draft in named]}


def _judged(draft: Row, verdict: Row) -> Row:
    options = [draft["answer"], *draft["wrong"]]
    right = [options[number] for number in verdict["right"]]
    return draft | {"right": right} | {name: verdict[name] for name in _KEPT if name in verdict}
