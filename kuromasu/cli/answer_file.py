"""What one input comes back as: a picture, a PDF or a walkthrough, in a file or on the clipboard."""

from __future__ import annotations

import os
import sys
from contextlib import AbstractContextManager
from dataclasses import replace
from io import BytesIO
from typing import TYPE_CHECKING, BinaryIO

from kuromasu.cli.targets import STDOUT, Target
from kuromasu.errors import UsageError
from kuromasu.output import walkthrough
from kuromasu.output.drawing import Drawing, FileDrawing
from kuromasu.output.files import buffered, format_for, make_folder, refuse_input, whole_file
from kuromasu.result import Result
from kuromasu.source import Source
from vision.draw.look import Look
from vision.io.formats import EXTENSIONS, PAGED_FORMATS

if TYPE_CHECKING:
    from vision.io.page import Document


class AnswerFile:
    """With no target, it is only for the clipboard."""

    def __init__(self, source: Source, target: Target | None, look: Look, *, copy: bool) -> None:
        self.name = target.name if target else None
        self._source, self._target, self._look, self._copy = source, target, look, copy
        self._drawings: list[Drawing] = []

    @property
    def blank(self) -> bool:
        return not self._drawings

    def add(self, result: Result) -> Result:
        """The result, with this file as its `output` if there is anything to draw for it."""
        drawing = result.drawing
        if drawing is None or (result.status == "timeout" and drawing.placing and not result.steps):
            return result
        self._drawings.append(drawing)
        return replace(result, output=self.name)

    def prepare(self) -> None:
        """It is better to fail here, at a long file's first puzzle, than after its last."""
        if self._drawings[0].scenes and len(self._drawings) > 1:
            raise UsageError("walkthrough-several")
        if self._copy and self._drawings[0].page != self._drawings[-1].page:
            raise UsageError("copy-pages")
        if self.name and self.name != STDOUT:
            refuse_input(self.name, self._source.path)
            self._format()
            make_folder(os.path.dirname(self.name) or ".", self.name)

    def expect_more_pages(self) -> None:
        original = self._source.format
        if self.name and original and not self._drawings[0].scenes and self._format() not in PAGED_FORMATS:
            raise UsageError("pages-in-one", format=self._format(), extension=EXTENSIONS[original][0])
        self.prepare()

    def write(self, document: Document | None = None) -> None:
        self.prepare()
        first = self._drawings[0]
        if self._target is None:
            return
        if self._target.stem:
            walkthrough.write_frames(self._target.name, self._target.stem, first, self._look, document)
            return
        with self._opened(self._target.name) as file:
            if first.scenes:
                walkthrough.write(file, self._format(), first, self._look, document)
            else:
                self._drawn().write(file, self._format(), document)

    def png(self, document: Document | None = None) -> bytes:
        """Of a walkthrough, the numbered steps in one picture: few programs paste an animation."""
        with BytesIO() as file:
            self._drawn().write(file, "PNG", document)
            return file.getvalue()

    def _format(self) -> str:
        assert self._target
        if self._target.stem:
            return "PNG"
        if self._drawings[0].scenes:
            return walkthrough.format_for(self._target.name)
        return format_for(self._target.name, self._source.format, self._look)

    def _drawn(self) -> FileDrawing:
        drawn = FileDrawing(self._look)
        for drawing in self._drawings:
            drawn.add(drawing)
        return drawn

    def _opened(self, name: str) -> AbstractContextManager[BinaryIO]:
        return buffered(sys.stdout.buffer, name) if name == STDOUT else whole_file(name)
