"""The pipeline around a model: what it is shown, and what becomes of its drafts."""

from dataclasses import replace

import pytest

from quizwright.authoring import check_items
from quizwright.authoring.checks import rank
from quizwright.authoring.model.drafts import Draft
from quizwright.authoring.model.repair import tidied
from quizwright.authoring.windows import windows_of
from quizwright.domain.items import Evidence, Item
from quizwright.domain.questions import Choice, Flashcard, Option, answer_text
from tests.authoring.material import CELLS, material, written
from tests.authoring.tuned import QUESTIONS, WHY, Kept, Model

NOTES = material(CELLS)
RIBOSOME = QUESTIONS["Ribosome"]


def ready(model, count=20, **brief):
    items = written(NOTES, model.models(), count=count, **brief)
    return [item for item in items if item.status == "ready"]


def keys(items):
    return {answer_text(item.content) for item in items}


def test_each_idea_gives_one_item_with_an_exact_quote_and_the_count_is_never_padded():
    items = ready(Model(), kinds=("flashcard",))
    assert keys(items) == {*QUESTIONS, WHY[1]} and len(items) == 5
    for item in items:
        assert any(item.evidence[0].quote in one.passage.text for one in NOTES)
    [why] = (item for item in items if item.bloom == "understand")
    assert why.evidence[0].quote.startswith("Cells shrink in salt water because")


def test_a_reason_is_asked_only_of_the_sentence_that_states_one():
    ready(model := Model())
    [shown] = {probe.passage for probe in model.probes if probe.prompt == "Reason:"}
    assert "because" in shown and "Ribosome" not in shown


@pytest.mark.parametrize(
    ("rest", "is_kept"),
    [("builds proteins; a lysosome digests worn-out parts", True), ("builds proteins", False)],
)
def test_a_difference_must_speak_of_both_sides(rest, is_kept):
    model = Model(contrast=("a ribosome and a lysosome?", rest))
    model.truth["What is the difference between a ribosome and a lysosome?"] = {
        f"A ribosome {rest}"
    }
    found = [item for item in ready(model) if item.bloom == "analyze"]
    assert keys(found) == ({f"A ribosome {rest}"} if is_kept else set())
    assert all(item.kind == "flashcard" for item in found)


def test_an_example_opens_the_question_on_the_idea_that_it_follows():
    notes = material(
        "# Cells\n\nA vacuole stores fluid. Lysosome - digests waste (e.g. old proteins)."
    )
    written(notes, (model := Model()).models())
    asked = {probe.prompt for probe in model.probes if probe.prompt.startswith("Example:")}
    assert asked == {"Example: Lysosome\nQuestion: Old proteins"}


def test_course_business_is_never_shown_to_the_model():
    ready(model := Model())
    assert not any("Consultation" in probe.passage for probe in model.probes)


def test_writing_stops_at_the_count_and_keeps_to_the_levels_asked_for():
    assert len(written(NOTES, Model().models(), count=2)) == 2
    assert keys(ready(Model(), blooms=("understand",), kinds=("flashcard",))) == {WHY[1]}


@pytest.mark.parametrize("came_near", [True, False])
def test_an_idea_is_drafted_again_if_its_draft_came_near(came_near, monkeypatch):
    monkeypatch.setattr(rank, "score", lambda found: 0.9 if found["sound"] > 0 else 0.45)
    first = "Which structure builds things?"
    model = Model(second_questions={"Ribosome": RIBOSOME}, vague=(first,))
    model.questions["Ribosome"], model.truth[first] = first, {"Ribosome" if came_near else "Cell"}
    cards = [item.content for item in ready(model, kinds=("flashcard",))]
    assert [card.question for card in cards if card.answer == "Ribosome"] == [RIBOSOME] * came_near


def test_a_wrong_option_that_is_right_too_gives_way_and_the_others_are_explained():
    model = Model(wrong="Translation machine | Chloroplast | Nucleolus")
    model.truth[RIBOSOME].add("Translation machine")
    [item] = (i for i in ready(model, kinds=("choice",)) if i.content.question == RIBOSOME)
    wrong = {one.text: one.feedback for one in item.content.options if not one.correct}
    assert len(wrong) == 3 and "Translation machine" not in wrong
    assert all(line == f"{text} has another job." for text, line in wrong.items())


def test_an_option_that_is_right_by_common_knowledge_gives_way():
    options = {o.text for i in ready(Model(), kinds=("choice",)) for o in i.content.options}
    items = ready(Model(also_known=("Centriole",)), kinds=("choice",))
    assert "Centriole" in options and keys(items) == set(QUESTIONS)
    assert all(one.text != "Centriole" for item in items for one in item.content.options)


