"""From material to checked items. A model writes them where there is one, and rules where not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from quizwright.authoring.bench import Bench
from quizwright.authoring.brief import WRITABLE_KINDS, Brief
from quizwright.authoring.model.drafts import LEVELS, Angle
from quizwright.authoring.model.finishing import SHARES
from quizwright.authoring.model.roles import author_for
from quizwright.authoring.model.writing import ModelWriting
from quizwright.authoring.rules import definition_items, matching_items, numeric_items
from quizwright.authoring.selection import worthy_windows
from quizwright.authoring.steering import leaning
from quizwright.domain.items import Item
from quizwright.domain.material import Excerpt, Retriever
from quizwright.domain.questions import Kind
from quizwright.llm import Models

_BY_RULE: tuple[Kind, ...] = ("flashcard", "cloze", "numeric")
"""With no model, nothing shows that a wrong option is wrong, so other kinds are by request."""
_BY_MODEL: tuple[Kind, ...] = ("choice", "flashcard", "cloze", "numeric")
"""A statement that the source bears out is often too easy, so those are by request."""


@dataclass
class _Stream:
    items: Iterator[Item]
    share: float
    drawn: int = 0


def write_items(
    material: Sequence[Excerpt],
    brief: Brief,
    models: Models,
    retriever: Retriever,
    existing: Sequence[Item] = (),
) -> Iterator[Item]:
    """Each item as it is checked, ready or flagged, until enough are ready or nothing is left.

    What an `existing` item asks is not asked again, whatever became of that item.
    """
    bench = Bench(brief, models, existing)
    streams = list(_streams(material, bench, retriever))
    while streams and bench.missing:
        stream = min(streams, key=lambda one: (one.drawn + 0.5) / one.share)
        if item := next(stream.items, None):
            stream.drawn += 1
            yield item
        else:
            streams.remove(stream)


def _streams(material: Sequence[Excerpt], bench: Bench, retriever: Retriever) -> Iterator[_Stream]:
    """Choose which streams write, and how many items each gets in twenty."""
    brief, kinds = bench.brief, _kinds(bench.brief, bench.models)
    lean = leaning(brief, bench.existing, retriever)
    worded = [kind for kind in kinds if kind in SHARES]
    author = author_for(bench.models)
    if worded and author and (angles := _angles(brief, bench.models)):
        quoted = [cited.quote for item in bench.existing for cited in item.evidence[:1]]
        found = worthy_windows(material, quoted)
        windows = {window: worth + lean(window.excerpt) for window, worth in found.items()}
        yield _Stream(ModelWriting(author, worded, bench).items(windows, angles), 16)
    elif worded and not author:
        yield _Stream(definition_items(material, worded, lean, bench), 16)
    if "matching" in kinds and "remember" in (brief.blooms or ("remember",)):
        yield _Stream(matching_items(material, bench), 2 * bench.weights["matching"])
    if "numeric" in kinds and "apply" in (brief.blooms or ("apply",)):
        yield _Stream(numeric_items(material, bench), 2 * bench.weights["numeric"])


def _kinds(brief: Brief, models: Models) -> Sequence[Kind]:
    if brief.like and brief.like.kind in WRITABLE_KINDS:
        return (brief.like.kind,)
    return brief.kinds or (_BY_MODEL if models.writer else _BY_RULE)


def _angles(brief: Brief, models: Models) -> tuple[Angle, ...]:
    """A small model that invents a case gets its key wrong more often than not."""
    allowed = (angle for angle in LEVELS if models.strong or angle != "case")
    return tuple(angle for angle in allowed if LEVELS[angle] in (brief.blooms or (LEVELS[angle],)))
