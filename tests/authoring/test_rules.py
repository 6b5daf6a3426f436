from collections import Counter
from dataclasses import replace

import pytest

from quizwright.authoring import Brief
from quizwright.domain.errors import InvalidSetting
from quizwright.domain.summaries import Sentence, Summary
from quizwright.markup import to_plain
from tests.authoring.material import CELLS, material, written


def quotes(items):
    return [item.evidence[0].quote for item in items]


def test_it_stops_at_the_count_and_spreads_over_the_sections():
    items = written(material(CELLS), count=4)
    assert [item.status for item in items] == ["ready"] * 4
    sections = Counter(item.evidence[0].section for item in items)
    assert sections["Organelles"] <= 2 and sections["Transport"] >= 1


def test_it_ends_when_the_material_does_and_leaves_housekeeping_alone():
    items = written(material(CELLS), count=100)
    assert 8 <= len(items) == len(set(quotes(items)))
    assert {item.kind for item in items} == {"flashcard", "cloze"}
    assert "Office hours" not in {item.evidence[0].section for item in items}


def test_a_short_source_gets_its_share_beside_a_long_one():
    long = "\n".join(f"- Term{n}x - the name for grade {n} of a long list" for n in range(200))
    items = written(material(long, "long.md") + material(CELLS), count=12)
    assert Counter(item.evidence[0].source for item in items)["notes.md"] >= 3


def test_what_exists_is_not_written_again_even_if_rejected():
    first = [replace(item, status="rejected") for item in written(material(CELLS), count=4)]
    assert set(quotes(first)).isdisjoint(quotes(written(material(CELLS), existing=first)))


def test_understanding_asks_for_meanings():
    items = written(material(CELLS), blooms=("understand",))
    assert {item.bloom for item in items} == {"understand"}
    assert "What is meant by “osmosis”?" in [item.content.question for item in items]


def test_another_like_this_keeps_the_kind():
    like = next(item for item in written(material(CELLS)) if item.kind == "cloze")
    assert [
        item.kind for item in written(material(CELLS), existing=[like], like=like, count=2)
    ] == ["cloze"] * 2


def test_a_marked_phrase_is_taken_out_of_its_sentence():
    [item] = written(material("The **spleen** removes old red cells from the blood."))
    assert (item.status, item.origin.model) == ("ready", "none")
    assert item.content.question == "The [[1]] removes old red cells from the blood."


@pytest.mark.parametrize(
    "text",
    [
        "The spleen removes old red cells from the blood.",
        "The first electron microscope was built in Berlin in 1931.",
        "However, the **spleen** removes these old red cells from the blood.",
        "Fossil fuels burnt in power stations include coal, **petroleum** and natural gas.",
        "Chemical reactions in a closed vessel **conserve mass** at every temperature.",
        "- Alpine Fault: crosses the South Island of New Zealand",
    ],
)
def test_nothing_is_written_where_another_answer_could_be_right(text):
    assert written(material(text), kinds=("flashcard", "cloze", "choice", "true_false")) == []


@pytest.mark.parametrize(
    ("notes", "key"),
    [
        ("- Mid-ocean ridge - an undersea mountain chain where plates part", "mid-ocean ridge"),
        ("- Mantle plume - a column of hot rock that rises in the mantle", "mantle plume"),
        (
            "- Curie point - the heat at which iron loses its magnetism, found by Curie",
            "Curie point",
        ),
        ("- RNA splicing - the removal of introns from a new transcript", "RNA splicing"),
    ],
)
def test_a_key_in_mid_sentence_keeps_only_a_capital_of_its_own(notes, key):
    [item] = written(material(notes), kinds=("cloze",))
    assert item.content.question.startswith("The term ")
    assert item.content.gaps[0].answer == key


def test_a_meaning_that_names_its_term_or_fits_others_is_asked_the_other_way_round():
    notes = material("- Tariff: a tax on imports\n- Sea wall: a wall built to hold back the sea")
    assert {item.content.question for item in written(notes)} == {
        "What is meant by “tariff”?",
        "What is meant by “sea wall”?",
    }


def test_a_rare_word_that_may_be_a_name_opens_its_sentence():
    notes = material("- Vacuole - the compartment that stores water in a plant cell")
    [item] = written(notes, kinds=("cloze",))
    assert item.status == "ready" and item.content.filled().startswith("Vacuole is the name for ")


def test_a_term_that_is_defined_twice_is_asked_once_in_all_runs():
    notes = material(
        "An enzyme is a protein that speeds up a chemical reaction.\n\n"
        "- Enzyme - a biological catalyst that lowers activation energy"
    )
    first = written(notes)
    assert len(first) == 1 and written(notes, existing=first) == []


def test_a_section_that_was_rejected_as_not_relevant_goes_to_the_back():
    [first] = written(material(CELLS), count=1)
    rejected = [replace(first, status="rejected")]
    items = written(material(CELLS), existing=rejected, irrelevant=frozenset({first.id}), count=3)
    assert first.evidence[0].section not in {item.evidence[0].section for item in items}


def test_a_corrected_summary_is_used_but_the_upload_is_quoted():
    [excerpt] = material("- Ribosome - builds proteins from amino acids")
    corrected = Summary(
        (Sentence("In a cell, the ribosome builds proteins from amino acids.", (0,)),)
    )
    [item] = written([replace(excerpt, summary=corrected)], kinds=("cloze",))
    assert item.content.question == "In a cell, the [[1]] builds proteins from amino acids."
    assert quotes([item]) == ["Ribosome - builds proteins from amino acids"]


def test_source_text_shows_as_written_and_formulas_stay_whole():
    opening = "A markup language is any notation in which the authors of a page are free to write "
    notes = opening + r"\*stars\*, `<b>`, `[[2]]` and $x^2$ for \$5 or \$10."
    [item] = written(material(notes), kinds=("cloze",))
    shown = opening + "*stars*, <b>, [[2]] and $x^2$ for $5 or $10."
    assert to_plain(item.content.filled()) == shown


@pytest.mark.parametrize("asked", [{"count": 0}, {"kinds": ("essay",)}, {"blooms": ("create",)}])
def test_a_brief_that_cannot_be_met_is_refused(asked):
    with pytest.raises(InvalidSetting):
        Brief(**asked)


def test_a_marked_phrase_is_asked_under_its_heading():
    notes = "# Balkan Wars\n\nThe fighting in Thrace ended in 1913 with the **Treaty of London**."
    [item] = written(material(notes), kinds=("cloze",))
    assert item.content.question.startswith("Balkan Wars: The fighting")
