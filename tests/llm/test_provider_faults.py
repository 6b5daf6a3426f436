"""What particular providers send, as their documentation, source or users describe it."""

# ruff: noqa: F811

import threading
from dataclasses import replace

import pytest

from quizwright.domain.errors import ModelError, ModelUnavailable
from quizwright.llm import Failure
from quizwright.llm.usage import Usage
from tests.fakes.openai_server import completion, error
from tests.llm.test_hosted import TASK, hosted, writer  # noqa: F401
from tests.llm.test_structured import LISTING

VLLM_OVERFLOW = {
    "object": "error",
    "message": "This model's maximum context length is 4096 tokens. However, you requested 4200",
    "type": "BadRequestError",
    "code": 400,
}
UNFINISHED = "Could not finish the message because max_tokens or model output limit was reached."


def charging(opened):
    charges = []
    return replace(opened, reserve=lambda _: charges.append), charges


@pytest.mark.parametrize(
    ("reply", "reason", "tries"),
    [
        (error(400, "invalid_prompt"), "content filter", 1),
        (error(400, message=UNFINISHED), "reasoning used up", 1),
        ((400, VLLM_OVERFLOW), "too long", 1),
        (error(413), "too long", 1),
        (error(400, message="Content Exists Risk"), "Content Exists Risk", 2),
        (error(500), "failed on the text", 4),
        ((200, {"error": "upstream"}), "failed on the text", 2),
    ],
)
def test_a_text_that_draws_an_error_is_skipped_and_counted(
    openai_server, writer, reply, reason, tries
):
    openai_server.reply = lambda text: reply if text == "b" else text
    first, second, third = writer.ask(TASK, list("abc"))
    assert (first, third, reason in second.reason) == ("a", "c", True)
    assert (writer.failures, openai_server.inputs.count("b")) == ({second.reason: 1}, tries)


def test_a_text_that_times_out_is_skipped_and_charged_once(openai_server):
    over = threading.Event()
    openai_server.reply = lambda text: (text == "b" and over.wait(20)) or "Hi"
    with hosted(timeout=1, retries=0) as opened:
        paying, charges = charging(opened)
        assert paying.ask(TASK, ["b"]) == [Failure("the server gave no answer in 1 s")]
    over.set()
    assert [charge.output for charge in charges] == [2020]


def test_an_outage_that_ends_before_the_greeting_costs_no_text(openai_server):
    with hosted(retries=0) as opened:
        replies = iter([error(500), "OK", "Back"])
        openai_server.reply = lambda _: next(replies)
        assert opened.ask(TASK, ["a"]) == ["Back"]


@pytest.mark.parametrize("part", ["headers", "body"])
def test_the_timeout_is_a_deadline_and_an_outage_is_free(openai_server, part):
    with hosted(timeout=1, retries=0) as opened:
        openai_server.trickle = part
        paying, charges = charging(opened)
        with pytest.raises(ModelUnavailable, match="no answer in 1 s"):
            paying.ask(TASK, ["a"])
    assert charges == [Usage()]


@pytest.mark.parametrize(
    ("reply", "cause", "most"),
    [
        (completion("", "length"), "reasoning used up .* QUIZWRIGHT_REASONING_EFFORT", 8),
        ("I would rather talk.", "did not fit the format", 40),
    ],
)
def test_replies_that_keep_failing_stop_the_run(openai_server, writer, reply, cause, most):
    openai_server.reply = lambda _: reply
    with pytest.raises(ModelError, match=cause) as raised:
        writer.ask(LISTING, [str(n) for n in range(200)])
    assert type(raised.value) is ModelError
    assert most <= len(openai_server.requests) < most + writer.concurrency


def test_failures_among_usable_replies_stop_nothing(openai_server, writer):
    openai_server.reply = lambda text: text if int(text) % 3 else completion("", "length")
    writer.ask(TASK, [str(n) for n in range(30)])
    assert (writer.failures.total(), writer.tally.complaint()) == (10, "")


@pytest.mark.parametrize(
    "reply",
    ["It may be 5.\n</think>\n\nFine", completion("Fine", "eos"), completion("Fine", "STOP")],
)
def test_a_finished_answer_is_taken_without_its_reasoning(openai_server, writer, reply):
    openai_server.reply = lambda _: reply
    assert writer.ask(TASK, ["a"]) + writer.ask(TASK, ["a"]) == ["Fine", "Fine"]
    assert len(openai_server.requests) == 1


def test_thinking_that_is_only_in_the_total_is_charged(openai_server, writer):
    usage = {"prompt_tokens": 200, "completion_tokens": 18, "total_tokens": 623}
    openai_server.reply = lambda _: completion("Hi", usage=usage)
    paying, charges = charging(writer)
    paying.ask(TASK, ["a"])
    assert charges == [Usage(200, 423)]


def test_the_limit_goes_by_the_name_that_the_server_reads(openai_server, writer):
    writer.ask(TASK, ["for Ollama"])
    wanted = "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."
    openai_server.refusal = lambda request: "max_tokens" in request and error(400, message=wanted)
    assert writer.ask(TASK, ["a"]) + writer.ask(TASK, ["b"]) == ["OK", "OK"]
    limits = [{k: v for k, v in one.items() if "max_" in k} for one in openai_server.requests]
    assert limits == [{"max_tokens": 2020}] * 2 + [{"max_completion_tokens": 2020}] * 2


@pytest.mark.parametrize("refusal", [error(400, message="Unavailable."), error(422)])
def test_a_schema_is_sent_until_the_server_refuses_one(openai_server, writer, refusal):
    openai_server.reply = lambda text: error(400) if text == "bad" else '{"terms": []}'
    writer.ask(LISTING, ["bad"])  # Refused without the schema too, so that is not the cause.
    writer.ask(LISTING, ["a"])
    assert openai_server.requests[-1]["response_format"]["json_schema"]["strict"]
    openai_server.requests.clear()
    openai_server.refusal = lambda request: "response_format" in request and refusal
    assert writer.ask(LISTING, ["b"]) + writer.ask(LISTING, ["c"]) == ['{"terms": []}'] * 2
    assert ["response_format" in one for one in openai_server.requests] == [True, False, False]


def test_only_what_fits_the_schema_is_cached_and_the_rest_is_counted(openai_server, writer):
    good = '{"name": "a", "known": true}'
    openai_server.reply = lambda text: f'Sure! [{good}, {{"name": 1, "known": 2}}]' * (text == "a")
    assert writer.ask(LISTING, ["a"]) == [f'{{"terms": [{good}]}}']
    openai_server.reply = lambda _: "There are none."
    assert isinstance(writer.ask(LISTING, ["a", "b"])[1], Failure)
    openai_server.reply = lambda _: "[]"
    assert writer.ask(LISTING, ["b"]) == ['{"terms": []}']
    assert (writer.failures.total(), openai_server.inputs) == (2, list("abb"))


def test_a_reasoning_effort_is_sent_unless_the_model_refuses_it(openai_server, caplog):
    refusal = error(400, message="Unrecognized request argument supplied: reasoning_effort")
    with hosted(reasoning_effort="Low") as opened:
        openai_server.refusal = lambda request: "reasoning_effort" in request and refusal
        assert opened.ask(TASK, ["a"]) + opened.ask(TASK, ["b"]) == ["OK", "OK"]
    efforts = [request.get("reasoning_effort") for request in openai_server.requests]
    assert efforts == ["low", "low", None, None] and "no reasoning effort" in caplog.text
