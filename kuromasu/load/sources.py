"""Reads a file, a stream or a Python object into a Source."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, TypeGuard

from kuromasu.errors import InputError, file_errors
from kuromasu.messages import system_reason
from kuromasu.source import MAX_TEXT_MB, MB, Source, check_length, from_bytes, from_text, is_link, parse_text, together
from solver import formats
from vision.io.formats import HEAD, VIDEO_EXTENSIONS, format_of

if TYPE_CHECKING:
    from PIL.Image import Image

DESCRIPTORS = ("/dev/stdin", "/dev/fd/", "/proc/self/fd/")


class Shots:
    """Views of one puzzle, in the order in which they were taken. Each is a picture or a video, in any form."""

    def __init__(self, *views: object) -> None:
        self.views = views


def is_ordinary_file(name: str) -> bool:
    """Whether a worker can open it again. A name such as /dev/stdin means something else in each process."""
    return os.path.isfile(name) and not os.path.abspath(name).startswith(DESCRIPTORS)


def from_file(name: str) -> Source:
    try:
        with open(name, "rb") as file:
            if is_ordinary_file(name) and format_of(head := file.peek(HEAD)[:HEAD]) in VIDEO_EXTENSIONS:
                return Source(name, head, Path(name).absolute(), on_disk=True)
            return Source(name, _read(file, os.fstat(file.fileno()).st_size), Path(name).absolute())
    except (FileNotFoundError, NotADirectoryError, ValueError) as error:
        raise InputError("missing", name=name) from error
    except OSError as error:
        if os.path.isdir(name):
            raise InputError("folder", name=name) from error
        raise InputError("unreadable", reason=system_reason(error)) from error


def from_stream(name: str, stream: BinaryIO) -> Source:
    try:
        # A terminal is read in one call, so that one Ctrl-D ends it.
        return from_bytes(name, stream.read()) if stream.isatty() else Source(name, _read(stream))
    except OSError as error:
        raise InputError("unreadable", reason=system_reason(error)) from error


def is_paths(given: object) -> TypeGuard[Sequence[os.PathLike[str]]]:
    return isinstance(given, list | tuple) and bool(given) and all(isinstance(item, os.PathLike) for item in given)


def from_python(given: object) -> Source:
    """Accepts a path, bytes, an open file, a Pillow image, a numpy array, text, a list of rows, or Shots."""
    if isinstance(given, Shots):
        return together([from_python(view) for view in given.views])
    if isinstance(given, os.PathLike):
        return from_file(os.fsdecode(given))
    if isinstance(given, str):
        return _from_string(given)
    if isinstance(given, bytes | bytearray | memoryview):
        return from_bytes("<bytes>", bytes(given))
    if (pillow := sys.modules.get("PIL.Image")) and isinstance(given, pillow.Image):
        from vision.io.images.document import own_copy

        with file_errors():
            return Source("<image>", own_copy(given), _file_of(given))
    if (numpy := sys.modules.get("numpy")) and isinstance(given, numpy.ndarray):
        return _from_array(given)
    if isinstance(given, Sequence):
        return _from_rows(given)
    if hasattr(given, "read") and hasattr(given, "isatty"):
        stream: Any = given
        return (
            from_text("<file>", stream.read(MAX_TEXT_MB * MB + 1))
            if hasattr(stream, "encoding")
            else from_stream("<file>", stream)
        )
    raise InputError("not-a-source", kind=type(given).__name__)


def _file_of(image: Image) -> Path | None:
    return Path(os.fsdecode(name)).absolute() if (name := getattr(image, "filename", None)) else None


def _from_string(text: str) -> Source:
    if is_link(text):
        return from_text(text, text)
    one_row = len(text.split()) > 1 and not text.strip("0123456789.?-_,; \t")
    if not os.path.lexists(text) and ("\n" in text or one_row or not text.strip()):
        return from_text("<text>", text)
    return from_file(text)


def _from_array(array: Any) -> Source:
    """Pictures come as bytes or floats; a small array of any wider integer, or of text, is a grid of clues."""
    pictorial = array.dtype.kind in "bf" or array.dtype.name in ("uint8", "uint16")
    if not pictorial and array.ndim in (1, 2) and max(array.shape) <= formats.MAX_SIDE:
        return _from_rows(array.tolist())
    from vision.io.images.document import image_of

    with file_errors():
        return Source("<array>", image_of(array))


def _from_rows(rows: Sequence[Any]) -> Source:
    if rows and all(isinstance(row, os.PathLike) or (isinstance(row, str) and _names_a_file(row)) for row in rows):
        raise InputError("several-files")
    if all(isinstance(row, str) for row in rows):
        return from_text("<rows>", "\n".join(rows))
    try:
        grid = [
            row.split() if isinstance(row, str) else [str(cell or ".").strip() or "." for cell in row] for row in rows
        ]
    except (TypeError, ValueError) as error:
        raise InputError("not-rows") from error
    source = from_text("<rows>", text := "\n".join(map(" ".join, grid)))
    if list(map(len, parse_text(text).clues)) == list(map(len, grid)):
        return source
    # As text, a bad row could be taken for a title, and 1, 2, 3 for labels. A line with the size prevents that.
    if len(set(map(len, grid))) > 1 or not all(cell.isdecimal() or cell in (".", "?") for row in grid for cell in row):
        raise InputError("not-rows")
    return from_text("<rows>", "\n".join([f"{len(grid)}x{len(grid[0])}", *map(" ".join, grid)]))


def _names_a_file(row: str) -> bool:
    """A row of one cell, such as `4`, stays a row whatever lies in the current folder."""
    return Path(row).suffix[1:2].isalpha() and os.path.isfile(row)


def _read(file: BinaryIO, length: int = 0) -> bytes:
    """Reads no further than the size limit. If the length is known to be over it, only the head is read."""
    data = BytesIO()
    head = chunk = file.read(HEAD)
    check_length(head, max(length, len(head)))
    while chunk:
        data.write(chunk)
        check_length(head, data.tell())
        chunk = file.read(MB)
    return data.getvalue()
