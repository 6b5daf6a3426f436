"""How often the marker credits a mix-up or refuses a paraphrase, and how it agrees with graders.

    python benchmarks/marking.py [--part tuning] [--odds FILE] [--graded short-answers.jsonl]

The cases are in marking_cases.toml. The graded answers are those of Mohler et al. 2011, split by
question: ten questions are for tuning, and the held-out sample is drawn from the other thirty.
`--odds` keeps the model's odds in a file, so that a change of rule or threshold needs no new run.
"""

import argparse
import json
import time
import tomllib
from collections import Counter
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from random import Random
from statistics import correlation, fmean, median, quantiles

from quizwright.llm import open_writer
from quizwright.settings import load_settings
from quizwright.study import meaning
from quizwright.study.settling import mark_by_rule
from quizwright.study.verdicts import Typed

SAMPLE = {"tuning": 80, "held_out": 250}
VERDICTS = ("right", "partly", "unsure", "wrong")

parser = argparse.ArgumentParser()
parser.add_argument("--part", choices=SAMPLE, default="held_out")
parser.add_argument("--odds", type=Path)
parser.add_argument("--graded", type=Path, default=Path("../shared/labels/short-answers.jsonl"))
parser.add_argument("--timed", type=int, metavar="N", help="only time N verdicts, each on its own")
parser.add_argument("--verbose", action="store_true", help="list the cases that were missed")
options = parser.parse_args()
kept = json.loads(options.odds.read_text()) if options.odds and options.odds.exists() else {}
known = kept.setdefault(meaning.task().fingerprint, {})
closing = ExitStack()


@cache
def writer():
    opened = closing.enter_context(open_writer(load_settings(), print))
    assert meaning.can_mark(opened), "this model fails the marker's trial"
    return opened


def marks(answers):
    wordings = sorted({meaning.wording(one) for one in answers if not mark_by_rule(one)})
    unread = [one for one in wordings if one not in known]
    for start in range(0, len(unread), 16):
        batch = unread[start : start + 16]
        known.update(zip(batch, meaning.weigh(writer(), batch), strict=True))
        if options.odds:
            options.odds.write_text(json.dumps(kept, indent=0))
    return [
        mark_by_rule(one) or meaning.mark_by_odds(one, known[meaning.wording(one)])
        for one in answers
    ]


def written_cases():
    cases = tomllib.loads(Path(__file__).with_name("marking_cases.toml").read_text("utf-8"))
    part = cases[options.part]
    sides = [side for one, other in part["pairs"] for side in ((one, other), (other, one))]
    return {
        "mix-ups": [Typed(f"What is {a[0]}?", a[1], b[2]) for a, b in sides],
        "paraphrases": [Typed(f"What is {a[0]}?", a[1], a[2]) for a, _ in sides],
        "synonyms and other languages": [Typed(*case) for case in part["right"]],
        "near terms, vague answers and orders": [Typed(*case) for case in part["wrong"]],
    }


def graded_rows():
    rows = [json.loads(line) for line in options.graded.read_text("utf-8").splitlines()]
    tuning = set(Random(0).sample(sorted({row["question"] for row in rows}), 10))
    rows = [row for row in rows if (row["question"] in tuning) == (options.part == "tuning")]
    return Random(0).sample(rows, SAMPLE[options.part])


def report_cases():
    groups = written_cases()
    marks([one for answers in groups.values() for one in answers])
    expected = "wrong", "right", "right", "wrong"
    for (name, answers), wanted in zip(groups.items(), expected, strict=True):
        found = marks(answers)
        counts = Counter(mark.verdict for mark in found)
        print(f"{len(answers)} {name}:", ", ".join(f"{counts[v]} {v}" for v in VERDICTS))
        for one, mark in zip(answers, found, strict=True):
            if options.verbose and mark.verdict != wanted:
                odds = known.get(meaning.wording(one))
                print(f"    {mark.verdict} ({odds}): {one.question} {one.response}")


def report_graders():
    rows = graded_rows()
    answers = [Typed(row["question"], row["reference"], row["response"]) for row in rows]
    found = marks(answers)
    first, second = ([row[grader] for row in rows] for grader in ("grader_a", "grader_b"))
    grades = [fmean(pair) for pair in zip(first, second, strict=True)]
    unaided = [mark_by_rule(one) or meaning.mark_by_odds(one, None) for one in answers]
    print(f"{len(rows)} graded answers. Pearson's r with the graders' mean:")
    for name, given in (("the marker", found), ("--model none", unaided)):
        print(f"  {correlation([mark.score for mark in given], grades):.3f}  {name}")
    print(f"  {correlation(first, second):.3f}  (one grader with the other)")
    for verdict in VERDICTS:
        if some := [g for g, mark in zip(grades, found, strict=True) if mark.verdict == verdict]:
            print(
                f"  {verdict}: {len(some)}, graded {fmean(some):.1f} of 5 on average; "
                f"{some.count(5)} had full marks, and {sum(g <= 2.5 for g in some)} half or less"
            )


def report_times(count):
    """Each answer is to another question, so the engine has read only the task before."""
    answers = written_cases()["paraphrases"]
    by_code, by_model = [], []
    for one in answers:
        started = time.perf_counter()
        mark_by_rule(one)
        by_code.append(time.perf_counter() - started)
    writer()
    for one in Random(0).sample(answers, count):
        started = time.perf_counter()
        meaning.weigh(writer(), [meaning.wording(one)])
        by_model.append(time.perf_counter() - started)
    for name, times in (("code", by_code), ("model", by_model)):
        slow = quantiles(times, n=20, method="inclusive")[-1]
        print(f"By {name}: median {1000 * median(times):.1f} ms, 95% within {1000 * slow:.1f} ms")


with closing:
    if options.timed:
        report_times(options.timed)
    else:
        report_cases()
        report_graders()
