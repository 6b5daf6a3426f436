"""The first run, against a stand-in for Hugging Face that offers a tiny checkpoint."""

import hashlib
import json
import os
import struct
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from quizwright.domain.errors import ModelError
from quizwright.llm.downloads import built_once
from quizwright.llm.local.checkpoint import Checkpoint, Shape, tensor_names
from quizwright.llm.model_files import files_for

CONFIG = {
    "num_hidden_layers": 1,
    "hidden_size": 256,
    "num_attention_heads": 2,
    "num_key_value_heads": 2,
    "rms_norm_eps": 1e-6,
    "rope_theta": 1e4,
}
NAMES = [name for _, theirs in tensor_names(Shape.of(CONFIG)) for name in theirs]
MATRIX = np.random.default_rng(0).normal(size=(256, 256)).astype(np.float32)


def safetensors():
    header, data = {}, b""
    for name in NAMES:
        values = MATRIX[0] if "norm" in name else MATRIX
        span = [len(data), len(data) + values.nbytes]
        header[name] = {"dtype": "F32", "shape": values.shape, "data_offsets": span}
        data += values.tobytes()
    text = json.dumps(header).encode()
    return struct.pack("<Q", len(text)) + text + data


FILES = {
    "config.json": json.dumps(CONFIG).encode(),
    "tokenizer.json": b"{}",
    "model.safetensors.index.json": json.dumps({"weight_map": {"a": "one.safetensors"}}).encode(),
    "one.safetensors": safetensors(),
}


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        whole = FILES.get(self.path.rpartition("/")[2], b"")
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        self.send_response(404 if not whole else 206 if start else 200)
        self.send_header("X-Repo-Commit", "a" * 40)
        self.send_header("ETag", hashlib.sha256(whole).hexdigest())
        self.send_header("Content-Length", str(len(whole) - start))
        self.end_headers()
        return whole[start:]

    def do_GET(self):
        body = self.do_HEAD()
        if self.path.endswith(".safetensors"):
            body = self.server.tamper(body)
            self.server.sent.append(len(body))
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub(tmp_path):
    """`fetch` runs in its own process, because the library reads its address when imported."""
    script = (
        "import sys, pathlib, shutil, psutil; from quizwright.llm.model_files import files_for;"
        "exec(sys.argv[3]); files_for(sys.argv[1], pathlib.Path(sys.argv[2]), print)"
    )
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        place = {"HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}", "HF_HOME": str(tmp_path)}
        server.sent, server.tamper = [], lambda body: body
        server.fetch = lambda model="local", first="": subprocess.run(
            [sys.executable, "-c", script, model, tmp_path / "models", first],
            env=os.environ | place | {"HF_HUB_CACHE": str(tmp_path / "hub")},
            capture_output=True,
            text=True,
        )
        yield server
        server.shutdown()


def test_a_cut_download_resumes_and_only_the_converted_model_stays(hub, tmp_path):
    size = len(FILES["one.safetensors"])
    hub.tamper = lambda body: body[: size * 3 // 4]
    cut = hub.fetch()
    assert "once: 2 MB." in cut.stdout and "Could not download" in cut.stderr
    assert hub.fetch().returncode == 0 and hub.sent[1] <= size - 2**20
    assert not list(tmp_path.rglob("*.safetensors"))
    whole, scales = Checkpoint(tmp_path / "models" / "SmolLM3-3B-int8").matrix("0.qkv")
    assert np.abs(whole * scales - np.vstack([MATRIX] * 3)).max() < 0.02
    assert (hub.fetch().stdout, len(hub.sent)) == ("", 2)


def test_a_damaged_download_is_not_kept(hub, tmp_path):
    hub.tamper = lambda body: body[:-4] + b"oops"
    assert "was damaged" in hub.fetch().stderr
    assert not list(tmp_path.rglob("*.safetensors"))


@pytest.mark.parametrize(
    ("short", "said"),
    [
        ("shutil.disk_usage = lambda _: type('Disk', (), {'free': 9})", "of disk"),
        ("psutil.virtual_memory = lambda: type('Memory', (), {'total': 9})", "of memory"),
    ],
)
def test_room_is_checked_before_anything_large_is_fetched(hub, short, said):
    assert said in hub.fetch(first=short).stderr and not hub.sent


def test_a_file_that_the_hub_lacks_says_to_check_the_name(hub):
    assert "Check the name" in hub.fetch("hf:someone/else/model.gguf").stderr


@pytest.mark.parametrize(
    ("model", "advice"),
    [("gpt-4", "openai:NAME"), ("absent.gguf", "no such model file"), ("hf:a/b", "FILE.gguf")],
)
def test_a_wrong_model_name_says_what_is_allowed(model, advice, tmp_path):
    with pytest.raises(ModelError, match=advice):
        files_for(model, tmp_path, print)


def test_an_interrupted_conversion_leaves_nothing_that_looks_finished(tmp_path):
    def interrupted(path):
        path.write_text("half")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        built_once(tmp_path / "model", interrupted)
    assert (
        built_once(tmp_path / "model", lambda path: path.write_text("whole")).read_text() == "whole"
    )
    assert built_once(tmp_path / "model", interrupted).read_text() == "whole"
