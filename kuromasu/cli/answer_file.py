"""The picture or PDF that one input comes back as."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from io import BytesIO
from typing import TYPE_CHECKING, BinaryIO

from kuromasu.cli.targets import STDOUT
from kuromasu.errors import OutputError, UsageError
from kuromasu.messages import system_reason
from kuromasu.output.drawing import FileDrawing
from kuromasu.output.files import format_for, refuse_input, whole_file
from kuromasu.result import Result
from kuromasu.source import Source
from vision.io.formats import EXTENSIONS

if TYPE_CHECKING:
    from vision.io.page import Document


class AnswerFile:
    def __init__(self, source: Source, name: str, *, make_folder: bool) -> None:
        self.name = name
        self._source, self._make_folder = source, make_folder
        self._drawn = FileDrawing()

    @property
    def blank(self) -> bool:
        return self._drawn.blank

    def add(self, result: Result) -> Result:
        """The result, with this file as its `output` if there is anything to draw for it."""
        drawing = result.drawing
        if drawing is None or (result.status == "timeout" and drawing.placing):
            return result
        self._drawn.add(drawing)
        return replace(result, output=self.name)

    def prepare(self, *, more_pages: bool) -> str:
        """The format to write. It is better to fail here, at a long file's first puzzle, than after its last."""
        original = self._source.format
        file_format = format_for(self.name, original)
        if original and more_pages and file_format not in (original, "TIFF"):
            raise UsageError("pages-in-one", format=file_format, extension=EXTENSIONS[original][0])
        if self.name != STDOUT:
            refuse_input(self.name, self._source.path)
            self._find_folder()
        return file_format

    def write(self, document: Document | None = None) -> None:
        file_format = self.prepare(more_pages=False)
        with _standard_output() if self.name == STDOUT else whole_file(self.name) as file:
            self._drawn.write(file, file_format, document)

    def _find_folder(self) -> None:
        folder = os.path.dirname(self.name) or "."
        try:
            if self._make_folder:
                with suppress(FileExistsError):
                    os.makedirs(folder)
            os.stat(os.path.join(folder, "."))
        except OSError as error:
            raise OutputError("unwritable", name=self.name, reason=system_reason(error)) from error


@contextmanager
def _standard_output() -> Iterator[BinaryIO]:
    buffer = BytesIO()  # some formats are written out of order
    yield buffer
    try:
        sys.stdout.buffer.write(buffer.getvalue())
        sys.stdout.buffer.flush()
    except OSError as error:
        raise OutputError("unwritable", name=STDOUT, reason=system_reason(error)) from error
