from itertools import permutations

from hypothesis import given
from hypothesis import strategies as st

from quizwright.ingest import read_bytes
from quizwright.ingest.likeness import KINDRED, likeness


def document(lines):
    return read_bytes("notes.md", "\n\n".join(lines).encode())


def lecture(name, lines=20):
    return [" ".join(f"{name}{line}x{word}" for word in range(10)) + "." for line in range(lines)]


def test_three_files_on_one_subject_are_not_versions_of_each_other(examples):
    files = [read_bytes(one.name, one.read_bytes()) for one in examples.glob("tectonics-*")]
    assert len(files) == 3
    assert max(likeness(*pair) for pair in permutations(files, 2)) < KINDRED / 2


@given(st.permutations(lecture("old")), st.integers(12, 20), st.integers(0, 60))
def test_a_file_that_keeps_most_of_the_old_in_any_order_is_a_version(lines, kept, added):
    new = document(lines[:kept] + lecture("new", added))
    assert likeness(document(lecture("old")), new) >= KINDRED


def test_a_corrected_sentence_is_a_version_and_a_short_excerpt_is_not():
    assert (
        likeness(document(["The limit is 200 km."]), document(["The limit is 175 km."])) >= KINDRED
    )
    assert likeness(document(lecture("old")), document(lecture("old", 2))) == 0
