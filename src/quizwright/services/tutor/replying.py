"""A student's move in a dialogue: an answer, "I don't know", a skip or a dispute."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args
from uuid import UUID

from quizwright.domain.access import Actor
from quizwright.domain.refusals import InvalidRequest
from quizwright.services.site import Site
from quizwright.services.study.answers import Answer, mark_response
from quizwright.services.study.flags import flag_item
from quizwright.services.study.today import order_for
from quizwright.services.tutor.dialogues import Standing, own_dialogue
from quizwright.settings import Settings
from quizwright.store.course_language import settings_for_course
from quizwright.store.tables.base import utc_now
from quizwright.store.tables.items import ItemRow
from quizwright.store.tables.tutor import StepRow
from quizwright.study.papers import read_response
from quizwright.tutor.help import ANSWER
from quizwright.tutor.verdicts import CREDITS, Verdict, judge

Action = Literal["answer", "unknown", "skip", "dispute"]
ACTIONS: tuple[Action, ...] = get_args(Action)

_DOES_NOT_KNOW = re.compile(
    r"((i )?(really )?(do not|don.?t|dunno)( know)?|(i have )?no (idea|clue)|(i.?m )?not sure|idk|"
    r"hint|help|\?)\W*",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Move:
    """It names the step and the number of tries that the student saw, so a repeat does nothing."""

    action: Action
    step: int
    tries: int
    response: Sequence[str] = ()


def reply(site: Site, actor: Actor, dialogue_id: UUID, move: Move) -> None:
    with site.read(actor, "enter") as store:
        step = _addressed(own_dialogue(store, actor, dialogue_id)[1], move)
        settings = settings_for_course(store, site.settings)
    if step is None:
        return
    tried = _marked(settings, step, move) if move.action in ("answer", "unknown") else None
    with site.write(actor, "enter") as store:
        if (
            step := _addressed(own_dialogue(store, actor, dialogue_id, lock=True)[1], move)
        ) is None:
            return
        row = step.row
        if tried:
            _record(row, *tried)
        elif move.action == "skip":
            row.outcome = "skipped"
        else:
            row.outcome, row.credit = "disputed", None
        item = store.session.get(ItemRow, row.item_key) if row.item_key else None
    if move.action == "dispute" and item and row.revision:
        flag_item(site, actor, Answer(row.id, item.id, row.revision), "marking", "")


def can_dispute(row: StepRow) -> bool:
    refused = any(one["verdict"] in ("wrong", "partly", "unsure") for one in row.tries)
    return refused and row.outcome in ("", "told", "skipped")


def _addressed(steps: Sequence[Standing], move: Move) -> Standing | None:
    if move.action == "dispute":
        return next((s for s in steps if s.row.position == move.step and can_dispute(s.row)), None)
    current = next((step for step in steps if not step.row.outcome), None)
    seen = current and (current.row.position, len(current.row.tries))
    return current if seen == (move.step, move.tries) else None


def _marked(settings: Settings, step: Standing, move: Move) -> tuple[Sequence[str], Verdict]:
    content = step.item.content
    response = read_response(content, order_for(step.row.id, content), move.response)
    if move.action == "unknown":
        return (), "unknown"
    if not any(response):
        raise InvalidRequest("Give an answer, or choose “I don’t know”.")
    mark = mark_response(settings, step.item, response)
    if mark.verdict != "right" and _DOES_NOT_KNOW.fullmatch(" ".join(response)):
        return (), "unknown"
    return response, judge(step.item, response, mark.verdict, mark.score, mark.reason)


def _record(row: StepRow, response: Sequence[str], verdict: Verdict) -> None:
    if not row.tries:
        row.credit, row.answered = CREDITS[verdict], utc_now()
    row.tries = [*row.tries, {"response": list(response), "verdict": verdict}]
    if verdict in ("right", "close"):
        row.outcome = verdict
    elif len(row.tries) >= ANSWER or row.role == "test":
        row.outcome = "told"
