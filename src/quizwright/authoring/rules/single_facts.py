"""One item for each fact: pick, rewrite, plan, word and check, a round at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from quizwright.authoring.answers import answers_in
from quizwright.authoring.cueing import make_cues
from quizwright.authoring.cues import Cue
from quizwright.authoring.distractors import term_claim
from quizwright.authoring.facts import Fact, spread
from quizwright.authoring.key_terms import KeyTerms
from quizwright.authoring.planning import Plan, Planner, needs_a_question
from quizwright.authoring.streams.bench import Bench
from quizwright.authoring.writers.questions import by_rule, is_worded_by_rule, word_questions
from quizwright.domain.items import Bloom, Item
from quizwright.domain.questions import Content, Kind, TrueFalse

_FIRST_ROUND = 3
"""Small, so that the first item appears soon. Later rounds fill the writer's batches."""


def single_facts(
    facts: Sequence[Fact],
    key_terms: KeyTerms,
    kinds: Sequence[Kind],
    blooms: Sequence[Bloom],
    bench: Bench,
) -> Iterator[Item]:
    """A statement that an existing item is about is not used again."""
    models = bench.models
    used = {
        item.evidence[0].quote
        for item in bench.existing
        if item.evidence and item.kind != "matching" and item.bloom != "analyze"
    }
    wanted = [fact for fact in facts if fact.evidence[0].quote not in used]
    if "remember" not in blooms:
        wanted = [fact for fact in wanted if _explains(fact, key_terms)]
    queue = spread(wanted, bench.brief.count)
    planner = Planner({k: bench.weights[k] for k in kinds}, models, bench.retriever, bench.balance)
    size = _FIRST_ROUND
    while picked := list(islice(queue, min(size, bench.missing + bench.missing // 4 + 1))):
        cues = make_cues(picked, key_terms, blooms, bench.answers_taken, models)
        waiting = []
        for plan in filter(None, (_planned(cue, blooms, planner) for cue in cues)):
            if needs_a_question(plan) and not is_worded_by_rule(plan.cue):
                waiting.append(plan)  # The others are not kept waiting for the writer.
            else:
                yield from _written(plan, [by_rule(plan.cue) or ""], planner, bench)
        worded = word_questions([plan.cue for plan in waiting], models)
        for plan, questions in zip(waiting, worded, strict=True):
            yield from _written(plan, questions, planner, bench)
        size = 2 * models.writer.batch_size if models.writer else 16


def _explains(fact: Fact, key_terms: KeyTerms) -> bool:
    answers = answers_in(fact.statement.as_written, fact.statement, key_terms)
    return bool(fact.term) or any(answer.bloom == "understand" for answer in answers)


def _planned(cue: Cue, blooms: Sequence[Bloom], planner: Planner) -> Plan | None:
    """A meaning that is too thin to point to one term can still be asked for."""
    if plan := planner.plan(cue):
        return plan
    turned = cue.turned_round() if "understand" in blooms else None
    return planner.plan(turned) if turned else None


def _written(
    plan: Plan, questions: Sequence[str], planner: Planner, bench: Bench
) -> Iterator[Item]:
    fact = plan.cue.fact
    blocks = fact.excerpt.passage.blocks
    around = "\n".join(block.text for block in blocks if block.kind not in ("code", "label"))
    drafts = (_draft(plan, content, bench) for content in planner.contents(plan, questions))
    item = bench.best(drafts, around, fact.statement.foreign or "en")
    planner.settle(plan, item.content if item and item.status == "ready" else None)
    if item:
        yield item


def _draft(plan: Plan, content: Content, bench: Bench) -> Item:
    cue = plan.cue
    is_false = isinstance(content, TrueFalse) and not content.answer
    truth = cue.sentence
    if cue.definition:
        truth = term_claim(cue.definition.term, cue.definition.phrase)
    explained = cue.is_prose and (is_false or content.kind == "choice")
    if cue.setting and ": " not in content.question[:60]:
        content = replace(content, question=f"{cue.markup(cue.setting)}: {content.question}")
    return replace(
        bench.draft(content, cue.answer.bloom, cue.fact.excerpt),
        explanation=cue.markup(truth) if explained else "",
        evidence=cue.fact.evidence,
    )
