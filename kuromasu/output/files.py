"""Files are written whole or not at all, and never over an input."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path
from typing import BinaryIO
from zlib import crc32

from kuromasu.errors import OutputError
from kuromasu.messages import system_reason
from vision.io.formats import EXTENSIONS, format_named, format_returned


def format_for(name: str, original: str | None) -> str:
    """The format that a name asks for; with no extension, the one in which the input comes back."""
    if not (extension := Path(name).suffix):
        return format_returned(original)
    if file_format := format_named(extension):
        return file_format
    raise OutputError("extension", name=name, known=" ".join(known[0] for known in EXTENSIONS.values()))


def refuse_input(name: str, source: str | Path | None) -> None:
    with suppress(OSError, ValueError):
        if source and os.path.samefile(name, source):
            raise OutputError("is-input", name=name)


def unfinished(name: str, process: int) -> Path:
    """Where that process keeps the file until it is whole. The name is short, as the real one may be at the limit."""
    target = Path(os.path.realpath(name))
    return target.with_name(f".kuromasu-{process}-{crc32(os.fsencode(target.name)):08x}.part")


@contextmanager
def whole_file(name: str) -> Iterator[BinaryIO]:
    try:
        if os.path.exists(name) and not os.path.isfile(name):  # a pipe or a device is written to, not replaced
            with open(name, "wb") as stream, BytesIO() as buffer:
                yield buffer
                stream.write(buffer.getbuffer())
            return
        part = unfinished(name, os.getpid())
        try:
            with open(part, "w+b") as file:
                yield file
            part.replace(os.path.realpath(name))
        finally:
            with suppress(OSError):
                part.unlink()
    except OSError as error:
        raise OutputError("unwritable", name=name, reason=system_reason(error)) from error
