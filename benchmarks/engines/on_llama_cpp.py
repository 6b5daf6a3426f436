"""Runs the model on llama.cpp's server: the one in the xllamacpp wheel, or another build."""

import atexit
import os
import secrets
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import httpx

from benchmarks.engines.workload import BATCH, Tokens
from quizwright.llm.llama_cpp.server import listen

_CONTEXT = 256
_ASKING_SECONDS = 15
"""For one prompt. A slower build is compared at fewer places."""


class LlamaCpp:
    def __init__(self, model: Path, threads: int, program: Path | None = None) -> None:
        key = secrets.token_urlsafe(32)
        if program:
            address = _started(program, model, threads, key)
        else:
            sizes = {"slots": BATCH, "context": _CONTEXT, "threads": threads}
            address = listen({"path": str(model), "key": key, **sizes})
        headers = {"Authorization": f"Bearer {key}"}
        self._client = httpx.Client(
            base_url=address, headers=headers, timeout=None, trust_env=False
        )

    def write(self, prompts: list[Tokens], steps: int) -> float:
        found = self._complete(prompts, n_predict=steps + 1, ignore_eos=True, cache_prompt=False)
        assert all(len(one["tokens"]) == steps + 1 for one in found)
        # The server's clock for this starts once the first token is chosen.
        return max(one["timings"]["predicted_ms"] for one in found) / 1000

    def likeliest(self, prompt: Tokens, last: int) -> Iterator[int]:
        """The server shows no odds within a prompt, so it is asked once for each place."""
        deadline = time.monotonic() + _ASKING_SECONDS
        for end in range(len(prompt) - last, len(prompt)):
            [found] = self._complete([prompt[: end + 1]], n_predict=1, id_slot=0)
            yield found["tokens"][0]
            if time.monotonic() > deadline:
                return

    def _complete(self, prompts: list[Tokens], **options: object) -> list[dict[str, Any]]:
        greedy = {"samplers": ["top_k"], "top_k": 1, "return_tokens": True}
        reply = self._client.post("/completion", json={"prompt": prompts, **greedy, **options})
        found = reply.raise_for_status().json()
        return found if len(prompts) > 1 else [found]


def _started(program: Path, model: Path, threads: int, key: str) -> str:
    """The address of a `llama-server`, set up as the product sets up the wheel's."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = (
        f"--host 127.0.0.1 --port {port} --threads {threads} --parallel {BATCH} --gpu-layers 0 "
        f"--ctx-size {BATCH * _CONTEXT} --flash-attn off --no-mmap"
    )
    server = subprocess.Popen(
        [program, "--model", model, *options.split()],
        stdout=sys.stderr,
        env=os.environ | {"LLAMA_API_KEY": key},
    )
    atexit.register(server.kill)
    address = f"http://127.0.0.1:{port}"
    with httpx.Client(trust_env=False) as client:
        while server.poll() is None:
            with suppress(httpx.TransportError):
                if client.get(f"{address}/health").is_success:
                    return address
            time.sleep(0.1)
    raise RuntimeError(f"{program} stopped with status {server.returncode}.")
