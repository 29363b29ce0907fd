"""Writes to a terminal safely, whatever its encoding and whatever a file is called."""

import io
import os
import shutil
import sys
import textwrap
from typing import TextIO

from kuromasu.present.text import IN_ASCII


def prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # The caller has closed it.
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def escaped(text: str) -> str:
    """Escapes control characters, so that a file name cannot move the cursor or forge a line."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def print_error(message: str, about: str | None = None) -> None:
    print(escaped(f"kuromasu: {about}: {message}" if about else f"kuromasu: {message}"), file=sys.stderr, flush=True)


def drawable(line: str, stream: TextIO) -> str:
    """Replaces box lines and blocks by ASCII if the stream cannot encode them."""
    try:
        line.encode(stream.encoding or "ascii")
    except UnicodeEncodeError:
        return line.translate(IN_ASCII)
    return line


def paragraphs(text: str, stream: TextIO) -> list[str]:
    """Wraps the text for a terminal. A pipe gets each paragraph on one line."""
    lines = [escaped(line) for line in text.split("\n")]
    if not stream.isatty():
        return lines
    width = min(shutil.get_terminal_size().columns, 100)
    return [textwrap.fill(line, width, break_on_hyphens=False, break_long_words=False) for line in lines]
