"""Files are written whole or not at all, and never over an input."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO, TextIOBase
from pathlib import Path
from typing import BinaryIO
from zlib import crc32

from kuromasu.errors import OutputError
from kuromasu.messages import system_reason
from vision.draw.look import PLAIN, Look
from vision.io.formats import EXTENSIONS, PAGED_FORMATS, format_named, format_returned


def usual_format(original: str | None, look: Look = PLAIN) -> str:
    """The format in which an input comes back. A clean board would gain nothing but blur from a photo's."""
    return format_returned(None if look.view == "clean" and original not in PAGED_FORMATS else original)


def format_for(name: str, original: str | None, look: Look = PLAIN) -> str:
    """The format that a name asks for; with no extension, the usual one."""
    if not (extension := Path(name).suffix):
        return usual_format(original, look)
    if file_format := format_named(extension):
        return file_format
    raise OutputError("extension", name=name, known=" ".join(known[0] for known in EXTENSIONS.values()))


def refuse_input(name: str, source: str | Path | None) -> None:
    with suppress(OSError, ValueError):
        if source and os.path.samefile(name, source):
            raise OutputError("is-input", name=name)


def make_folder(folder: str, name: str | None = None) -> None:
    """With its parents, where they are missing. `name` is the file that needs it."""
    try:
        with suppress(FileExistsError):
            os.makedirs(folder)
        os.stat(os.path.join(folder, "."))
    except OSError as error:
        raise OutputError("unwritable", name=name or folder, reason=system_reason(error)) from error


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


@contextmanager
def buffered(stream: BinaryIO, name: str) -> Iterator[BinaryIO]:
    """For a stream that is open already. Some formats are written out of order, and none may be left half written."""
    if isinstance(stream, TextIOBase) or not hasattr(stream, "write"):
        raise OutputError("not-a-binary-file", kind=type(stream).__name__)
    buffer = BytesIO()
    yield buffer
    try:
        stream.write(buffer.getvalue())
        stream.flush()
    except (OSError, ValueError) as error:  # the second from a file that is closed
        reason = system_reason(error) if isinstance(error, OSError) else str(error)
        raise OutputError("unwritable", name=name or type(stream).__name__, reason=reason) from error
