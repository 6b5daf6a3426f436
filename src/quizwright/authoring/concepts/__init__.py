"""Finding a course's concepts and their links, and writing the tutor's steps on them."""

from quizwright.authoring.concepts.extraction import extract_outline
from quizwright.authoring.concepts.names import Names
from quizwright.authoring.concepts.qmatrix import QMatrix
from quizwright.authoring.concepts.steps import (
    draft_steps,
    explaining_step,
    linking_step,
    only_quotes,
)

__all__ = [
    "Names",
    "QMatrix",
    "draft_steps",
    "explaining_step",
    "extract_outline",
    "linking_step",
    "only_quotes",
]
