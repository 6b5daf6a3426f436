"""The value of a tree: exact, or to 14 figures where it is irrational."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from types import MappingProxyType

from quizwright.algebra.tree import Call, MathsError, Name, Number, Operation, Tree, Values

MAX_BITS = 2000
"""About 600 digits. It bounds the cost of each operation, and is tested before a power is taken."""
TOO_LARGE = "A number in it is too large to work with."
_LONGEST_EXACT = 400
_NOTHING: Values = MappingProxyType({})
_SIMPLE = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


def _real(function: Callable[[float], float]) -> Callable[[Fraction], Fraction]:
    # Rounding makes the sine of 30° one half, and that of 180° zero.
    return lambda value: Fraction(f"{round(function(float(value)), 14):.14g}")


def _counting(function: Callable[..., int], most: int) -> Callable[..., Fraction]:
    def counted(*values: Fraction) -> Fraction:
        if any(value.denominator > 1 or value < 0 for value in values):
            raise ValueError
        if max(values) > most:
            raise OverflowError
        return Fraction(function(*map(int, values)))

    return counted


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    size = abs(exponent) * _bits(base)
    # Thirty years of monthly interest is an ordinary amount, though too long to keep exact.
    is_growth = size > _LONGEST_EXACT and abs(base - 1) < Fraction(1, 4) and abs(exponent) < 20_000
    if size > 2 * MAX_BITS and not is_growth:
        raise OverflowError
    if exponent.denominator == 1 and not is_growth:
        return base**exponent.numerator
    if not (value := math.pow(base, exponent)) and base:
        raise OverflowError
    return Fraction(f"{value:.14g}")


FUNCTIONS: dict[str, tuple[int, Callable[..., Fraction]]] = {
    "pi": (0, lambda: Fraction(str(math.pi))),
    "neg": (1, operator.neg),
    "deg": (1, lambda value: value * Fraction(str(math.pi)) / 180),
    "abs": (1, abs),
    "sqrt": (1, lambda value: _power(value, Fraction(1, 2))),
    "sin": (1, _real(math.sin)),
    "cos": (1, _real(math.cos)),
    "tan": (1, _real(math.tan)),
    "exp": (1, _real(math.exp)),
    "ln": (1, _real(math.log)),
    "log": (1, _real(math.log10)),
    "floor": (1, lambda value: Fraction(math.floor(value))),
    "ceiling": (1, lambda value: Fraction(math.ceil(value))),
    "factorial": (1, _counting(math.factorial, 200)),
    "binomial": (2, _counting(math.comb, 1000)),
    "gcd": (2, _counting(math.gcd, 10**30)),
    "lcm": (2, _counting(math.lcm, 10**30)),
}
"""Each with its number of arguments. Nothing else can be called."""


def evaluate(tree: Tree, values: Values = _NOTHING) -> Fraction:
    try:
        return _value(tree, values)
    except ZeroDivisionError:
        raise MathsError("It divides by zero.") from None
    except OverflowError:
        raise MathsError(TOO_LARGE) from None
    except ValueError:
        raise MathsError("Part of it has no real value.") from None


def close(one: Fraction, other: Fraction) -> bool:
    """Equal, but for the rounding of an irrational part."""
    if one == other or max(one.denominator, other.denominator) < 10**6:
        return one == other
    return abs(one - other) * 10**11 <= max(abs(one), abs(other))


def _value(tree: Tree, values: Values) -> Fraction:
    match tree:
        case Number():
            return tree.value
        case Name():
            if tree.name not in values:
                raise MathsError(f"{tree.name} has no value.")
            return values[tree.name]
        case Operation():
            left, right = _value(tree.left, values), _value(tree.right, values)
            found: Fraction = _SIMPLE.get(tree.sign, _power)(left, right)
        case Call():
            found = FUNCTIONS[tree.function][1](*(_value(one, values) for one in tree.arguments))
    if _bits(found) > MAX_BITS:
        raise OverflowError
    return found


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())
