"""A draft that passed as a flashcard becomes the kind that is wanted, and is checked as that."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from quizwright.authoring.bench import Bench
from quizwright.authoring.model import shaping
from quizwright.authoring.model.drafts import Author, Draft
from quizwright.authoring.model.repair import with_best_options
from quizwright.authoring.model.trials import Trial, tried
from quizwright.domain.items import Item
from quizwright.domain.questions import Choice, Kind, TrueFalse

SHARES: dict[Kind, float] = {"choice": 9, "flashcard": 7, "cloze": 2, "true_false": 2}


class Finisher:
    def __init__(self, author: Author, kinds: Sequence[Kind], bench: Bench) -> None:
        self._author, self._bench = author, bench
        self._shares = {kind: SHARES[kind] * bench.weights[kind] for kind in kinds}
        self._made: Counter[Kind] = Counter()

    def finished(self, cards: Sequence[Trial]) -> Iterator[Item]:
        """What fails as its kind stays a flashcard, if those are wanted, and is flagged if not."""
        planned = [(card, self._kind_for(card.draft)) for card in cards]
        for kind in ("flashcard", "choice", "cloze", "true_false"):
            mine = [card for card, wanted in planned if wanted == kind]
            made = {_name(one.draft): one for one in self._as(kind, mine)} if mine else {}
            for card in mine:
                trial = made.get(_name(card.draft))
                if "flashcard" in self._shares and not (trial and trial.examined.ready):
                    trial = card
                self._made[kind] -= 1
                if trial and not self._bench.reviewer.repeats(trial.examined.item):
                    self._made[trial.examined.item.kind] += trial.examined.ready
                    yield self._bench.admit(trial.examined.item)

    def _kind_for(self, draft: Draft) -> Kind:
        """The kind that is furthest behind its share. Only a name fits a gap or can be swapped."""
        fits = [k for k in self._shares if draft.angle == "term" or k in ("choice", "flashcard")]
        kind = min(fits or self._shares, key=lambda k: (self._made[k] + 0.5) / self._shares[k])
        self._made[kind] += 1
        return kind

    def _as(self, kind: Kind, cards: Sequence[Trial]) -> Sequence[Trial]:
        drafts, bench = [card.draft for card in cards], self._bench
        if kind == "flashcard":
            return cards
        if kind == "choice":
            return self._explained(self._choices(drafts))
        drafts = self._author.with_statement(drafts)
        if kind == "cloze":
            return tried([(draft, shaping.cloze(draft)) for draft in self._true(drafts)], bench)
        drafts = list(map(with_best_options, self._author.with_wrong(drafts, 0)))
        trials = tried(
            [(draft, shaping.true_false(draft, bench.balance)) for draft in drafts], bench
        )
        return [_corrected(trial) for trial in trials]

    def _true(self, drafts: Sequence[Draft]) -> list[Draft]:
        claims = [(f"{d.window.heading}\n{d.window.text}", d.statement) for d in drafts]
        verdicts = self._bench.reviewer.bears_out(claims)
        return [draft for draft, holds in zip(drafts, verdicts, strict=True) if holds]

    def _choices(self, drafts: Sequence[Draft]) -> list[Trial]:
        """One repair: options that are right too, or that cue the key, give way to spares."""
        offered = self._author.with_wrong(drafts, 0)
        trials = {_name(one.draft): one for one in self._with_options(offered, {})}
        passed = {name for name, one in trials.items() if one.examined.ready}
        spares = self._author.with_wrong([d for d in offered if _name(d) not in passed], 1)
        trials |= {_name(one.draft): one for one in self._with_options(spares, trials)}
        return list(trials.values())

    def _with_options(self, drafts: Sequence[Draft], failed: dict[object, Trial]) -> list[Trial]:
        chosen = []
        for draft in drafts:
            before = failed.get(_name(draft))
            barred = before.examined.also_right if before else ()
            chosen.append(with_best_options(draft, barred, before.draft.wrong if before else ()))
        balance = self._bench.balance
        return tried([(draft, shaping.choice(draft, balance)) for draft in chosen], self._bench)

    def _explained(self, trials: Sequence[Trial]) -> list[Trial]:
        told = iter(self._author.with_why([one.draft for one in trials if one.examined.ready]))
        explained = []
        for draft, examined in trials:
            item = examined.item
            if examined.ready and isinstance(item.content, Choice):
                item = replace(item, content=shaping.explained(item.content, next(told)))
            explained.append(Trial(draft, replace(examined, item=item)))
        return explained


def _name(draft: Draft) -> object:
    """What stays the same while a draft is filled in."""
    return draft.window, draft.question, draft.answer


def _corrected(trial: Trial) -> Trial:
    """A false statement is explained by the true one."""
    draft, item = trial.draft, trial.examined.item
    if isinstance(item.content, TrueFalse) and not item.content.answer:
        item = replace(item, explanation=shaping.markup(draft.statement, draft))
    return Trial(draft, replace(trial.examined, item=item))
