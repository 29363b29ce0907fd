"""Takes in only as many uploads as the workers can soon do, so that time and memory stay bounded."""

from collections.abc import Iterator
from contextlib import contextmanager

import anyio
from starlette.requests import Request

from kuromasu.errors import KuromasuError, LimitError
from kuromasu.source import MB

MAX_UPLOAD_MB = 60
UPLOAD_SECONDS = 120  # 60 MB over poor Wi-Fi; a stalled upload must give its place back
PLACES_A_WORKER = 3  # one at work, and two uploading or waiting


class Admission:
    def __init__(self, workers: int) -> None:
        self._free = PLACES_A_WORKER * workers

    @contextmanager
    def place(self, request: Request) -> Iterator[None]:
        """Refuses before any of the body is read."""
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
    """The body, in memory. One that does not declare its length is read no further than the limit."""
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
