from quizwright.domain.questions import Cloze, Gap
from tests.exporters.student import collection, note, receive_text
from tests.plugin.study.test_anki import download
from tests.publishing import revise
from tests.studying import approve, edit, flashcards


def test_what_is_new_can_be_downloaded_twice(site, instructor, student):
    [fixed] = approve(site, instructor, *flashcards(1))
    with collection() as anki:
        download(anki, student)
        edit(site, instructor, fixed, answer="Quartz")
        student.post("/anki/deck", data={"new": ""})  # This download broke off.
        download(anki, student, new="")
        assert note(anki, fixed)["Answer"] == "Quartz"


def test_corrections_keep_what_a_student_wrote(site, instructor, student):
    [fixed] = approve(site, instructor, *flashcards(1))
    with collection() as anki:
        download(anki, student)
        edit(site, instructor, fixed, answer="Quartz")
        mine = note(anki, fixed)
        mine["My notes"] = "think of watches"
        anki.update_note(mine)
        assert "Download the corrections" in student.get("/anki/").text
        receive_text(anki, student.post("/anki/deck", data={"text": ""}).data)
        after = note(anki, fixed)
        assert (after["Answer"], after["My notes"]) == ("Quartz", "think of watches")


def test_a_card_that_became_a_cloze_is_listed_until_it_is_deleted(site, instructor, student):
    [card] = approve(site, instructor, *flashcards(1))
    with collection() as anki:
        download(anki, student)
        revise(site, instructor, card.id, content=Cloze("[[1]] is hard.", (Gap(1, "Quartz"),)))
        for _ in range(2):
            download(anki, student, new="")
            page = student.get("/anki/").text
            assert "up to date" not in page and card.content.question in page
        assert "Quartz" not in "".join(note(anki, card).fields)
        anki.remove_notes([note(anki, card).id])
        download(anki, student, deleted="")
        assert "Quartz" in "".join(note(anki, card).fields)
        assert "up to date" in student.get("/anki/").text
