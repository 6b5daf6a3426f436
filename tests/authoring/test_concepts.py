import json
from uuid import uuid4

import pytest
from click.testing import CliRunner

from quizwright.authoring.concepts import Names, only_quotes
from quizwright.cli import main
from quizwright.domain.items import Evidence, Item
from quizwright.domain.questions import Cloze, Flashcard, Gap
from tests.tutoring import ROCKS


def graph(tmp_path, text):
    (tmp_path / "notes.md").write_text(text)
    result = CliRunner().invoke(
        main, ["graph", str(tmp_path / "notes.md"), "--json", "--model", "none"]
    )
    assert result.exit_code == 0, result.output
    found = json.loads(result.stdout)
    names = {one["id"]: one["name"] for one in found["concepts"]}
    return found["concepts"], {
        (names[e["from"]], e["kind"], names[e["to"]]) for e in found["edges"]
    }


def test_graph_prints_concepts_with_both_kinds_of_edge(tmp_path):
    concepts, edges = graph(tmp_path, ROCKS + "\n## Homework\n\nA report is the work you hand in.")
    assert {("Lava", "part_of", "Melting"), ("Melting", "part_of", "Rocks")} <= edges
    assert {(a, b) for a, kind, b in edges if kind == "prerequisite"} == {
        ("Mineral", "Magma"),
        ("Magma", "Lava"),
        ("Lava", "Shield volcano"),
        ("Viscosity", "Shield volcano"),
    }
    assert all(one["description"] and one["evidence"] for one in concepts)
    assert not {"Homework", "Report"} & {one["name"] for one in concepts}
    assert graph(tmp_path, ROCKS)[0] == concepts


def test_a_glossary_defines_a_term_in_the_unit_that_uses_it(tmp_path):
    glossary = "## Glossary\n\n- Tephra: rock thrown out by a blast"
    concepts, edges = graph(tmp_path, f"{ROCKS}\nWind carries tephra far away.\n\n{glossary}")
    assert ("Tephra", "part_of", "Eruptions") in edges
    assert "Glossary" not in {one["name"] for one in concepts}


def test_names_are_found_in_the_plural_by_acronym_and_longest_first():
    mantle, plume, rate = uuid4(), uuid4(), uuid4()
    names = Names([("Mantle", mantle), ("Mantle plume", plume), ("Spreading rate (SR)", rate)])
    assert names.used_in("Mantle plumes alter the SR.") == [plume, rate]


@pytest.mark.parametrize(
    ("content", "quotes"),
    [
        (Cloze("Quartz is a(n) [[1]] that scratches glass.", (Gap(1, "oxide"),)), True),
        (Cloze("Quartz is a(n) [[1]] that never scratches glass.", (Gap(1, "oxide"),)), False),
        (Cloze("Quartz is a(n) [[1]] that scratches glass.", (Gap(1, "metal"),)), False),
        (Flashcard("Which oxide scratches glass?", "Quartz"), False),
    ],
)
def test_a_step_that_nobody_approves_must_be_its_quote(content, quotes):
    quote = Evidence("rocks.md", None, "Quartz is an oxide that scratches glass.")
    assert only_quotes(Item(content, evidence=(quote,))) == quotes
