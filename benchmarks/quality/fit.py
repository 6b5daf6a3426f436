"""Fits the rank to the judged drafts, and finds the threshold for `ready`."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from benchmarks.fitting import auc, fit_odds, held_out
from benchmarks.quality.sheet import Record
from quizwright.authoring.checks import rank

_PENALTY = 25
_RULED_OUT = ("answered_back", "options")


def fit(drafts: Sequence[Record], verdicts: Mapping[str, Record], ready: float) -> None:
    """Each figure printed is from weights that were fitted without that draft's file."""
    names = list(dict.fromkeys(["constant", *(name for one in drafts for name in one["signals"])]))
    x = np.array([[one["signals"].get(name, 0) for name in names] for one in drafts], float)
    good, correct = (
        np.array([verdicts[one["id"]][field] == wanted for one in drafts])
        for field, wanted in (("usable", "yes"), ("correct", True))
    )
    odds = held_out(
        [one["file"] for one in drafts], lambda r: x @ fit_odds(x[r], good[r], _PENALTY)
    )
    print(f"{len(drafts)} drafts, {good.mean():.0%} usable, AUC {auc(odds, good):.2f}")
    passed = np.array([not _ruled_out(one) for one in drafts])
    passed &= np.array([one["item"]["kind"] == "flashcard" for one in drafts])
    for threshold in np.arange(0.4, 0.9, 0.05):
        if (kept := passed & (1 / (1 + np.exp(-odds)) >= threshold)).any():
            shares = f"{good[kept].mean():.0%} usable, {1 - correct[kept].mean():.0%} bad keys"
            print(f"from {threshold:.2f}: {kept.sum()} flashcards, {shares}")
    weights = dict(zip(names, fit_odds(x, good, _PENALTY).round(3).tolist(), strict=True))
    text = json.dumps({"ready": ready, "weights": weights}, indent=2)
    Path(rank.__file__).with_suffix(".json").write_text(text + "\n", encoding="utf-8")


def _ruled_out(draft: Record) -> bool:
    return any(one["check"] in _RULED_OUT for one in draft["item"]["review"]["findings"])
