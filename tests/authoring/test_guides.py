import pytest

from quizwright.authoring.concepts import Guide, Names, among_few, checked, part_of_the_key
from quizwright.authoring.concepts.telling import gives_away
from quizwright.domain.items import Evidence, Item
from quizwright.domain.questions import Choice, Flashcard, Option

MEANING = "The sinking of one dense plate beneath another into the mantle"
CITED = (Evidence("plates.md", None, f"Subduction: {MEANING.lower()}"),)
EXPLAIN = Item(Flashcard("What is meant by “subduction”?", MEANING), evidence=CITED)


@pytest.mark.parametrize(
    ("hint", "key", "tells"),
    [
        ("Think of what subducts.", "Subduction", True),
        ("It is the reverse of the normal one.", "A reverse fault", True),
        ("Which fault does squeezing make?", "A reverse fault", False),
        ("A dense plate sinks.", MEANING, True),
        ("Think of two plates that meet.", MEANING, False),
        ("Think of where the hotspot lies.", "A hot spot", True),
        ("It is written % in code.", "%", True),
        ("It is more than 7 km.", "35", False),
    ],
)
def test_a_hint_may_not_have_the_words_that_the_key_adds(hint, key, tells):
    assert gives_away(hint, "Which fault or process is it?", key) == tells


@pytest.mark.parametrize(
    ("ask", "reply", "kept"),
    [
        ("Which layer lies below a trench?", "the mantle.", True),
        ("Which layer lies below a trench?", "the core", False),
        ("Is it the mantle that lies below?", "mantle", False),
        ("Where does a dense plate sink beneath another?", "mantle", False),
        ("Name the layer below", "mantle", False),
        ("Which layer lies 40 km down?", "mantle", False),
        ("Which layer lies below a trench?", "", False),
    ],
)
def test_a_smaller_question_needs_its_answer_in_the_source_and_not_in_itself(ask, reply, kept):
    guide = checked(Guide("Think of what happens at a trench.", ask, reply), EXPLAIN)
    assert guide.hint and bool(guide.ask) == bool(guide.reply) == kept


def test_code_asks_for_one_word_of_an_explanation():
    cloze = part_of_the_key(EXPLAIN, Names([("Mantle", EXPLAIN.id)])).content
    assert cloze.gaps[0].answer == "mantle" and cloze.filled().endswith(MEANING)


def test_code_narrows_a_choice_to_two():
    options = tuple(Option(text, text == "Basalt") for text in ("Chalk", "Basalt", "Granite"))
    few = among_few(Item(Choice("Which is lava?", options), evidence=CITED), ()).content
    assert few.options == options[1:]
