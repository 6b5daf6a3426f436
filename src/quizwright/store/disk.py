"""A full disk, as each kind of storage reports it."""

import errno
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from quizwright.domain.errors import DiskFull

_LEAST_FREE = 2**20
_POSTGRES_DISK_FULL = "53100"
_WORDINGS = ("database or disk is full", "No space left on device")
"""SQLite's and the system's. Chroma passes them on as text alone."""


def is_full(folder: Path | str) -> bool:
    return shutil.disk_usage(folder).free < _LEAST_FREE


def means_full(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    if hasattr(error, "sqlstate"):
        return bool(error.sqlstate == _POSTGRES_DISK_FULL)
    return any(wording in str(error) for wording in _WORDINGS)


@contextmanager
def disk_failures(what: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if means_full(error):
            raise DiskFull(what) from error
        raise
