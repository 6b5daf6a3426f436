"""Opens the models that the settings name."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

from quizwright.llm.downloads import Announce
from quizwright.llm.embeddings import Embedder, SentenceEmbedder, WordEmbedder
from quizwright.llm.hosted import GREETING, Server, endpoint_for, server_from_environment
from quizwright.llm.llama_cpp.model import SLOTS, GgufModel
from quizwright.llm.local.model import BATCH, LocalModel
from quizwright.llm.model_files import Converted, files_for
from quizwright.llm.reply_cache import ReplyCache
from quizwright.llm.writer import Writer
from quizwright.settings import Settings

_MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


@dataclass(frozen=True)
class Models:
    """With the model `none` there is no writer."""

    embedder: Embedder
    writer: Writer | None = None
    strong: bool = False
    """Whether the writer is trusted with the larger tasks. Never true without a writer."""

    @property
    def name(self) -> str:
        """What items record as their model."""
        return self.writer.name if self.writer else "none"


def _silent(_: str) -> None:
    return


@contextmanager
def open_models(
    settings: Settings,
    on_download: Announce = _silent,
    *,
    server: Server | None = None,
    beside: Models | None = None,
) -> Iterator[Models]:
    """`server` stands in for the OPENAI_ variables. `beside` lends its embedder."""
    # The writer comes first, so that its engine loads while the embedder does.
    with open_writer(settings, on_download, server) as writer:
        embedder = beside.embedder if beside else open_embedder(settings, on_download)
        yield Models(embedder, writer, writer is not None and settings.is_strong)


def open_embedder(settings: Settings, on_download: Announce = _silent) -> Embedder:
    if settings.embeddings == WordEmbedder.name:
        return WordEmbedder()
    if settings.embeddings == "multilingual":
        from quizwright.llm.converted_embedder import ConvertedEmbedder

        return ConvertedEmbedder(_MULTILINGUAL, settings.models_dir, settings.threads, on_download)
    return SentenceEmbedder(settings.embeddings, settings.threads, on_download)


@contextmanager
def open_writer(
    settings: Settings, on_download: Announce = _silent, server: Server | None = None
) -> Iterator[Writer | None]:
    if settings.model == "none":
        yield None
        return
    cache = ReplyCache(settings.home / "replies.sqlite3")
    if settings.model.startswith("openai:"):
        hosted = _hosted(settings, server or server_from_environment(), cache)
        task, text = GREETING
        # A wrong key or address should show before the embedder is downloaded, not after.
        hosted.ask(task, [text])
        yield hosted
        return
    files = files_for(settings.model, settings.models_dir, on_download)
    if isinstance(files, Converted):
        with closing(LocalModel(*files, settings)) as local:
            name, size = files.folder.name.removesuffix("-int8"), settings.batch_size or BATCH
            tuned = local.probe if files.adapter else None
            yield Writer(name, local.identity, size, BATCH, local.complete, cache, tuned=tuned)
    else:
        with closing(GgufModel(files, settings)) as gguf:
            size = settings.batch_size or SLOTS
            yield Writer(files.stem, gguf.identity, size, SLOTS, gguf.complete, cache)


def _hosted(settings: Settings, server: Server, cache: ReplyCache) -> Writer:
    from quizwright.llm.chat import Chat

    endpoint = endpoint_for(settings, server)
    return Writer(
        settings.model,
        f"{endpoint.base_url} {endpoint.model}",
        settings.batch_size or settings.concurrency,
        settings.concurrency,
        Chat(endpoint).complete,
        cache,
        settings.spare_tokens,
    )
