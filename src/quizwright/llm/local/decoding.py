"""What the engine can do after a prompt: write on, or weigh given endings.

Each is a generator. It yields the tokens that it needs read, and is sent the odds of the next
token after each of the last few, so one scheduler can advance many at once.
"""

from collections.abc import Callable, Generator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from quizwright.llm.local.checkpoint import Floats

_TEMPERATURE, _LIKELIEST = 0.9, 6
_GUESSED = 4


class Need(NamedTuple):
    tokens: list[int]
    last: int = 1


Result = TypeVar("Result")
Steps = Generator[Need, Floats, Result]


class Written(NamedTuple):
    tokens: list[int]
    finished: bool
    mean_odds: float


def weighed(prompt: list[int], endings: Sequence[list[int]]) -> Steps[list[float]]:
    """The log-probability of each ending. Endings of one token share a single reading."""
    totals = {}
    for lead in dict.fromkeys(tuple(ending[:-1]) for ending in endings):
        odds = yield Need([*prompt, *lead], len(lead) + 1)
        for position, ending in enumerate(endings):
            if tuple(ending[:-1]) == lead:
                totals[position] = float(odds[np.arange(len(ending)), ending].sum())
    return [totals[position] for position in range(len(endings))]


def written(
    prompt: list[int],
    limit: int,
    seed: int,
    ends: Callable[[int], bool],
    has_room: Callable[[], bool],
) -> Steps[Written]:
    """The likeliest tokens; or with a seed, a repeatable sample of likely ones.

    While a pass has room to spare, it also reads a guess at the next tokens, which costs a CPU
    almost nothing then. The guess changes the speed only.
    """
    chance = np.random.default_rng(seed)
    tokens, total = list[int](), 0.0
    while len(tokens) < limit:
        guess = _as_before(prompt + tokens)[: limit - len(tokens) - 1] if has_room() else []
        rows = yield Need(prompt + tokens + guess, len(guess) + 1)
        for odds, guessed in zip(rows, [*guess, None], strict=True):
            tokens.append(_sampled(odds, chance) if seed else int(odds.argmax()))
            total += float(odds[tokens[-1]])
            if ends(tokens[-1]):
                return Written(tokens, True, total / len(tokens))
            if tokens[-1] != guessed:
                break
    return Written(tokens, False, total / max(1, len(tokens)))


def _sampled(odds: Floats, chance: np.random.Generator) -> int:
    likely = np.sort(np.argpartition(odds, -_LIKELIEST)[-_LIKELIEST:])
    return int(likely[(odds[likely] / _TEMPERATURE + chance.gumbel(size=_LIKELIEST)).argmax()])


def _as_before(tokens: list[int]) -> list[int]:
    """What followed the last two tokens, or the last one, where they stood before."""
    for size in (2, 1):
        for end in range(len(tokens) - 1, size - 1, -1):
            if tokens[end - size : end] == tokens[-size:]:
                return tokens[end : end + _GUESSED // (3 - size)]
    return []
