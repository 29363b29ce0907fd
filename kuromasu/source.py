"""Every input becomes a Source. Its kind is decided by its content, and never by its name."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from kuromasu.errors import InputError, LimitError, text_error
from solver import formats
from vision.io.formats import HEAD, format_of, is_svg

if TYPE_CHECKING:
    from PIL.Image import Image


MAX_FILE_MB = 300
MAX_TEXT_MB = 2
MB = 10**6
CLIPBOARD = "clipboard"  # the name of what was pasted


@dataclass(frozen=True, eq=False)
class Source:
    name: str  # as it was given
    content: bytes | str | Image
    path: Path | None = None  # the file that it came from, which must never be overwritten
    on_disk: bool = False  # It is a video that is played from its file, and `content` is only its head.
    shots: tuple[Source, ...] = ()  # several views of one puzzle; the other fields describe the first
    # A frame or a mosaic came from these inputs, which must not be overwritten either.
    origins: tuple[Source, ...] = ()

    @property
    def format(self) -> str | None:
        """The format of a picture, a PDF or a video. It is None for text and workbooks."""
        if isinstance(self.content, str):
            return None
        return format_of(self.content[:HEAD]) if isinstance(self.content, bytes) else "PNG"


NO_SOURCE = Source("", b"")  # for a board whose file is no longer at hand


def together(shots: Sequence[Source]) -> Source:
    if not shots:
        raise InputError("no-shots")
    return replace(shots[0], shots=tuple(one for shot in shots for one in shot.shots or (shot,)))


def parse_text(text: str) -> formats.Typed:
    try:
        return formats.parse(text)
    except formats.FormatError as error:
        raise (InputError("unknown") if error.key == "binary" else text_error(error)) from error


def from_bytes(name: str, data: bytes) -> Source:
    """Takes a file's content. It is never treated as a path, whatever it says."""
    check_length(data[:HEAD], len(data))
    return Source(name, data)


def from_text(name: str, text: str) -> Source:
    data = text.encode(errors="replace")
    check_length(b"", len(data))
    return Source(name, data.decode())


def is_link(argument: str) -> bool:
    """Any web address counts, so that the error can say what is wrong with it. It is never fetched."""
    return (formats.is_link(argument) or argument.startswith(("http://", "https://"))) and not os.path.lexists(argument)


def check_length(head: bytes, length: int) -> None:
    if length == 0:
        raise InputError("empty")
    if length > MAX_FILE_MB * MB:
        raise LimitError("file-too-large", limit=MAX_FILE_MB)
    if length > MAX_TEXT_MB * MB and not format_of(head):
        if is_svg(head):
            raise InputError("svg")
        raise LimitError("text-too-large", limit=MAX_TEXT_MB)
