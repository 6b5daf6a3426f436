"""A student's collection in the real Anki library."""

from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from anki.collection import Collection, ImportAnkiPackageRequest, ImportCsvRequest

from quizwright.exporters import export


@contextmanager
def collection():
    with TemporaryDirectory() as folder:
        opened = Collection(f"{folder}/collection.anki2")
        try:
            yield opened
        finally:
            opened.close()


def receive(anki, bank):
    path = Path(anki.path).with_name("deck.apkg")
    path.write_bytes(export(bank, "anki").data)
    return anki.import_anki_package(ImportAnkiPackageRequest(package_path=str(path))).log


def receive_text(anki, data):
    """With the settings that Anki's import window starts with."""
    (path := Path(anki.path).with_name("corrections.txt")).write_bytes(data)
    settings = anki.get_csv_metadata(str(path), None)
    return anki.import_csv(ImportCsvRequest(path=str(path), metadata=settings)).log


def note(anki, item):
    return anki.get_note(anki.db.scalar("SELECT id FROM notes WHERE guid = ?", str(item.id)))
