"""A model as author and as reader: by its odds if it was tuned for that, and else by prompts."""

from quizwright.authoring.checks.blind import Reader
from quizwright.authoring.model.drafts import Author
from quizwright.authoring.model.prompted_author import PromptedAuthor
from quizwright.authoring.model.prompted_reader import PromptedReader
from quizwright.authoring.model.tuned_author import TunedAuthor
from quizwright.authoring.model.tuned_reader import TunedReader
from quizwright.llm import Models


def author_for(models: Models) -> Author | None:
    if not (writer := models.writer):
        return None
    return TunedAuthor(writer) if writer.tuned else PromptedAuthor(writer)


def reader_for(models: Models) -> Reader | None:
    if not (writer := models.writer):
        return None
    return TunedReader(writer) if writer.tuned else PromptedReader(writer)
