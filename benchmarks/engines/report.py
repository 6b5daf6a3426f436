"""The figures as a Markdown table."""

from collections.abc import Iterable, Iterator, Mapping

from benchmarks.engines.workload import BATCH, Workload

_COLUMNS = (
    "Engine",
    "Prompt tokens/s",
    "Decode, batch 1",
    f"Decode, batch {BATCH}",
    "Same next token",
    "Peak memory",
    "Load",
    "Model",
    "Install",
)


def row(*cells: str) -> str:
    return f"| {' | '.join([*cells, *[''] * (len(_COLUMNS) - len(cells))])} |"


def heading() -> str:
    return f"{row(*_COLUMNS)}\n{row(*['---'] * len(_COLUMNS))}"


def engine_row(name: str, figures: Mapping[str, float]) -> str:
    return row(
        name,
        *_rates(figures[key] for key in ("prompt", "alone", "together")),
        f"{figures['same'] / figures['compared']:.0%} of {figures['compared']}",
        f"{figures['memory'] / 1e9:.2f} GB",
        f"{figures['load']:.1f} s",
        f"{figures['model'] / 1e9:.2f} GB",
        f"{figures['install'] / 1e6:,.0f} MB",
    )


def limit_rows(work: Workload, products: float, bandwidth: float) -> Iterator[str]:
    """A token costs a multiply-add for each weight, and a step reads each weight once.

    A prompt's tokens skip the embeddings, which every engine here keeps at eight bits.
    """
    arithmetic = products / (work.layer_weights + work.embedding_weights)
    for bits in (8, 4):
        steps = bandwidth / (work.layer_weights * bits / 8 + work.embedding_weights)
        decoding = (min(arithmetic, batch * steps) for batch in (1, BATCH))
        yield row(f"limit at {bits} bits", *_rates([products / work.layer_weights, *decoding]))


def _rates(rates: Iterable[float]) -> list[str]:
    return [f"{rate:.1f}" for rate in rates]
