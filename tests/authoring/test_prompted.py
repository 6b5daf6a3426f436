"""The pipeline on a chat model, through the fake server."""

import json
from dataclasses import replace

import pytest

from quizwright.authoring import check_items, taught
from quizwright.domain.items import Evidence, Item
from quizwright.domain.questions import Choice, Flashcard, Option, TrueFalse
from quizwright.llm import open_models
from quizwright.settings import load_settings
from tests.authoring.material import material, written
from tests.course_setup import MAGMA, NOTES
from tests.fakes.openai_server import error
from tests.fakes.scripted_model import scripted_reply, step_of

QUESTION = f"What is the name for {MAGMA.removeprefix('Magma is ').rstrip('.')}?"


@pytest.fixture
def models(openai_server):
    openai_server.reply = scripted_reply
    with open_models(load_settings(model="openai:test", embeddings="words")) as opened:
        yield opened


def cited(content):
    return Item(content, evidence=(Evidence("rocks.md", None, MAGMA),))


def choice(key="Magma"):
    texts = ("Basalt", "Magma", "Pumice", "Granite")
    return cited(Choice(QUESTION, tuple(Option(text, text == key) for text in texts)))


def asked(server, step):
    return [json.loads(text) for text in server.inputs if step_of(text) == step]


def replying(server, step, reply):
    server.reply = lambda text: reply if step_of(text) == step else scripted_reply(text)


def findings(item, models):
    [checked] = check_items([item], models)
    return " ".join(finding.message for finding in checked.review.findings)


@pytest.mark.parametrize("kind", ["flashcard", "choice", "cloze", "true_false"])
def test_each_kind_is_written_from_the_one_call_that_drafts(openai_server, models, kind):
    items = written(material(NOTES), models, count=3, kinds=(kind,))
    assert [(item.kind, item.status) for item in items] == [(kind, "ready")] * 3
    windows = [one["text"] for one in asked(openai_server, "draft")]
    assert len(windows) == len(set(windows)) == 2


def test_a_choice_pays_for_one_more_call_and_has_its_why_lines(openai_server, models):
    items = written(material(NOTES), models, count=6, kinds=("choice",))
    assert [len(asked(openai_server, step)) for step in ("answer", "options", "review")] == [6] * 3
    wrong = [one for item in items for one in item.content.options if not one.correct]
    assert len(wrong) == 18 and all(o.feedback == f"{o.text} is something else." for o in wrong)


def test_a_wrong_option_that_may_be_right_gives_way_to_a_spare(openai_server, models):
    def reply(text):
        found = json.loads(scripted_reply(text))
        options = json.loads(text).get("options", {})
        return json.dumps(found | {k: "arguable" for k in options if options[k] == "Tundra"})

    openai_server.reply = reply
    [item] = written(material(NOTES), models, count=1, kinds=("choice",))
    assert item.status == "ready" and "Tundra" not in str(item.content)
    assert "Tundra" in str(asked(openai_server, "options")[0])


def test_the_reader_cannot_tell_the_key_until_it_has_answered(openai_server, models):
    assert findings(choice(), models) == ""
    steps = [step_of(text) for text in openai_server.inputs[1:]]
    assert steps == ["answer", "options", "review"]
    assert "Basalt" not in openai_server.inputs[1]
    # With another key, the first two prompts are the very same, so the cache serves them.
    assert "the answer is “Magma”" in findings(choice("Pumice"), models)
    assert [step_of(text) for text in openai_server.inputs[4:]] == ["review"]


@pytest.mark.parametrize("step", ["answer", "options", "review"])
@pytest.mark.parametrize("reply", ["It looks right to me.", '{"A": "wrong"}', error(500)])
def test_a_check_that_fails_or_answers_in_prose_passes_nothing(openai_server, models, step, reply):
    replying(openai_server, step, reply)
    assert "could not be run" in findings(choice(), models)


@pytest.mark.parametrize(
    ("step", "reply", "finding"),
    [
        ("answer", {"answer": ""}, "does not bear out the key"),
        ("options", dict.fromkeys("ABCD", "wrong"), "does not bear out the key"),
        ("options", {"A": "right", "B": "right", "C": "wrong", "D": "wrong"}, "“Basalt” may be"),
        ("options", {"A": "wrong", "B": "right", "C": "absurd", "D": "wrong"}, "choose “Pumice”"),
        ("review", {"same": True, "fault": "Trivia.", "approve": False}, "Trivia."),
        ("review", {"same": True, "fault": None, "approve": False}, "would not use it"),
    ],
)
def test_what_the_reader_finds_is_said(openai_server, models, step, reply, finding):
    replying(openai_server, step, json.dumps(reply))
    assert finding in findings(choice(), models)


@pytest.mark.parametrize(
    ("statement", "keyed", "passes"),
    [
        (MAGMA, True, True),
        (MAGMA, False, False),
        (MAGMA.replace("Magma", "Pumice"), False, True),
        (MAGMA.replace("Magma", "Pumice"), True, False),
        ("Glaciers carve deep valleys.", False, False),
    ],
)
def test_a_statement_passes_only_if_its_quote_settles_it_as_keyed(models, statement, keyed, passes):
    assert (not findings(cited(TrueFalse(statement, keyed)), models)) == passes


@pytest.mark.parametrize("strong", [True, False])
def test_only_a_strong_model_may_invent_a_case(openai_server, models, strong):
    openai_server.reply = lambda text: scripted_reply(text).replace('"term"', '"case"')
    items = written(material(NOTES), replace(models, strong=strong), count=1, kinds=("choice",))
    assert ("case" in asked(openai_server, "draft")[0]["angles"]) == strong
    assert [item.bloom for item in items] == ["apply"] * strong


@pytest.mark.parametrize("reply", ['{"drafts": []}', error(400, "invalid_prompt")])
def test_a_window_that_is_declined_or_refused_is_asked_once(openai_server, models, reply):
    openai_server.reply = lambda text: reply if "Lava" in text else scripted_reply(text)
    assert len(written(material(NOTES), models, count=6, kinds=("flashcard",))) == 4
    assert sum("Lava" in text for text in openai_server.inputs) == 1


def test_a_draft_that_failed_is_written_again_once(openai_server, models):
    replying(openai_server, "answer", '{"answer": "Ice"}')
    assert written(material(f"# Rocks\n{MAGMA}"), models, count=1, kinds=("flashcard",)) == []
    _, again = asked(openai_server, "draft")
    assert again["failed"] == [{"question": QUESTION, "answer": "Magma"}]


def test_a_courses_approved_items_are_examples_for_drafting(openai_server, models):
    approved = [choice(), cited(Flashcard("Which melt lies underground?", "Magma"))]
    written(material(NOTES), taught(models, approved), count=1, kinds=("flashcard",))
    turns = [json.loads(one["content"]) for one in openai_server.requests[1]["messages"][3:-1]]
    assert [(given["text"], given["wrong"]) for given in turns[::2]] == [(MAGMA, 3), (MAGMA, 0)]
    assert turns[3]["drafts"][0]["question"] == "Which melt lies underground?"
