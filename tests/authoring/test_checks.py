from dataclasses import replace

import pytest

from quizwright.authoring import check_items, quick_review
from quizwright.bankfile import read_bank
from quizwright.domain.items import Evidence, Item
from quizwright.domain.questions import Choice, Cloze, Flashcard, Gap, Option, TrueFalse
from tests.authoring.material import NO_MODEL, Scripted

QUOTE = "The liver produces bile, and the gallbladder stores it until a meal."
GOOD = Flashcard("Which organ produces bile?", "The liver")


def item(content, quote=QUOTE, **fields):
    return Item(content, evidence=(Evidence("gut.pdf", 2, quote),), **fields)


def choice(question, key, *others):
    return Choice(question, (Option(key, True), *(Option(text, False) for text in others)))


def checks(reviewed):
    return {finding.check for finding in reviewed.findings}


@pytest.mark.parametrize(
    ("content", "check"),
    [
        (Flashcard("Which organ produces bile?", "The pancreas"), "supported"),
        (Flashcard("Which organ does not produce bile?", "The liver"), "supported"),
        (Flashcard("Which organ produces 500 ml of bile?", "The liver"), "supported"),
        (Flashcard("Which organ filters alcohol from the blood?", "The liver"), "supported"),
        (Flashcard("What does it produce?", "Bile"), "standalone"),
        (Flashcard("According to the text, what produces bile?", "The liver"), "standalone"),
        (Flashcard("What does this organ store?", "Bile"), "standalone"),
        (Flashcard("What is the liver, which produces bile?", "The liver"), "giveaway"),
        (Cloze("The [[1]] produces liver bile.", (Gap(1, "liver"),)), "giveaway"),
        (choice("What produces bile?", "Liver", "Colon", "None of the above"), "options"),
        (choice("What produces bile?", "Liver", "Colon", "Colon"), "options"),
        (
            choice("What does the liver do?", "It produces bile until a meal", "Rests", "Grows"),
            "options",
        ),
    ],
)
def test_each_flaw_is_found_and_lowers_the_score(content, check):
    review = quick_review(item(content))
    assert check in checks(review)
    assert review.score < quick_review(item(GOOD)).score


def test_an_item_with_no_quote_is_not_called_checked():
    assert checks(quick_review(Item(GOOD))) == {"cited"}


@pytest.mark.parametrize(
    ("content", "status"),
    [
        (GOOD, "ready"),
        (Flashcard("Which organ produces bile?", "The gallbladder"), "flagged"),
        (choice("Which organ produces bile?", "Liver", "Gallbladder", "Colon"), "ready"),
        (choice("Which organ produces bile?", "Gallbladder", "Liver", "Colon"), "flagged"),
        (Cloze("The [[1]] produces bile.", (Gap(1, "liver"),)), "ready"),
        (Cloze("The [[1]] produces bile.", (Gap(1, "gallbladder"),)), "flagged"),
        (TrueFalse("The liver produces bile.", True), "ready"),
        (TrueFalse("The liver produces bile.", False), "flagged"),
        (TrueFalse("The colon produces bile.", False), "ready"),
        (TrueFalse("The colon produces bile.", True), "flagged"),
    ],
)
def test_a_blind_reader_catches_a_wrong_key_whose_words_are_in_the_quote(content, status):
    reader = Scripted(believes=lambda claim: "liver" in claim, answers={"produces": "Liver"})
    [checked] = check_items([item(content)], replace(NO_MODEL, writer=reader))
    assert checked.status == status
    assert ("answered_back" in checks(checked.review)) == (status == "flagged")


def test_the_same_fact_in_other_words_is_a_duplicate_but_a_sibling_is_not(real_models):
    items = [
        item(GOOD),
        item(Cloze("The [[1]] produces bile.", (Gap(1, "liver"),))),
        item(Flashcard("Which organ stores bile?", "The gallbladder")),
    ]
    found = ["duplicate" in checks(checked.review) for checked in check_items(items, real_models)]
    assert found == [False, True, False]


def test_a_rejected_item_cannot_come_back(real_models):
    [checked] = check_items([item(GOOD)], real_models, [item(GOOD, status="rejected")])
    assert checks(checked.review) == {"duplicate"}


def test_checks_change_neither_content_nor_a_persons_verdict(real_models, shared):
    items = read_bank(shared / "banks" / "awkward.json").items
    for before, after in zip(items, check_items(items, real_models), strict=True):
        assert (after.id, after.content, after.updated) == (
            before.id,
            before.content,
            before.updated,
        )
        assert after.status == ("flagged" if before.status == "draft" else before.status)
        assert 0 <= after.review.score <= 1


def test_a_verb_that_does_not_agree_is_found():
    def checks(meaning):
        card = Flashcard(f"What is the term for {meaning}?", "Bile")
        return {one.check for one in quick_review(item(card)).findings}

    assert "grammar" in checks("fluids that helps digestion")
    assert "grammar" not in checks("a mixture of fluids that helps digestion")


@pytest.mark.parametrize(
    ("question", "level"),
    [
        ("Which organ produces bile?", "remember"),
        ("Explain why bile is stored.", "understand"),
        ("Design an experiment that measures bile flow.", "create"),
    ],
)
def test_an_item_with_no_bloom_level_is_given_one(question, level):
    [checked] = check_items([item(Flashcard(question, "The liver"))], NO_MODEL)
    assert checked.bloom == level
