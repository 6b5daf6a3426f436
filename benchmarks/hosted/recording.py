"""Prompts and their replies, as JSON Lines. A prompt that awaits its reply has null."""

import json
from pathlib import Path
from typing import Any

from tests.fakes.scripted_model import step_of

_DECLINED = '{"drafts": []}'
_AWAITED = {"drafts": [], "answer": "", "same": False, "fault": "", "approve": False}
"""Fits any step, and passes nothing."""


class Recording:
    def __init__(self, path: Path) -> None:
        self._path = path
        lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
        self.rows = {_key(row["prompt"]): row for row in map(json.loads, lines)}
        self.passed_over: dict[str, dict[str, Any]] = {}
        """The prompts to draft from windows that are not in the sample."""

    @property
    def drafts(self) -> list[dict[str, Any]]:
        replies = (row["reply"] or {} for row in self.rows.values())
        return [draft for reply in replies for draft in reply.get("drafts", ())]

    @property
    def unanswered(self) -> int:
        return sum(row["reply"] is None for row in self.rows.values())

    def reply(self, text: str) -> str:
        """Only a window's first drafts count, so a second attempt on it is declined."""
        if (step := step_of(text)) == "other":
            return "OK"
        prompt = json.loads(text)
        if step == "draft" and _key(prompt) not in self.rows:
            if not prompt.keys() & {"asked", "failed"}:
                self.passed_over[_key(prompt)] = prompt
            return _DECLINED
        row = self.add(prompt)
        if (reply := row["reply"]) is None:
            reply = _AWAITED | dict.fromkeys(prompt.get("options", ()), "right")
        elif step == "options":
            verdicts = {option: reply[at] for at, option in row["prompt"]["options"].items()}
            reply = {at: verdicts[option] for at, option in prompt["options"].items()}
        return json.dumps(reply, ensure_ascii=False)

    def is_sampled(self, text: str) -> bool:
        return _key(json.loads(text)) in self.rows

    def add(self, prompt: dict[str, Any]) -> dict[str, Any]:
        return self.rows.setdefault(_key(prompt), {"prompt": prompt, "reply": None})

    def save(self) -> None:
        lines = (json.dumps(row, ensure_ascii=False) + "\n" for row in self.rows.values())
        self._path.write_text("".join(lines), encoding="utf-8")


def _key(prompt: dict[str, Any]) -> str:
    """The order of the options depends on the items before, so it is left out."""
    return json.dumps(prompt | {"options": sorted(prompt.get("options", {}).values())})
