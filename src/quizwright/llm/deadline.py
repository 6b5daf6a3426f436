"""An HTTP client whose timeout is a deadline. The library's own starts again at every byte."""

import time
from concurrent.futures import Future
from contextlib import closing
from threading import Thread
from typing import Any

import httpx2
import openai


class DeadlineClient(openai.DefaultHttpxClient):
    def __init__(self, seconds: float, trust_env: bool) -> None:
        super().__init__(trust_env=trust_env)
        self._seconds = seconds

    def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        ends, arrival = time.monotonic() + self._seconds, Future[httpx2.Response]()

        def fetch() -> None:
            try:
                arrival.set_result(self._whole(request, options | {"stream": True}, ends))
            except Exception as error:
                arrival.set_exception(error)

        # In a thread, because a read cannot be interrupted, and the headers may trickle too.
        Thread(target=fetch, daemon=True).start()
        try:
            return arrival.result(self._seconds)
        except TimeoutError as error:
            raise httpx2.ReadTimeout("The deadline passed.", request=request) from error

    def _whole(
        self, request: httpx2.Request, options: dict[str, Any], ends: float
    ) -> httpx2.Response:
        """Hangs up once it is late, so that the server can stop working."""
        body = bytearray()
        with closing(super().send(request, **options)) as response:
            for chunk in response.iter_raw():
                if time.monotonic() > ends:
                    raise TimeoutError
                body += chunk
        return httpx2.Response(
            response.status_code, headers=response.headers, content=bytes(body), request=request
        )
