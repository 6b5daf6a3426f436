import pytest

from quizwright.domain.questions import Flashcard, Numeric
from quizwright.study.marking import mark


@pytest.mark.parametrize(
    ("key", "unit", "typed", "credit"),
    [
        *(("1/2", "", typed, 1) for typed in ("1/2", "0.5", "0,5", "50%", "50 %", "2/4", ".50")),
        ("50", "%", "50%", 1),
        ("0.5", "kg", "50%", 0),
        ("50", "", "50%", 0),
        ("7", "", "(25 - 4)/3", 0),
        ("7", "", "sqrt(9^9^9)", 0),
    ],
)
def test_a_number_is_right_in_any_form_that_fits(key, unit, typed, credit):
    assert mark(Numeric("How much?", key, unit=unit), (typed,)) == credit


def test_an_exact_form_is_right_within_the_tolerance():
    area = Numeric("What is the area?", "78.54", "0.05", "cm²")
    assert [mark(area, (typed,)) for typed in ("25π", "25 pi cm²", "24π")] == [1, 1, 0]


@pytest.mark.parametrize(
    ("question", "key", "typed", "credit"),
    [
        ("Differentiate $x^2 + 2x$.", "$2x + 2$", "2(x+1)", 1),
        ("Differentiate $x^2 + 2x$.", "$2x + 2$", "2x + 1", 0),
        ("Simplify.", r"$\frac{a}{2}$", "0.5a", 1),
        ("Factorise $x^2 - 1$.", "$(x-1)(x+1)$", "(x+1)(x-1)", 1),
        ("Factorise $x^2 - 1$.", "$(x-1)(x+1)$", "x² - 1", 0),
        ("Which animal?", "cat", "act", None),
        ("Which gas?", "CO2", "2CO", None),
        ("Which years?", "1990-1995", "-5", 0),
    ],
)
def test_equal_expressions_are_right_but_words_are_not_algebra(question, key, typed, credit):
    assert mark(Flashcard(question, key), (typed,)) == credit
