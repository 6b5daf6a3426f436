"""The models, loaded for the first job that needs them and kept for the next.

It is the web tool's only way to a writer, so every call meets the budgets and the privacy switch.
"""

from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from threading import Lock
from typing import TYPE_CHECKING
from uuid import UUID

from quizwright.services.control.model_choice import Choice, choose
from quizwright.services.members import learner_ids
from quizwright.services.work.turn import Turn
from quizwright.settings import Settings
from quizwright.store.course_language import settings_for_course
from quizwright.store.scope import CourseStore
from quizwright.store.tables.jobs import JobRow

if TYPE_CHECKING:
    from quizwright.llm import Embedder, Models

Say = Callable[[str], None]


class LoadedModels:
    """Safe to share between threads. It holds one local model at a time, to spare memory."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._opening = Lock()
        self._open: dict[Choice, tuple[Models, ExitStack]] = {}
        self.closed = False

    def get(self, turn: Turn) -> "Models":
        from quizwright.services.control.accounts import Account

        job = turn.job
        with turn.read() as store:
            student_id = _student_behind(store, job)
            choice = choose(
                store.session, self._settings, job.course_id, student=student_id is not None
            )
        models = replace(self._opened(choice, turn.say), embedder=self.embedder(turn))
        if not models.writer:
            return models
        account = Account(turn.site, choice, job.course_id, student_id, job.id)
        writer = replace(models.writer, cache=account, reserve=account.reserve, failures=Counter())
        return replace(models, writer=writer)

    def embedder(self, turn: Turn) -> "Embedder":
        """The course's embedder. The job's message tells of a download while it lasts."""
        from quizwright.llm import open_embedder

        with turn.read() as store:
            settings = settings_for_course(store, self._settings)
        said: list[str] = []

        def say(message: str) -> None:
            said.append(message)
            turn.say(message)

        embedder = open_embedder(settings, say)
        if said:
            turn.say("")
        return embedder

    def close(self) -> None:
        self.closed = True
        while self._open:
            self._open.popitem()[1][1].close()

    def _opened(self, choice: Choice, say: Say) -> "Models":
        from quizwright.llm import open_models

        if found := self._open.get(choice):
            return found[0]
        say("Loading the model.")
        with self._opening:
            if choice not in self._open:
                for other in [one for one in self._open if _is_local(one) and _is_local(choice)]:
                    self._open.pop(other)[1].close()  # A job that is using it waits, and goes on.
                stack = ExitStack()
                # Courses share a writer, but `get` gives each the embedder for its language.
                settings = replace(choice.settings, embeddings="words")
                opening = open_models(settings, say, server=choice.server())
                self._open[choice] = stack.enter_context(opening), stack
            models = self._open[choice][0]
        say("")
        return models


def _student_behind(store: CourseStore, job: JobRow) -> UUID | None:
    """A job is a student's if it is private, or if a learner asked for it."""
    if job.owner_id or not job.user_id:
        return job.owner_id
    return store.session.scalar(learner_ids(store).filter_by(user_id=job.user_id))


def _is_local(choice: Choice) -> bool:
    return not choice.hosted and choice.settings.model != "none"
