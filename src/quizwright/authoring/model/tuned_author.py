"""The tuned model as an author. It continues labelled lines, so it cannot leave the format."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from quizwright.authoring.model import lines
from quizwright.authoring.model.drafts import Aim, Angle, Draft
from quizwright.authoring.windows import Window
from quizwright.authoring.words import capitalised, share_in
from quizwright.llm import Probe, Writer

_BEYOND_RECALL: tuple[Angle, ...] = ("example", "reason", "effect", "contrast")
_LEAST_CHANCE = math.log(0.08)
"""That the model would take an angle on a window of its own accord."""
_SAMPLES = 2
_QUESTION, _LINE = 60, 48
"""Tokens."""

Start = tuple[Window, Angle, str]
"""Where a question begins. Its answer is empty if the question comes first."""


class TunedAuthor:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self.windows_at_once = max(1, writer.batch_size // 3)

    def drafts(self, windows: Sequence[Window], aim: Aim) -> list[Draft]:
        labels = tuple(lines.angle(angle).rstrip(":") for angle in _BEYOND_RECALL)
        found = self._writer.probe(
            [
                probe
                for window in windows
                for probe in (
                    _on(window, lines.IDEAS, _LINE),
                    replace(_on(window, ""), endings=labels),
                )
            ]
        )
        starts: list[Start] = []
        for window, listed, chances in zip(windows, found[::2], found[1::2], strict=True):
            if ideas := _ideas(listed.text, window):
                starts += _starts(window, ideas, chances.odds, aim)
        return self.written(self._with_examples_named(starts), [0])

    def redrafts(self, failed: Sequence[Draft], attempt: int) -> list[Draft]:
        starts = [(d.window, d.angle, d.answer * (d.angle in lines.ANSWER_FIRST)) for d in failed]
        seeds = range((attempt - 1) * _SAMPLES + 1, attempt * _SAMPLES + 1)
        return self.written(list(dict.fromkeys(starts)), seeds)

    def with_wrong(self, drafts: Sequence[Draft], attempt: int) -> list[Draft]:
        seeds = range(1, _SAMPLES + 1) if attempt else [0]
        asked = [
            (d.window, lines.wrong(d.question, d.answer), seed) for d in drafts for seed in seeds
        ]
        found = iter(self._writer.probe([_on(w, prompt, _QUESTION, n) for w, prompt, n in asked]))
        more = [
            [part for one in islice(found, len(seeds)) for part in _parts(one.text)] for _ in drafts
        ]
        return [replace(d, wrong=(*d.wrong, *new)) for d, new in zip(drafts, more, strict=True)]

    def with_statement(self, drafts: Sequence[Draft]) -> list[Draft]:
        asked = [_on(d.window, lines.statement(d.question, d.answer), _QUESTION) for d in drafts]
        found = self._writer.probe(asked)
        return [replace(d, statement=one.text) for d, one in zip(drafts, found, strict=True)]

    def with_why(self, drafts: Sequence[Draft]) -> list[Draft]:
        asked = [(d, lines.why_not(d.question, d.answer, one)) for d in drafts for one in d.wrong]
        found = iter(self._writer.probe([_on(d.window, prompt, _LINE) for d, prompt in asked]))
        return [replace(d, why=tuple((one, next(found).text) for one in d.wrong)) for d in drafts]

    def _with_examples_named(self, starts: list[Start]) -> list[Start]:
        """The model says which idea the window's example shows."""
        asked = [window for window, angle, _ in starts if angle == "example"]
        found = self._writer.probe([_on(window, lines.angle("example"), _LINE) for window in asked])
        named = {window: one.text for window, one in zip(asked, found, strict=True)}
        starts = [(w, angle, named[w] if angle == "example" else key) for w, angle, key in starts]
        return [start for start in starts if start[1] != "example" or start[2]]

    def written(self, starts: Sequence[Start], seeds: Sequence[int]) -> list[Draft]:
        """A question for each start and seed, with its answer."""
        tries = [(start, seed) for start in starts for seed in seeds]
        questions = self._writer.probe(
            [
                _on(
                    window,
                    lines.question_for(angle, key) if key else lines.angle(angle),
                    _QUESTION,
                    n,
                )
                for (window, angle, key), n in tries
            ]
        )
        drafts = [
            Draft(window, angle, one.text, key, one.odds[0])
            for ((window, angle, key), _), one in zip(tries, questions, strict=True)
            if one.text
        ]
        drafts = list({(d.window, d.question, d.answer): d for d in drafts}.values())
        asked = [_on(d.window, lines.answer(d.question), _LINE) for d in drafts if not d.answer]
        answers = iter(self._writer.probe(asked))
        answered = [d if d.answer else replace(d, answer=next(answers).text) for d in drafts]
        return [draft for draft in answered if draft.answer]


def _on(window: Window, prompt: str, limit: int = 0, seed: int = 0) -> Probe:
    return Probe(lines.passage(window.heading, window.text), prompt, limit=limit, seed=seed)


def _parts(line: str) -> list[str]:
    return [part.strip() for part in line.split(lines.SEPARATOR) if part.strip()]


def _ideas(line: str, window: Window) -> list[str]:
    """Less any that the window does not name."""
    named = [idea for idea in dict.fromkeys(_parts(line)) if idea != lines.NO_IDEAS]
    return [idea for idea in named if share_in(idea, f"{window.heading} {window.text}") > 0.6]


def _starts(window: Window, ideas: list[str], odds: Sequence[float], aim: Aim) -> list[Start]:
    recalled = "term" in aim.angles
    terms = (idea for idea in ideas if recalled and aim.is_new(window, "term", idea))
    likeliest = sorted(zip(odds, _BEYOND_RECALL, strict=False), reverse=True)
    angles = (
        angle
        for chance, angle in likeliest
        if angle in aim.angles and chance > _LEAST_CHANCE - (not recalled)
        if aim.is_new(window, angle, "")
    )
    starts: list[Start] = [(window, "term", capitalised(one)) for one in islice(terms, aim.ideas)]
    return starts + [(window, angle, "") for angle in islice(angles, (aim.ideas + 1) // 2)]
