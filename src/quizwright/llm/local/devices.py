"""Where the network runs: on a GPU that OpenVINO supports and that reads properly, or the CPU."""

import numpy as np

from quizwright.llm.local.checkpoint import Checkpoint
from quizwright.llm.local.graph import Adapter
from quizwright.llm.local.network import Network
from quizwright.llm.local.prompting import Prompting
from quizwright.llm.local.runtime import ov

_KNOWN = "The days of the week are Monday, Tuesday, Wednesday, Thursday, Friday, Saturday"
_LEAST_ODDS = -0.5
"""The mean log-probability that any working model gives to the end of that sentence."""


def best_network(
    checkpoint: Checkpoint, adapter: Adapter, threads: int, device: str, prompting: Prompting
) -> Network:
    """`device` is `auto` or `cpu`. Some GPUs overflow in half precision, and say nothing."""
    if device == "auto" and any(name.startswith("GPU") for name in ov.Core().available_devices):
        network = Network(checkpoint, adapter, device="GPU")
        if reads_properly(network, prompting):
            return network
        raise RuntimeError("error: the GPU gives wrong results. Set QUIZWRIGHT_DEVICE=cpu")
    return Network(checkpoint, adapter, threads)


def reads_properly(network: Network, prompting: Prompting) -> bool:
    tokens = prompting.tokens(_KNOWN)
    sees = np.tri(len(tokens), len(tokens) + 1, 1, dtype=bool)
    sees[:, 0] = False
    plain = [False] * len(tokens)
    states, _ = network.read(tokens, range(len(tokens)), sees, plain, network.blank(1))
    return bool(network.odds(states[-7:-1].copy())[range(6), tokens[-6:]].mean() > _LEAST_ODDS)
