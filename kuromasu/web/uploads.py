"""Receives uploads. It admits only as many as the workers can soon process, so that time and memory stay bounded."""

from collections.abc import Iterator
from contextlib import contextmanager

import anyio
from starlette.requests import Request

from kuromasu.errors import KuromasuError, LimitError
from kuromasu.source import MB
from kuromasu.web.protocol import MAX_UPLOAD_MB

UPLOAD_SECONDS = 120  # This is enough for 60 MB over poor Wi-Fi. A stalled upload must give up its place.
PLACES_A_WORKER = 3  # One is being processed, and two are uploading or waiting.


class Admission:
    def __init__(self, workers: int) -> None:
        self._free = PLACES_A_WORKER * workers

    @contextmanager
    def place(self, request: Request) -> Iterator[None]:
        """Takes a place for the request, or refuses it before any of its body is read."""
        length = request.headers.get("content-length", "")
        _check_length(int(length) if length.isdecimal() else 0)
        if not self._free:
            raise KuromasuError("busy")
        self._free -= 1
        try:
            yield
        finally:
            self._free += 1


async def upload(request: Request) -> bytes:
    """Reads the body into memory. One with no declared length is read no further than the limit."""
    body = bytearray()
    with anyio.move_on_after(UPLOAD_SECONDS):
        async for chunk in request.stream():
            _check_length(len(body) + len(chunk))
            body += chunk
        return bytes(body)
    raise KuromasuError("upload-stalled")


def _check_length(length: int) -> None:
    if length > MAX_UPLOAD_MB * MB:
        raise LimitError("upload-too-large", limit=MAX_UPLOAD_MB)
