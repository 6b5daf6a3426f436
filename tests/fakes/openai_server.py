"""An OpenAI-compatible server on loopback, whose replies a test decides."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

KEY = "sk-test-0123456789"


def completion(content, finish_reason="stop", **more):
    message = {"role": "assistant", "content": content}
    choice = {"index": 0, "message": message, "finish_reason": finish_reason}
    return 200, {"id": "1", "object": "chat.completion", "model": "m", "choices": [choice], **more}


def error(status, code=None, message="No."):
    return status, {"error": {"message": message, "type": "error", "code": code}}


class OpenAIServer(ThreadingHTTPServer):
    """`reply` takes the last message's text, and returns a string or (status, body)."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.reply = lambda text: "OK"
        self.requests = []
        self.refusal = lambda request: None
        """Takes the whole request, and may return the (status, body) to send instead."""
        self.trickle = ""
        """From "headers" or from "body" on, a byte is sent every tenth of a second."""

    @property
    def inputs(self):
        return [request["messages"][-1]["content"] for request in self.requests]

    def handle_error(self, request, client_address):
        """A client that timed out has hung up."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        if self.headers["Authorization"] != f"Bearer {KEY}":
            reply = error(401, "invalid_api_key")
        else:
            text = request["messages"][-1]["content"]
            reply = self.server.refusal(request) or self.server.reply(text)
        status, body = completion(reply) if isinstance(reply, str) else reply
        is_page = isinstance(body, bytes)
        data = body if is_page else json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Type", "text/html" if is_page else "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.send_header("Retry-After-Ms", "1")
        if self.server.trickle == "headers":
            self.flush_headers()
            self._trickle(b"Padding: " + b"-" * 600)
        self.end_headers()
        (self._trickle if self.server.trickle else self.wfile.write)(data)

    def _trickle(self, data):
        for byte in data:
            self.wfile.write(bytes([byte]))
            time.sleep(0.1)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def openai_server(monkeypatch, home):
    with OpenAIServer() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        yield server
        server.shutdown()
