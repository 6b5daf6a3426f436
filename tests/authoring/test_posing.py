import pytest

from quizwright.algebra.tree import MathsError
from quizwright.authoring.maths.posing import read_equations


@pytest.mark.parametrize("text", ["3x + 4 =", "3n + 4 == ", "ax + b", "x + y = 9; x - y =", "2x＝"])
def test_an_equation_that_lacks_its_right_side_is_refused(text):
    with pytest.raises(MathsError, match="= sign"):
        read_equations(text)


@pytest.mark.parametrize("text", ["12 + 5 =", "15% of 80", "a + b =", "3x + 4 = ?"])
def test_a_sum_asks_for_its_result_and_a_blank_for_a_number(text):
    assert read_equations(text).unknowns == ("x",)
