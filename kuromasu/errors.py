"""The program's errors. Each is one line that names the cause and the remedy."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from kuromasu.messages import Message, has, word
from solver.formats import FormatError
from vision.io.formats import FileError

IN_PYTHON = "in-python."  # A key with this prefix replaces one that names an option, as Python has keywords instead.


class KuromasuError(Exception):
    exit_code = 2

    def __init__(self, key: str, **values: object) -> None:
        super().__init__(key)
        self.key = key
        self.values = values

    @property
    def text(self) -> Message:
        return Message(f"error.{self.key}", **self.values)

    def message(self, lang: str = "en") -> str:
        """The message for a caller in Python. The commands and the page word `text` themselves."""
        key = IN_PYTHON + self.text.key
        return word(Message(key, **self.values) if has(key) else self.text, lang)

    def __str__(self) -> str:
        return self.message()


class InputError(KuromasuError):
    """An input is missing, empty, damaged or of an unknown kind."""


class LimitError(InputError):
    """An input is larger than the program takes."""


class OutputError(KuromasuError):
    """A picture cannot be drawn or written."""


class UsageError(KuromasuError):
    """An option is malformed, or does not fit the input."""


class ToolError(KuromasuError):
    """Tesseract, or another program that was needed, cannot be used."""


def text_error(error: FormatError) -> InputError:
    """Converts the solver's error about a text that cannot be read, or a puzzle that a format cannot hold."""
    return InputError(f"text.{error.key}", **error.values)


@contextmanager
def file_errors() -> Iterator[None]:
    """Converts the errors of decoding and encoding into KuromasuErrors."""
    try:
        yield
    except FileError as error:
        kind = OutputError if error.kind == "not-encodable" else InputError
        raise (LimitError if error.kind.startswith("too-") else kind)(error.kind, **error.details) from error


@contextmanager
def in_shot(name: str) -> Iterator[None]:
    """Adds the shot's name to an error, because several shots share one record."""
    try:
        yield
    except InputError as error:
        if "name" in error.values:
            raise
        raise type(error)("in-shot", name=name, reason=error.text) from error


def as_ours(error: Exception) -> KuromasuError:
    """Converts any exception into an error for its input's record."""
    if isinstance(error, KuromasuError):
        return error
    if isinstance(error, MemoryError):
        return KuromasuError("memory")
    if os.environ.get("KUROMASU_TRACEBACK"):
        raise error
    return KuromasuError("internal", detail=" ".join(f"{type(error).__name__}: {error}".split()))
