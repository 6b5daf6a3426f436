"""Finding a course's concepts and their links, and writing the tutor's steps on them."""

from quizwright.authoring.concepts.adviser import Adviser, Opinions
from quizwright.authoring.concepts.extraction import extract_outline
from quizwright.authoring.concepts.guides import (
    GUIDED_KINDS,
    Guide,
    checked,
    words_of,
    write_guides,
)
from quizwright.authoring.concepts.names import Names, id_of
from quizwright.authoring.concepts.qmatrix import QMatrix
from quizwright.authoring.concepts.smaller import among_few, part_of_the_key
from quizwright.authoring.concepts.steps import (
    draft_steps,
    explaining_step,
    linking_step,
    naming_steps,
    only_quotes,
)

__all__ = [
    "GUIDED_KINDS",
    "Adviser",
    "Guide",
    "Names",
    "Opinions",
    "QMatrix",
    "among_few",
    "checked",
    "draft_steps",
    "explaining_step",
    "extract_outline",
    "id_of",
    "linking_step",
    "naming_steps",
    "only_quotes",
    "part_of_the_key",
    "words_of",
    "write_guides",
]
