"""Model files from Hugging Face, fetched once and announced before they start."""

import logging
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from quizwright.domain.errors import ModelError, ModelUnavailable

Announce = Callable[[str], None]
"""Tells the person who is waiting that something slow is about to happen."""


def cached_file(repo: str, filename: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    found = try_to_load_from_cache(repo, filename)
    return Path(found) if isinstance(found, str) else None


def fetch_files(repo: str, filenames: Sequence[str], announce: Announce) -> dict[str, Path]:
    """The files' paths, by name. What is already on disk is used without touching the network."""
    import huggingface_hub as hub

    # The library logs each retry, and advice about tokens, over our one-line messages.
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    paths = {name: path for name in filenames if (path := cached_file(repo, name))}
    missing = [name for name in filenames if name not in paths]
    with explaining(repo):
        if missing:
            size = sum(
                hub.get_hf_file_metadata(hub.hf_hub_url(repo, name)).size or 0 for name in missing
            )
            announce(f"Downloading {repo} from Hugging Face, once: {size / 1e6:,.0f} MB.")
        for name in missing:
            paths[name] = Path(hub.hf_hub_download(repo, name))
    return paths


@contextmanager
def explaining(repo: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # The library passes on its HTTP client's errors, and the disk's.
        raise _explained(repo, error) from error


def built_once(target: Path, build: Callable[[Path], None]) -> Path:
    """Have `build` write `target` unless it exists. A half-written one is never seen."""
    if target.exists():
        return target
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{target}.lock"):
        if not target.exists():
            workshop = target.with_name(f"{target.name}.partial")
            shutil.rmtree(workshop, ignore_errors=True)
            workshop.mkdir()
            try:
                build(workshop / target.name)
                (workshop / target.name).rename(target)
            finally:
                shutil.rmtree(workshop, ignore_errors=True)
    return target


def _explained(repo: str, error: Exception) -> ModelError:
    status = getattr(getattr(error, "response", None), "status_code", None)
    if status in (401, 403, 404) or isinstance(error, ValueError):
        return ModelError(
            f"Hugging Face does not offer the files of {repo}. Check the name, "
            "and set HF_TOKEN if the model is gated."
        )
    cause = str(error).partition("\n")[0][:120] or type(error).__name__
    return ModelUnavailable(
        f"Could not download {repo} from Hugging Face ({cause}). Check the connection and the "
        "free disk space, then try again; --model none needs no download."
    )
