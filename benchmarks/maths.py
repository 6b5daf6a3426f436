"""Word problems from equations, with the default model and with none. See docs/maths.md.

    uv run python -m benchmarks.maths cover              # no model
    uv run python -m benchmarks.maths write DIR [COUNT]  # then have DIR/sheet.md judged
    uv run python -m benchmarks.maths score DIR

The arithmetic is SVAMP's (Patel et al. 2021, MIT licence). The rest is in maths_equations.toml.
"""

import ast
import operator
import re
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import combinations, cycle
from pathlib import Path
from random import Random
from statistics import mean
from typing import NamedTuple

from benchmarks.fitting import rows_of
from benchmarks.judging import SHARED, distinct, keep, kept, verdicts_on, write_sheet
from quizwright.algebra.tree import MathsError
from quizwright.authoring import maths
from quizwright.domain.items import Item
from quizwright.llm import Writer, open_writer
from quizwright.markup import to_plain
from quizwright.settings import load_settings

TOPICS = (
    "fruit market, pets, cycling, birthday party, coffee, soccer, painting, beach, dinosaurs, "
    "sailing, chess, ancient Egypt, skateboarding, rainforest, pizza, trains, ballet, pirates, "
    "video games, horses, carpentry, weather, surfing, museum"
).split(", ")
FOREIGN = ("es", "de", "fr", "it", "pt")
_SIGNS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul}
_SIGNS |= {ast.Div: operator.truediv, ast.Pow: operator.pow}


class Case(NamedTuple):
    equation: str
    topic: str
    language: str = "en"


def value(node: ast.AST, known: dict[str, Fraction]) -> Fraction:
    """With Python's parser and fractions, so that it shares nothing with the product."""
    if isinstance(node, ast.BinOp):
        return _SIGNS[type(node.op)](value(node.left, known), value(node.right, known))
    if isinstance(node, ast.UnaryOp):
        return -value(node.operand, known)
    return known[node.id] if isinstance(node, ast.Name) else Fraction(str(ast.literal_eval(node)))


def has_right_key(equation: str, item: Item) -> bool:
    """The sides meet within the key's tolerance. In a system, the other unknown is under 100."""
    key = item.content
    pairs = [
        [ast.parse(side.strip(), mode="eval").body for side in one.split("=")]
        for one in equation.split(";")
    ]

    def gaps(at: Fraction, other: int) -> list[Fraction]:
        known = {"x": Fraction(other), "y": Fraction(other), key.unknown: at}
        return [value(left, known) - value(right, known) for left, right in pairs]

    if len(pairs) > 1:
        return any(not any(gaps(key.value, other)) for other in range(100))
    return gaps(key.value - key.margin, 0)[0] * gaps(key.value + key.margin, 0)[0] <= 0


def cases() -> dict[str, list[Case]]:
    """Of SVAMP, the 300 rows that are left after the 200 which the stories were developed on."""
    rows = rows_of(SHARED / "labels" / "word-problems.jsonl")
    developed = Random(1).sample(rows, 200)
    sums = [re.sub(r"\.0\b", "", f"x = {row['Equation']}") for row in rows if row not in developed]
    chapters = tomllib.loads(Path(__file__).with_name("maths_equations.toml").read_text("utf-8"))
    found = {"SVAMP": sums, "textbook": [one for listed in chapters.values() for one in listed]}
    random = Random(2)
    return {name: [Case(e, random.choice(TOPICS)) for e in found[name]] for name in found}


def stories(case: Case, writer: Writer | None = None, count: int = 1) -> list[Item]:
    seed = Random(repr(case)).randrange(10**6)
    request = maths.Request(
        case.equation, case.topic, count=count, seed=seed, language=case.language
    )
    try:
        return [
            one for one in maths.write_problems(request, lambda: writer) if one.status == "ready"
        ]
    except MathsError as error:
        print(f"no story: {error}")
        return []


def rouge_l(one: str, other: str) -> float:
    a, b = (re.findall(r"[a-z0-9]+", text.lower()) for text in (one, other))
    row = [0] * (len(b) + 1)
    for word in a:
        above, row = row, [0]
        for at, theirs in enumerate(b):
            row.append(above[at] + 1 if word == theirs else max(above[at + 1], row[at]))
    return 2 * row[-1] / (len(a) + len(b))


def cover() -> None:
    for name, asked in cases().items():
        keys = [has_right_key(case.equation, item) for case in asked for item in stories(case)]
        print(f"{name}: {len(keys)} of {len(asked)} told; {keys.count(False)} wrong keys")
    sets = [
        [to_plain(item.content.question) for item in stories(case, count=20)]
        for case in Random(3).sample([one for asked in cases().values() for one in asked], 6)
    ]
    closest = max(rouge_l(*pair) for one in sets for pair in combinations(one, 2))
    print(f"sets of 20: sizes {list(map(len, sets))}; closest pair {closest:.2f}")


def row(case: Case, items: list[Item]) -> dict:
    if not items:
        return {"entry": "", "story": "refused"}
    [item] = items
    key, question = item.content, " ".join(to_plain(item.content.question).split())
    about = f"Equation: {case.equation}\nTopic: {case.topic}\nLanguage: {case.language}"
    entry = f"{about}\nStory: {question}\nKey: {key.answer} {key.unit}"
    right = has_right_key(case.equation, item)
    return {"entry": entry, "story": item.extra["story"], "question": question, "right": right}


def write(folder: str, count: str = "60") -> None:
    """`count` equations in English, a third of them SVAMP's, and a quarter as many in others."""
    size, asked = int(count), cases()
    sums, book = (Random(4).sample(listed, len(listed)) for listed in asked.values())
    # A larger count begins with the same cases, so the model's cached replies serve again.
    english = [one for trio in zip(book[::2], book[1::2], sums, strict=False) for one in trio][
        :size
    ]
    chosen = zip(book[::-1][: size // 4], cycle(FOREIGN))
    foreign = [case._replace(language=language) for case, language in chosen]
    found = {"no model": [row(case, stories(case)) for case in english]}
    with open_writer(load_settings(), print) as writer, ThreadPoolExecutor(16) as pool:
        rows = list(pool.map(lambda case: row(case, stories(case, writer)), english + foreign))
    found |= {"default model": rows[: len(english)], "other languages": rows[len(english) :]}
    keep(Path(folder), "stories", found)
    entries = (one["entry"] for rows in found.values() for one in rows)
    write_sheet(Path(folder), "maths", filter(None, entries))


def score(folder: str) -> None:
    found = kept(Path(folder), "stories")
    found["the model's own"] = [r for r in found["default model"] if r["story"] == "recovered"]
    for name, rows in found.items():
        if not (told := [one for one in rows if one["entry"]]):
            continue
        verdicts = verdicts_on(Path(folder), (one["entry"] for one in told))
        wrong = sum(not (v["matches"] and r["right"]) for v, r in zip(verdicts, told, strict=True))
        good = mean(v["matches"] and v["natural"] for v in verdicts)
        variety = (f"Distinct-{n} {distinct((r['question'] for r in told), n):.2f}" for n in (1, 2))
        shares = (
            f"{len(told)} of {len(rows)} told; {wrong} wrong keys; natural and right {good:.0%}"
        )
        print(name, shares, *variety, sep="; ")


if __name__ == "__main__":
    {"cover": cover, "write": write, "score": score}[sys.argv[1]](*sys.argv[2:])
