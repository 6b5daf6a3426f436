import json
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quizwright.algebra.evaluation import evaluate
from quizwright.algebra.parsing import parse_equation
from quizwright.algebra.tree import MathsError
from quizwright.algebra.variants import pool
from quizwright.authoring import check_items, maths
from quizwright.authoring.maths.variety import rouge_l
from quizwright.domain.items import Item
from quizwright.domain.questions import Numeric
from tests.authoring.material import NO_MODEL, Scripted, material, written


def problems(writer=None, **request):
    asked = maths.Request(**{"count": 1, "seed": 1} | request)
    return list(maths.write_problems(asked, lambda: writer, free=bool(writer)))


def satisfies(item):
    [equation] = map(parse_equation, item.content.equations)
    left, right = (evaluate(side, {item.content.unknown: item.content.value}) for side in equation)
    return left == right


@settings(max_examples=25)
@given(st.integers(2, 12), st.integers(2, 40), st.integers(2, 20))
def test_a_story_and_its_variants_state_their_numbers_and_have_the_right_key(a, b, x):
    [item] = problems(equation=f"{a}x + {b} = {a * x + b}", topic="bakery", variants=3)
    assert (item.status, item.content.value, item.extra["story"]) == ("ready", x, "built")
    assert all(str(number) in item.content.question for number in (b, a * x + b))
    family = pool(item)
    assert len({one.content.question for one in family}) == len(family) == 3
    assert all(satisfies(one) and one.content.value > 0 for one in family)


def test_every_lesson_gives_a_ready_problem_without_a_model():
    assert len(maths.curriculum()) >= 60
    for lesson in maths.curriculum():
        [item] = problems(lesson=lesson.title)
        assert (item.status, lesson.title in item.tags) == ("ready", True), lesson.title


def test_no_two_problems_of_a_set_are_alike_and_the_checks_keep_them_all():
    items = problems(equation="3x + 4 = 25", topic="football", count=20)
    words = [item.content.question.lower().split() for item in items]
    assert max(rouge_l(a, b) for a, b in combinations(words, 2)) < 0.7
    assert [item.status for item in check_items(items, NO_MODEL)] == ["ready"] * 20


def test_the_difficulty_is_that_of_the_solution():
    easy, hard = (problems(equation=one)[0] for one in ("4 + 3", "x + y = 12; 4x + 9y = 73"))
    assert (easy.difficulty, hard.difficulty >= 4) == (1, True)
    assert {item.difficulty for item in problems(difficulty=2, count=4)} == {2}


def test_distractors_are_the_results_of_mistakes_and_say_which():
    [item] = problems(equation="3x + 6 = 27", kind="choice")
    wrong = {o.text.lstrip("$").split()[0]: o for o in item.content.options if not o.correct}
    assert "11" in wrong  # 6 was added where it should have been taken away.
    assert "7" not in wrong
    assert wrong["11"].feedback


@pytest.mark.parametrize(
    "equation", ["9^9^9", "x + 1 = x", "x > 3", "__import__('os')", "x^2 = -4", "1/0", "(" * 99]
)
def test_an_equation_that_cannot_be_told_is_refused_by_name(equation):
    with pytest.raises(MathsError, match="Cannot tell"):
        problems(equation=equation)


STORY = "Ana buys some pens at $3 each and a $4 pad. She pays $25. How many pens does she buy?"


@pytest.mark.parametrize(
    ("recovered", "story"),
    [("4 + 3*x = 25", "recovered"), ("4*x - 3 = 25", "built"), ("none", "built")],
)
def test_a_models_story_counts_only_if_a_blind_pass_finds_the_same_equation(recovered, story):
    def reply(text):
        if text.startswith("Draft"):
            return "I would rather not."
        return f"Equations: {recovered}\nUnit: pens" if text == STORY else f"Problem: {STORY}"

    [item] = problems(Scripted(reply), equation="3x + 4 = 25", topic="school")
    assert (item.extra["story"], item.content.answer) == (story, "7")


def test_a_context_gets_a_question_with_the_wanted_answer_but_not_a_trivial_one():
    context = "A train covers 240 km in 3 hours."
    [item] = problems(context=context, answer="80")
    assert (item.content.question.startswith(context), item.content.value) == (True, 80)
    for answer, reason in (("240", "trivial"), ("17", "No question")):
        with pytest.raises(MathsError, match=reason):
            problems(context=context, answer=answer)


def test_a_result_that_the_material_works_out_becomes_a_cited_item_once():
    notes = material("A plate moves 120 km in 4 million years. So the speed is 120 / 4 = 30 km.")
    [item] = written(notes, kinds=("numeric",))
    assert (item.status, item.content.value) == ("ready", 30)
    assert "30" not in item.content.question
    assert item.evidence[0].quote in notes[0].passage.text
    assert written(notes, existing=[item], kinds=("numeric",)) == []


def test_rewording_keeps_the_variants_and_a_changed_number_ends_them():
    [item] = problems(equation="3x + 5 = 26")

    def edited(text):
        return replace(item, content=replace(item.content, question=text))

    family = pool(edited(f"Listen. {item.content.question}"))
    assert len(family) == 10
    assert all(one.content.question.startswith("Listen.") for one in family)
    changed = edited(item.content.question.replace("26", "29"))
    assert pool(changed) == [changed]
    assert next(check_items([changed], NO_MODEL)).status == "flagged"


def test_the_checker_finds_the_one_wrong_key_of_a_public_set(shared):
    lines = (shared / "labels" / "word-problems.jsonl").read_text("utf-8").splitlines()
    rows = list(map(json.loads, lines))
    items = [
        Item(
            Numeric(
                f"{row['Body']} {row['Question']}",
                str(Fraction(row["Answer"])),
                equations=(f"x = {row['Equation']}",),
            )
        )
        for row in rows
    ]
    checked = zip(rows, check_items(items, NO_MODEL), strict=True)
    wrong = [row["ID"] for row, i in checked if "key" in {f.check for f in i.review.findings}]
    assert wrong == ["chal-680"]
