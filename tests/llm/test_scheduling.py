"""The token tree and the scheduler, over a network whose every state tells what it saw."""

from types import SimpleNamespace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from quizwright.llm.local import decoding
from quizwright.llm.local.scheduler import Call, Scheduler

TOKENS = 8


def next_after(tokens, tuned):
    return (sum((place + 1) * token for place, token in enumerate(tokens)) + tuned) % TOKENS


class Summing:
    """Stands in for the arithmetic. A token that saw a wrong past predicts a wrong successor."""

    shape = SimpleNamespace(width=1)

    def blank(self, tokens):
        return [np.zeros((1, tokens, 1), np.float32)]

    def read(self, tokens, positions, sees, tuned, past):
        own = (np.array(positions) + 1.0) * tokens
        return (sees @ np.concatenate((past[0].ravel(), own)) + tuned)[:, None], [
            own[None, :, None]
        ]

    def odds(self, states):
        return np.log(np.eye(TOKENS)[states.ravel().astype(int) % TOKENS] + 0.01)


def writing(prompt, limit, guessing=True, **options):
    steps = decoding.written(prompt, limit, 0, lambda _: False, lambda: guessing)
    return Call(steps, **{"tuned": False, **options})


def finish(scheduler, calls):
    scheduler.submit(calls)
    while not all(call.result.done() for call in calls):
        scheduler.step()


prompts = st.lists(st.integers(0, 2), min_size=1, max_size=10)


@given(st.lists(st.lists(st.tuples(prompts, st.booleans()), max_size=9), max_size=5), st.booleans())
def test_sharing_forgetting_and_guessing_never_change_a_reply(tmp_path_factory, rounds, guessing):
    scheduler = Scheduler(Summing(), 16, tmp_path_factory.getbasetemp())
    for asked in rounds:
        calls = [writing(prompt, 6, guessing, tuned=tuned) for prompt, tuned in asked]
        finish(scheduler, calls)
        for (prompt, tuned), call in zip(asked, calls, strict=True):
            alone = list(prompt)
            for _ in range(6):
                alone.append(next_after(alone, tuned))
            assert call.result.result().tokens == alone[len(prompt) :]


def test_a_shared_beginning_is_read_once(tmp_path):
    scheduler = Scheduler(Summing(), 100, tmp_path)
    passage = [1, 2, 3] * 10
    finish(scheduler, [Call(decoding.weighed([*passage, n], [[0], [1]]), False) for n in range(5)])
    assert scheduler.tree.tokens_read == len(passage) + 5


def test_someone_who_is_waiting_goes_ahead_of_a_batch(tmp_path):
    scheduler = Scheduler(Summing(), 100, tmp_path)
    batch = [writing([n], 3, guessing=False) for n in range(4)]
    scheduler.submit(batch)
    scheduler.step()
    finish(scheduler, [writing([5, 6], 9, guessing=False, urgent=True)])
    assert not any(call.result.done() for call in batch)
