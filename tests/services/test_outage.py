"""A hosted model, on loopback, that fails partway through a job."""

from dataclasses import replace

import pytest

from quizwright.services import jobs
from quizwright.services.generation import Order, order_items
from quizwright.services.work import runner
from quizwright.store.tables.base import utc_now
from tests.course_setup import add_source, find, run_jobs
from tests.fakes.openai_server import error


@pytest.fixture
def job(site, instructor):
    add_source(site, instructor)
    site.settings = replace(site.settings, model="openai:test", retries=0)
    job_id = order_items(site, instructor, Order(count=5, kinds=("flashcard",))).id
    return lambda: jobs.get_job(site, instructor, job_id)


def test_a_job_waits_out_an_outage_and_goes_on_by_itself(
    site, instructor, job, openai_server, monkeypatch
):
    openai_server.reply = lambda _: error(503) if job().done else "What is it?"
    run_jobs(site)
    waiting, before = job(), find(site, instructor)
    assert (waiting.state, "failed (503)" in waiting.message) == ("waiting", True)
    assert before
    assert waiting.not_before > waiting.created

    openai_server.reply = lambda _: "What is it?"
    monkeypatch.setattr(runner, "utc_now", lambda: max(utc_now(), waiting.not_before))
    run_jobs(site)
    after = find(site, instructor)
    assert (job().state, job().message, len(find(site, instructor, status="ready"))) == (
        "done",
        "",
        5,
    )
    assert [one.item for one in after[: len(before)]] == [one.item for one in before]
    assert len({one.item.evidence[0].quote for one in after}) == len(after)


def test_a_wrong_key_stops_the_job_until_someone_resumes_it(site, instructor, job, openai_server):
    openai_server.reply = lambda _: error(401)
    run_jobs(site)
    assert (job().state, "OPENAI_API_KEY" in job().message) == ("failed", True)
    openai_server.reply = lambda _: "What is it?"
    jobs.resume_job(site, instructor, job().id)
    run_jobs(site)
    assert (job().state, job().done) == ("done", 5)
