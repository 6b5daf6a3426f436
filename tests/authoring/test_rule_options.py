from collections import Counter
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from quizwright.authoring import check_items
from quizwright.authoring.balance import Balance
from quizwright.authoring.rules.options import arranged
from quizwright.domain.questions import Choice, Matching, Option, Pair
from tests.authoring.material import CELLS, NO_MODEL, Scripted, material, written

ROCKS = """
# Rocks
- Igneous rock - a rock that forms when magma cools and hardens
- Sedimentary rock - a rock that forms from layers of sand pressed together
- Metamorphic rock - a rock that is changed by heat and pressure underground
"""


def ready(items):
    return [item for item in items if item.status == "ready"]


def test_sibling_terms_are_matched_and_each_is_quoted():
    items = written(material(ROCKS), kinds=("matching",))
    [item] = ready(items)
    pairs = {pair.left: pair.right for pair in item.content.pairs}
    assert "magma" in pairs["Igneous rock"] and len(pairs) == len(item.evidence) == 3
    rejected = [replace(item, status="rejected")]
    assert written(material(ROCKS), existing=rejected, kinds=("matching",)) == []


def test_a_matching_item_with_crossed_pairs_is_flagged():
    [item] = written(material(ROCKS), kinds=("matching",))
    reader = Scripted(answers={pair.right: pair.left for pair in item.content.pairs})
    first, second, third = item.content.pairs
    crossed = (Pair(first.left, second.right), Pair(second.left, first.right), third)
    both = [replace(item, content=Matching("Match.", crossed)), item]
    wrong, right = check_items(both, replace(NO_MODEL, writer=reader))
    assert "answered_back" in [finding.check for finding in wrong.review.findings]
    assert right.status == "ready"


def test_choice_options_are_sibling_terms_with_one_key():
    items = ready(written(material(CELLS), kinds=("choice",), blooms=("remember",)))
    [ribosome] = [item.content for item in items if "proteins" in item.content.question]
    assert [option.text for option in ribosome.options if option.correct] == ["Ribosome"]
    wrong = {option.text: option.feedback for option in ribosome.options if not option.correct}
    assert len(wrong) >= 2 and set(wrong) <= {"Mitochondrion", "Lysosome", "Vacuole"}
    assert "sac of enzymes" in wrong["Lysosome"]
    assert len({[o.correct for o in item.content.options].index(True) for item in items}) > 1


def test_understanding_offers_the_meanings_of_other_terms():
    items = ready(written(material(CELLS), kinds=("choice",), blooms=("understand",)))
    [osmosis] = [item.content for item in items if "osmosis" in item.content.question]
    assert [("membrane" in option.text) for option in osmosis.options] == [
        option.correct for option in osmosis.options
    ]


def test_a_synonym_or_a_wider_term_is_no_wrong_option():
    more = """- Magmatic rock - a rock that forms when magma cools and hardens
- Volcanic foam - a light igneous rock that is full of gas bubbles
- Geode - a hollow stone that is lined with crystals"""
    items = written(material(ROCKS + more), kinds=("choice",), blooms=("remember",))
    offered = {
        next(o.text for o in item.content.options if o.correct): {
            o.text for o in item.content.options
        }
        for item in items
    }
    assert "Igneous rock" not in offered["Volcanic foam"]
    assert not any({"Igneous rock", "Magmatic rock"} <= options for options in offered.values())


def test_another_sources_definition_is_not_shown():
    secret = material("- Enzyme - a protein that speeds up a chemical reaction", "exam.md")
    own = material(ROCKS.rpartition("- Metamorphic")[0])
    items = written(own + secret, kinds=("choice",))
    ours = [item.content for item in items if item.evidence[0].source == "notes.md"]
    assert "Enzyme" in str(ours) and "protein" not in str(ours)


def test_true_and_false_are_balanced_and_a_false_one_is_explained():
    items = written(material(CELLS), kinds=("true_false",))
    answers = Counter(item.content.answer for item in ready(items))
    assert answers[False] >= 2 and abs(answers[True] - answers[False]) <= 1
    for item in items:
        assert item.content.answer or item.explanation not in ("", item.content.question)


@given(st.lists(st.permutations(range(1, 6)), min_size=30, max_size=40))
def test_no_position_is_right_much_more_often_than_another(lengths):
    balance, positions = Balance(), []
    for number, (own, *others) in enumerate(lengths):
        wrong = [Option(f"{number}{'x' * length}", False) for length in others]
        options = arranged(Option(f"{number}{'x' * own}", True), wrong, balance)
        balance.count(Choice("Which?", options))
        positions.append([option.correct for option in options].index(True))
    counts = [positions.count(position) for position in range(4)]
    assert max(counts) - min(counts) <= 2


def test_a_longer_distractor_is_brought_in_once_long_keys_are_ahead():
    balance, others = Balance(), ["a", "bb", "ccc", "a much longer one"]
    assert balance.rivals("the key", others, 3) == others[:3]
    balance.count(
        Choice("Which?", (Option("the key", True), *(Option(o, False) for o in others[:3])))
    )
    assert "a much longer one" in balance.rivals("the key", others, 3)
