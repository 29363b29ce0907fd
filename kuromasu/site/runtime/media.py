"""Calls the media worker, which has the browser's decoders and encoders, and waits for its answer."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil
from typing import Any, NamedTuple

import browser
import numpy as np
from pyodide.ffi import to_js

from vision import deadline
from vision.arrays import Pixels
from vision.io.formats import FileError

_body = b""  # of the request that is being answered


class MediaReply(NamedTuple):
    value: Any
    data: Pixels  # flat

    @property
    def pixels(self) -> Pixels:
        return self.data.reshape(self.value["shape"])


def ask(operation: str, *arguments: object, data: bytes | Pixels = b"") -> MediaReply:
    """Runs one of the operations in workers/media.js. If that refuses a file, it raises FileError."""
    deadline.check()
    content = data if isinstance(data, bytes) else np.ascontiguousarray(data).reshape(-1).data
    reply = browser.askMedia(operation, json.dumps(arguments), to_js(content))
    value = json.loads(reply.value)
    if isinstance(value, dict) and "error" in value:
        raise FileError(value.pop("error"), **value)
    reply.data.assign_to(array := np.empty(reply.data.byteLength, np.uint8))
    browser.discard(reply.data)
    return MediaReply(value, array)


def decode(content: bytes, file_format: str, step: int, channels: int) -> tuple[Pixels, int]:
    """Returns a picture's pixels, `step` times smaller, and its longer side."""
    if content == _body and (size := browser.pictureSize()):
        width, height = size
        browser.copyPicture(pixels := np.empty((ceil(height / step), ceil(width / step), channels), np.uint8))
        return pixels, max(size)
    reply = ask("decode", file_format, step, channels, data=content)
    return reply.pixels, max(reply.value["sides"])


@contextmanager
def for_request(body: bytes) -> Iterator[None]:
    """If the body is a picture, the browser has decoded it already. What the request opens is freed at its end."""
    global _body
    _body = body
    try:
        yield
    finally:
        _body = b""
        browser.closeMedia()
