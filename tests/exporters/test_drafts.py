"""How items that no one has approved arrive in an LMS."""

import io
import re
from dataclasses import replace
from zipfile import ZipFile

import pytest
from lxml import etree

from quizwright.domain.questions import Flashcard
from quizwright.exporters import export, import_bank
from tests.exporters.banks import bank, item

APPROVED = item(Flashcard("Sure?", "yes"))
MIXED = bank(APPROVED, replace(item(Flashcard("Unread?", "yes")), status="ready"))


def text_of(source, format):
    package = ZipFile(io.BytesIO(export(source, format).data))
    return "".join(package.read(name).decode() for name in package.namelist())


def test_moodle_keeps_them_out_of_the_quizs_category():
    questions = etree.fromstring(export(MIXED, "moodle").data)
    assert [one.findtext("*/text") for one in questions] == [
        "$course$/top/Tides",
        "Sure?",
        "$course$/top/[Draft] Tides",
        "[unreviewed draft] Unread?",
    ]
    lines = re.findall(
        r"^(?:\$CATEGORY: |::)(.*?)(?:::|$)", export(MIXED, "gift").data.decode(), re.M
    )
    assert lines == [one.findtext("*/text") for one in questions]


@pytest.mark.parametrize("format", ["canvas", "canvas-new", "canvas-bank", "qti21", "qti3"])
def test_a_package_is_named_as_a_draft_and_cannot_replace_the_real_one(format):
    draft, real = text_of(MIXED, format), text_of(replace(MIXED, items=(APPROVED,)), format)
    assert "[Draft] Tides" in draft and "[unreviewed draft] Unread?" in draft
    assert MIXED.id.hex in real and MIXED.id.hex not in draft and "raft" not in real
    if format == "canvas":
        assert "<available>false</available>" in draft


@pytest.mark.parametrize("format", ["moodle", "gift", "canvas", "qti3"])
def test_the_mark_does_not_come_back_in_a_title(format):
    assert import_bank("file", export(MIXED, format).data).bank.title == "Tides"