@pytest.mark.parametrize("poor", ["Which ribosomal structure builds proteins?", "Which is small?"])
def test_a_term_that_its_question_spells_out_or_misses_is_asked_the_other_way_round(poor):
    model, meaning = Model(), "The structure that builds proteins from amino acids"
    model.questions["Ribosome"] = poor
    model.truth |= {
        "What is a ribosome?": {meaning},
        poor: {"Ribosome"} if "rib" in poor else set(),
    }
    cards = [item.content for item in ready(model, kinds=("flashcard",))]
    assert Flashcard("What is a ribosome?", meaning) in cards
    assert all(card.answer != "Ribosome" for card in cards)
    assert meaning not in keys(ready(model, kinds=("choice",)))


def test_a_draft_becomes_a_gap_or_a_statement_that_is_keyed_by_the_source():
    gaps = ready(Model(), kinds=("cloze",))
    assert "The [[1]] builds proteins from amino acids." in [i.content.question for i in gaps]
    statements = ready(Model(), kinds=("true_false",))
    assert {item.content.answer for item in statements} == {True, False}
    for item in statements:
        assert item.content.answer == ("centriole" not in item.content.question)
        assert item.content.answer or "centriole" not in item.explanation != ""


@pytest.mark.parametrize("check", ["Sound?", "Right?", "Answer:"])
def test_a_check_that_cannot_run_is_a_failed_check(check):
    assert ready(Model(broken=check)) == []


def test_a_card_that_only_just_misses_is_flagged_and_only_when_the_material_runs_out(monkeypatch):
    monkeypatch.setattr(rank, "score", lambda found: 0.45 if found["sentence key"] else 0.9)
    model, meaning = Model(), "The structure that builds proteins from amino acids"
    model.questions["Ribosome"] = "Which is small?"
    model.truth["What is a ribosome?"] = {meaning}
    items = written(NOTES, model.models(), count=20, kinds=("flashcard",))
    assert keys(item for item in items if item.status == "flagged") == {meaning}
    assert [item.status for item in written(NOTES, model.models(), count=4)] == ["ready"] * 4


def test_only_the_surest_questions_become_choice_items(monkeypatch):
    monkeypatch.setattr(rank, "score", lambda found: 0.55)
    assert {item.kind for item in ready(Model(), kinds=("choice", "flashcard"))} == {"flashcard"}
    assert {item.status for item in written(NOTES, Model().models(), kinds=("choice",))} == {
        "flagged"
    }


def test_check_flags_for_a_low_score_only_what_was_flagged_for_it_before(monkeypatch):
    passed = ready(Model(), kinds=("flashcard",))
    monkeypatch.setattr(rank, "score", lambda found: 0.45)
    missed = written(NOTES, Model().models(), kinds=("flashcard",))
    assert {item.status for item in check_items(passed, Model().models())} == {"ready"}
    assert {item.status for item in check_items(missed, Model().models())} == {"flagged"}


def test_a_command_keeps_its_small_letter():
    [window] = windows_of(*material("# Git push\n\nGit push is next: run git push to publish."))
    draft = Draft(window, "term", "Which command publishes a commit?", "Git push")
    assert tidied(draft).answer == "git push"
    assert tidied(replace(draft, question="Which step publishes a commit?")).answer == "Git push"


def test_what_was_rejected_is_not_asked_again():
    first = [replace(item, status="rejected") for item in ready(Model(), 3, kinds=("flashcard",))]
    second = ready(Model(), existing=first, kinds=("flashcard",))
    assert len(second) == 2 and keys(second).isdisjoint(keys(first))


def test_a_second_run_repeats_no_call():
    cache, model = Kept(), Model()
    first = written(NOTES, model.models(cache))
    assert model.weighed
    model.probes, model.weighed = [], []
    assert [i.content for i in written(NOTES, model.models(cache))] == [i.content for i in first]
    assert model.probes == model.weighed == []


def test_check_passes_a_sound_key_and_names_the_answer_for_a_swapped_one():
    quote = (Evidence("notes.md", None, "Ribosome - the structure that builds proteins"),)

    def keyed(key):
        options = tuple(Option(text, text == key) for text in ("Lysosome", "Ribosome", "Vacuole"))
        return [
            Item(one, evidence=quote)
            for one in (Choice(RIBOSOME, options), Flashcard(RIBOSOME, key))
        ]

    sound, swapped = Model(), Model()
    assert [next(check_items([i], sound.models())).status for i in keyed("Ribosome")] == [
        "ready"
    ] * 2
    for item in check_items(keyed("Vacuole"), swapped.models()):
        assert item.status == "flagged" and "“Ribosome”" in item.review.findings[0].message

    def blind(model):
        return {p.prompt for p in model.probes if p.limit or p.prompt.endswith("Letter:")}

    assert blind(sound) == blind(swapped) != set()
