"""Texts to unit vectors, so that a dot product is a cosine."""

import json
import re
import zlib
from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from quizwright.llm.downloads import Announce, fetch_files

Vectors = NDArray[np.float32]

ENGLISH = "Xenova/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

_FILES = (
    "config.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "special_tokens_map.json",
    "onnx/model.onnx",
)
_WORD = re.compile(r"[^\W\u3040-\u9fff]+|[\u3040-\u9fff]")  # Chinese and Japanese have no spaces.


class Embedder(Protocol):
    @property
    def name(self) -> str: ...

    def embed(self, texts: Sequence[str]) -> Vectors:
        """One row for each text."""


class SentenceEmbedder:
    """A mean-pooled sentence model in ONNX form, which compares by meaning."""

    def __init__(self, repo: str, threads: int, announce: Announce) -> None:
        from fastembed import TextEmbedding
        from fastembed.common.model_description import ModelSource, PoolingType

        self.name = repo
        files = fetch_files(repo, _FILES, announce)
        self._size: int = json.loads(files["config.json"].read_bytes())["hidden_size"]
        if repo not in (model["model"] for model in TextEmbedding.list_supported_models()):
            TextEmbedding.add_custom_model(
                repo, PoolingType.MEAN, True, ModelSource(hf=repo), self._size
            )
        folder = files["config.json"].parent
        self._model = TextEmbedding(
            repo, str(folder), threads or None, specific_model_path=str(folder)
        )
        # The tokenizer file stops at 128 tokens, which is half of a passage, and pads to as many.
        tokenizer = self._model.model.tokenizer
        tokenizer.enable_truncation(256)
        tokenizer.enable_padding(**{**tokenizer.padding, "length": None})

    def embed(self, texts: Sequence[str]) -> Vectors:
        # Texts of like length share a batch, so little is spent on padding.
        order = sorted(range(len(texts)), key=lambda position: len(texts[position]))
        vectors = np.zeros((len(texts), self._size), dtype=np.float32)
        embedded = self._model.embed([texts[position] for position in order], batch_size=16)
        for position, vector in zip(order, embedded, strict=True):
            vectors[position] = vector
        return vectors


class WordEmbedder:
    """Hashed word counts: no download, and compares by shared words only."""

    name = "words"
    _SIZE = 1024

    def embed(self, texts: Sequence[str]) -> Vectors:
        vectors = np.zeros((len(texts), self._SIZE), dtype=np.float32)
        for vector, text in zip(vectors, texts, strict=True):
            for word in set(_WORD.findall(text.casefold())) or {""}:
                # Short words are mostly the common ones, and the first letters stand for the stem.
                vector[zlib.crc32(word[:6].encode()) % self._SIZE] += 1 if len(word) > 3 else 0.3
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)  # type: ignore[no-any-return]
