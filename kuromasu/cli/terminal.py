"""Writing to a terminal, whatever it can show and whatever a file is called."""

import io
import os
import shutil
import sys
import textwrap
from typing import TextIO

from kuromasu.output.text import IN_ASCII


def prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed by the caller
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def harmless(text: str) -> str:
    """Control characters are spelt out, so that no file name can move the cursor or forge a line."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def complain(message: str, about: str | None = None) -> None:
    print(harmless(f"kuromasu: {about}: {message}" if about else f"kuromasu: {message}"), file=sys.stderr, flush=True)


def drawable(line: str, stream: TextIO) -> str:
    """Box lines and blocks, or ASCII where the stream has none."""
    try:
        line.encode(stream.encoding or "ascii")
    except UnicodeEncodeError:
        return line.translate(IN_ASCII)
    return line


def paragraphs(text: str, stream: TextIO) -> list[str]:
    """Wrapped on a terminal; a pipe gets each whole."""
    lines = [harmless(line) for line in text.split("\n")]
    if not stream.isatty():
        return lines
    width = min(shutil.get_terminal_size().columns, 100)
    return [textwrap.fill(line, width, break_on_hyphens=False, break_long_words=False) for line in lines]
