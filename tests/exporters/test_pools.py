import io
import zipfile
from dataclasses import replace

import pytest
from lxml import etree

from quizwright.algebra.variants import pool
from quizwright.authoring import maths
from quizwright.domain.items import Bank
from quizwright.exporters import export


@pytest.fixture(scope="module")
def bank():
    request = maths.Request("ax + b = c", count=2, variants=4, seed=1)
    return Bank(
        "Sums", tuple(replace(one, status="approved") for one in maths.write_problems(request))
    )


def test_canvas_draws_one_variant_of_each_problem(bank):
    result = export(bank, "canvas")
    package = zipfile.ZipFile(io.BytesIO(result.data))
    quiz = etree.fromstring(package.read(f"quiz{bank.id.hex}/quiz{bank.id.hex}.xml"))
    groups = quiz.findall(".//{*}section/{*}section")
    shapes = [(g.findtext(".//{*}selection_number"), len(g.findall("{*}item"))) for g in groups]
    assert shapes == [("1", 4)] * 2
    assert [outcome.item_id for outcome in result.outcomes] == [item.id for item in bank.items]


def test_moodle_gets_a_category_for_each_problem_with_the_same_variants_every_time(bank):
    data = export(bank, "moodle").data
    questions = list(etree.fromstring(data))
    assert [q.get("type") for q in questions] == ["category", *["category", *["numerical"] * 4] * 2]
    keys = [float(q.findtext("answer/text")) for q in questions if q.get("type") == "numerical"]
    assert keys == [float(one.content.value) for item in bank.items for one in pool(item)]
    assert export(bank, "moodle").data == data


def test_a_format_with_no_random_draw_gets_each_problem_once(bank):
    text = export(bank, "csv").data.decode("utf-8-sig")
    held = [str(one.id) in text for one in pool(bank.items[0])]
    assert held == [True, False, False, False]
