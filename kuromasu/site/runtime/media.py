"""Calls the media worker, which has the browser's decoders and encoders, and waits for its answer."""

import json
from typing import Any, NamedTuple

import browser
import numpy as np
from pyodide.ffi import to_js

from vision import deadline
from vision.arrays import Pixels
from vision.io.formats import FileError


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


def close_all() -> None:
    """Frees the PDFs and the videos that a request has opened."""
    browser.closeMedia()
