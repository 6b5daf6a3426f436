"""The child process that holds the engine, behind a loopback port and a key."""

import json
import secrets
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from quizwright.llm.child import serve_parent


def listen(options: dict[str, Any]) -> str:
    from quizwright.llm.local.engine import Engine

    key = f"Bearer {options.pop('key')}".encode()
    engine = Engine(Path(options.pop("folder")), **options)
    engine.start()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            if not secrets.compare_digest(self.headers.get("Authorization", "").encode(), key):
                self.send_error(401)
                return
            requests = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            answers = json.dumps(engine.answer(requests)).encode()
            self.send_response(200)
            self.end_headers()
            self.wfile.write(answers)

        def log_message(self, format: str, *args: object) -> None:
            return

    ThreadingHTTPServer.request_queue_size = 128
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}"


if __name__ == "__main__":
    serve_parent(listen)
