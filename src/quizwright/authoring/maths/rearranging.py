"""Rearranging equations as a person would, so that the steps can be shown."""

from quizwright.algebra.tree import (
    Call,
    Equation,
    MathsError,
    Name,
    Operation,
    Tree,
    names,
    number,
    walk,
)

ZERO, ONE = number(0), number(1)
Terms = dict[tuple[str, ...], Tree]
"""A polynomial: for each product of unknowns, its coefficient. The constant's key is empty."""


def undone(side: Tree, other: Tree, name: str) -> tuple[Tree, Tree] | None:
    """`side = other`, with the outermost operation around `name` moved across."""
    if isinstance(side, Call) and side.function == "neg":
        return side.arguments[0], negated(other)
    if not isinstance(side, Operation):
        return None
    if name in names(side.left):
        if side.sign == "^":
            if side.right == number(2):
                return side.left, Call("sqrt", (other,))
            return side.left, Operation("^", other, Operation("/", ONE, side.right))
        inverse = {"+": "-", "-": "+", "*": "/", "/": "*"}[side.sign]
        return side.left, Operation(inverse, other, side.right)
    if side.sign in "+*":
        return side.right, Operation("-" if side.sign == "+" else "/", other, side.left)
    return None if side.sign == "^" else (side.right, Operation(side.sign, side.left, other))


def isolated(equation: Equation, name: str) -> Tree | None:
    """What `name` equals, if it stands in the equation once."""
    if sum(part == Name(name) for part in walk(*equation)) != 1:
        return None
    side, other = equation if name in names(equation.left) else equation[::-1]
    while side != Name(name):
        if (moved := undone(side, other, name)) is None:
            return None
        side, other = moved
    return other


def terms(tree: Tree, unknowns: set[str]) -> Terms:
    if not unknowns.intersection(names(tree)):
        return {(): tree}
    if isinstance(tree, Name):
        return {(tree.name,): ONE}
    if isinstance(tree, Call) and tree.function == "neg":
        return {key: negated(one) for key, one in terms(tree.arguments[0], unknowns).items()}
    if isinstance(tree, Operation):
        left, right = terms(tree.left, unknowns), terms(tree.right, unknowns)
        if tree.sign in "+-":
            return combined(left, tree.sign, right)
        if tree.sign == "*" or (tree.sign == "^" and tree.right == number(2)):
            return _product(left, right if tree.sign == "*" else left)
        if tree.sign == "/" and list(right) == [()]:
            return {key: Operation("/", one, tree.right) for key, one in left.items()}
    raise MathsError("Its solution cannot be set out in steps.")


def is_linear(equation: Equation, unknowns: set[str]) -> bool:
    try:
        return max(map(len, terms(Operation("-", *equation), unknowns))) == 1
    except MathsError:
        return False


def combined(left: Terms, sign: str, right: Terms) -> Terms:
    keys = dict.fromkeys([*left, *right])
    return {key: joined(left.get(key, ZERO), sign, right.get(key, ZERO)) for key in keys}


def joined(left: Tree, sign: str, right: Tree) -> Tree:
    """`left <sign> right`, without the zeros and ones that nobody would write."""
    if sign == "*" and ZERO in (left, right):
        return ZERO
    if right == (ZERO if sign in "+-" else ONE):
        return left
    if sign != "/" and left == (ZERO if sign in "+-" else ONE):
        return negated(right) if sign == "-" else right
    if _is_negated(right):
        if sign in "+-":
            return joined(left, "+" if sign == "-" else "-", negated(right))
        return negated(joined(left, sign, negated(right)))
    if _is_negated(left):
        if sign == "+":
            return joined(right, "-", negated(left))
        return negated(joined(negated(left), "+" if sign == "-" else sign, right))
    return Operation(sign, left, right)


def negated(tree: Tree) -> Tree:
    if isinstance(tree, Call) and tree.function == "neg":
        return tree.arguments[0]
    if isinstance(tree, Operation) and tree.sign == "-":
        return Operation("-", tree.right, tree.left)
    return tree if tree == ZERO else Call("neg", (tree,))


def _is_negated(tree: Tree) -> bool:
    return isinstance(tree, Call) and tree.function == "neg"


def _product(left: Terms, right: Terms) -> Terms:
    found: Terms = {}
    for first, a in left.items():
        for second, b in right.items():
            found = combined(found, "+", {tuple(sorted(first + second)): joined(a, "*", b)})
    return found
