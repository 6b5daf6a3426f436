"""From a request to checked items."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from quizwright.algebra.tree import MathsError
from quizwright.authoring.maths.lessons import Lesson, curriculum
from quizwright.authoring.maths.posing import posed, read_equations
from quizwright.authoring.maths.request import Request
from quizwright.authoring.maths.run import Run
from quizwright.domain.items import Item
from quizwright.llm import Writer


def write_problems(
    request: Request,
    writer: Callable[[], Writer | None] = lambda: None,
    *,
    free: bool = False,
    lessons: Sequence[Lesson] = (),
    existing: Sequence[Item] = (),
    pause: Callable[[], None] = lambda: None,
) -> Iterator[Item]:
    """Up to `count` items, none like another or like an `existing` one.

    `writer` is called only if a model is needed. With `free`, it may write with no draft to go by.
    `pause` is called wherever stopping would waste none of the model's work.
    Raises MathsError if the request can give no problem at all.
    """
    vet(request)
    with _naming_the_equation(request):
        yield from Run(request, writer, free, [*lessons, *curriculum()], existing, pause).items()


def vet(request: Request) -> None:
    """Refuse at once an equation that cannot be read or solved."""
    with _naming_the_equation(request):
        if request.equation.strip() and not (asked := read_equations(request.equation)).slots:
            posed(asked.equations)


@contextmanager
def _naming_the_equation(request: Request) -> Iterator[None]:
    try:
        yield
    except MathsError as error:
        if not request.equation.strip():
            raise
        shown = " ".join(request.equation.split())
        raise MathsError(f"Cannot tell “{shown[:80]}” as a story. {error}") from None
