"""What the rest of the program can ask of a language model, and what comes back."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffd-\uffff]")


@dataclass(frozen=True)
class Task:
    """A small job, told by instructions and worked examples. The input always comes last."""

    instructions: str
    examples: tuple[tuple[str, str], ...]
    max_tokens: int
    schema: str = ""
    """A JSON schema, as text. With one, each reply is JSON that fits it, or a failure."""
    private: bool = field(default=False, repr=False)
    """Its examples are a course's text, so nothing of it may stay on disk."""
    urgent: bool = field(default=False, repr=False)
    """Someone is waiting for the reply, so on the local engine it goes ahead of other calls."""

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()[:16]

    def messages(self, text: str) -> list[tuple[str, str]]:
        turns = [("system", self.instructions)]
        for given, wanted in self.examples:
            turns += [("user", given), ("assistant", wanted)]
        return [*turns, ("user", text)]


@dataclass(frozen=True)
class Failure:
    """One input got no usable reply. Others may."""

    reason: str
    advice: str = field(default="", compare=False)
    """What to change, if it keeps happening."""
    wasteful: bool = field(default=False, compare=False)
    """It took all the tokens or time that a call may, so few such are put up with."""


Reply = str | Failure


def checked_reply(text: str) -> Reply:
    if UNPRINTABLE.search(text):
        return Failure("the reply held control characters")
    return text.strip() or Failure("the reply was empty")


Odds = tuple[float, ...]
"""Log-probabilities."""
_UNSAID = -8.0


def as_odds(reply: Reply, wanted: Sequence[str]) -> Odds:
    """For a model that can only say one of the `wanted` replies."""
    said = re.findall(r"\w+", reply.casefold())[:1] if isinstance(reply, str) else []
    odds = tuple(0 if [one.casefold()] == said else _UNSAID for one in wanted)
    return odds if 0 in odds else ()


@dataclass(frozen=True)
class Probe:
    """A prompt after a passage, for the tuned model to continue by one line, or to weigh."""

    passage: str
    prompt: str
    endings: tuple[str, ...] = ()
    """If there are any, their odds are read, and nothing is written."""
    limit: int = 0
    """The most tokens in the line."""
    seed: int = 0
    """0 for the likeliest line. Each other number gives a sample of its own."""


class Outcome(NamedTuple):
    """Both are empty where the passage was too long or the line did not end."""

    text: str
    odds: Odds
    """The log-probability of each ending; or the mean for the tokens of the line."""
