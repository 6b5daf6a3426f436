"""A question that asks for a fraction takes one."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from quizwright.domain.questions import Numeric
from quizwright.exporters import export, import_bank
from tests.exporters.banks import bank, item

ASKED = "How much flour is that? Give your answer as a fraction."


def test_moodle_takes_the_fraction_however_it_is_typed():
    data = export(bank(item(Numeric(ASKED, "5/4", unit="kg"))), "moodle").data
    question = etree.fromstring(data)[-1]
    assert question.get("type") == "shortanswer" and b"decimal" not in data
    assert question.xpath("answer/text/text()") == ["5/4", "5 / 4", "1 1/4", "1.25"]


@given(
    st.fractions(-9, 9, max_denominator=40).filter(lambda value: value.denominator > 1),
    st.sampled_from(["moodle", "gift", "canvas", "canvas-new", "qti21", "qti3"]),
)
def test_it_goes_out_exactly_and_comes_back_as_a_number(value, format):
    content = Numeric(ASKED, str(value), unit="kg")
    file = export(bank(item(content)), format)
    assert file.count("written") == 1
    assert import_bank("file", file.data).bank.items[0].content == content


@pytest.mark.parametrize(
    ("question", "key"), [("How far?", "1/2"), ("What fraction is left?", "0.25")]
)
def test_any_other_number_is_still_marked_as_one(question, key):
    assert b'type="numerical"' in export(bank(item(Numeric(question, key))), "moodle").data
