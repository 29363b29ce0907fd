"""Receives uploads. It admits only as many as the workers can soon process, so that time and memory stay bounded."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from itertools import islice

import anyio
from multipart import MultipartError, MultipartParser
from starlette.requests import Request

from kuromasu.errors import InputError, KuromasuError, LimitError
from kuromasu.source import MB, Source, from_bytes, together
from kuromasu.web.jobs.query import LONGEST_NAME

MAX_UPLOAD_MB = 60
UPLOAD_SECONDS = 120  # This is enough for 60 MB over poor Wi-Fi. A stalled upload must give up its place.
PLACES_A_WORKER = 3  # One is being processed, and two are uploading or waiting.
# The page stores a form as plain bytes and sends it with no Content-Type, so the boundary is taken from the body.
FIRST_BOUNDARY = re.compile(rb"--([ -~]{1,70})\r\nContent-Disposition: form-data", re.IGNORECASE)
MOST_SHOTS = 32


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


def uploaded(name: str, body: bytes) -> Source:
    """An upload is one file, or a multipart form whose files are shots of one puzzle."""
    if not (boundary := FIRST_BOUNDARY.match(body)):
        return from_bytes(name, body)
    size = len(body)
    try:
        # No part is spooled to disk. Latin-1 keeps the bytes of a file name, which need not be valid UTF-8.
        parser = MultipartParser(BytesIO(body), boundary[1], charset="latin-1", spool_limit=size, memory_limit=size)
        parts = list(islice(parser, MOST_SHOTS + 1))
    except MultipartError as error:
        raise InputError("form") from error
    if len(parts) > MOST_SHOTS:
        raise LimitError("too-many-shots", limit=MOST_SHOTS)
    names = [(part.filename or "").encode("latin-1").decode(errors="replace")[:LONGEST_NAME] for part in parts]
    shots = [from_bytes(own or name, part.raw) for own, part in zip(names, parts, strict=True)]
    return shots[0] if len(shots) == 1 else together(shots)


def _check_length(length: int) -> None:
    if length > MAX_UPLOAD_MB * MB:
        raise LimitError("upload-too-large", limit=MAX_UPLOAD_MB)
