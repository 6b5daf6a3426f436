"""The publisher's model, from which every engine's copy is made."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from quizwright.llm.downloads import fetch_files
from quizwright.llm.local.checkpoint import Checkpoint
from quizwright.llm.local.first_run import checkpoint_for
from quizwright.llm.model_files import DEFAULT_REPO
from quizwright.llm.weights import Weights
from quizwright.settings import load_settings

REPOS = {"default": DEFAULT_REPO, "small": "HuggingFaceTB/SmolLM2-135M-Instruct"}
_INDEX = "model.safetensors.index.json"


@dataclass(frozen=True)
class Original:
    files: Mapping[str, Path]
    checkpoint: Checkpoint
    """The product's own conversion."""


def fetched(repo: str) -> Original:
    shards, sharded = ["model.safetensors"], repo == DEFAULT_REPO
    if sharded:
        index = json.loads(fetch_files(repo, [_INDEX], print)[_INDEX].read_bytes())
        shards = sorted(set(index["weight_map"].values()))
    names = ["config.json", "tokenizer.json", "tokenizer_config.json", *shards]
    files = fetch_files(repo, names, print)
    folder = checkpoint_for(repo, sharded, load_settings().models_dir, print)
    return Original(files, Checkpoint(folder.resolve()))


def weights_in(files: Mapping[str, Path]) -> Weights:
    return Weights(*(path for name, path in files.items() if name.endswith(".safetensors")))
