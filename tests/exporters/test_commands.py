from dataclasses import replace

import pytest
from anki.collection import ImportAnkiPackageRequest
from click.testing import CliRunner

from quizwright.algebra.variants import pool
from quizwright.authoring import maths
from quizwright.bankfile import read_bank, write_bank
from quizwright.cli import main
from quizwright.domain.questions import Flashcard
from tests.exporters.banks import THEN, bank, item
from tests.exporters.student import collection, note, receive_text

SAME, FIXED, GONE, PENDING, NEW = (
    item(Flashcard(f"{name}?", "yes")) for name in ("Same", "Fixed", "Gone", "Pending", "New")
)


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line: CliRunner().invoke(main, line.split(), catch_exceptions=False)


def exported(run, name):
    assert run(f"import {name} --out back.json").exit_code == 0
    return {one.content.question: one for one in read_bank("back.json").items}


def test_only_approved_items_leave_unless_a_status_is_named(run):
    write_bank(bank(SAME, replace(NEW, status="ready")), "b.json")
    assert "Left out by status: 1 ready" in run("export b.json --format gift --out a.gift").stderr
    assert list(exported(run, "a.gift")) == ["Same?"]
    run("export b.json --format canvas --out a.zip --status ready,approved --draw 1")
    assert list(exported(run, "a.zip")) == ["Same?", "New?"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("export b.json --format anki --out a", "only 1 ready, 1 flagged; pass --status ready"),
        ("export b.json --format anki --out a --status done", "choose from draft"),
        ("export b.json --format csv --out a --status ready --draw 2", "cannot draw 2"),
        ("export b.json --format csv --out b.json --status ready", "the bank itself"),
        ("export none.json --format anki --out a", "none.json: No such file"),
        ("import none.xml --out a", "none.xml: No such file"),
        ("import b.json --out a", "needs no import"),
    ],
)
def test_a_mistake_gets_one_plain_message_and_no_file(run, tmp_path, line, message):
    write_bank(bank(replace(SAME, status="ready"), replace(NEW, status="flagged")), "b.json")
    result = run(line)
    assert result.exit_code == 1
    assert message in result.stderr.splitlines()[-1]
    assert [path.name for path in tmp_path.iterdir()] == ["b.json"]


def test_since_gives_only_the_changes_and_says_what_to_delete(run):
    write_bank(bank(SAME, FIXED, GONE, PENDING), "old.json")
    fixed = replace(FIXED, content=Flashcard("Fixed?", "no"))
    write_bank(bank(SAME, fixed, replace(PENDING, status="flagged"), NEW), "new.json")

    result = run("export new.json --since old.json --format moodle --out a.xml")
    assert result.stdout == f"{FIXED.id}\tFixed?\n{GONE.id}\tGone?\n"
    assert set(exported(run, "a.xml")) == {"Fixed?", "New?"}

    run("export new.json --since old.json --format anki --out a.apkg")
    cards = exported(run, "a.apkg")
    assert set(cards) == {"Fixed?", "New?", "Gone?"}
    assert cards["Gone?"].status == "retired"
    assert cards["Fixed?"].updated > THEN  # The hand edit left `updated` alone.

    assert "Nothing new" in run("export new.json --since new.json --format gift --out c").stderr


def test_since_lists_each_variant_and_prints_a_whole_paper(run):
    [problem] = maths.write_problems(maths.Request("ax + b = c", count=1, variants=4, seed=1))
    write_bank(bank(SAME, replace(problem, status="approved")), "old.json")
    write_bank(bank(SAME, NEW), "new.json")
    listed = run("export new.json --since old.json --format moodle --out a.xml").stdout
    assert [line[:36] for line in listed.splitlines()] == [str(one.id) for one in pool(problem)]
    assert "Wrote 2 items" in run("export new.json --since old.json --format print --out a").stderr


def test_corrections_for_anki_keep_what_a_student_wrote(run, tmp_path):
    write_bank(bank(SAME, FIXED), "old.json")
    write_bank(bank(SAME, replace(FIXED, content=Flashcard("Fixed?", "no"))), "new.json")
    run("export old.json --format anki --out a.apkg")
    run("export new.json --since old.json --format anki --corrections --out a.txt")
    with collection() as anki:
        anki.import_anki_package(ImportAnkiPackageRequest(package_path=str(tmp_path / "a.apkg")))
        mine = note(anki, FIXED)
        mine["My notes"] = "mine"
        anki.update_note(mine)
        receive_text(anki, (tmp_path / "a.txt").read_bytes())
        assert (note(anki, FIXED)["Answer"], note(anki, FIXED)["My notes"]) == ("no", "mine")
    assert run("export new.json --format gift --corrections --out b").exit_code == 2
