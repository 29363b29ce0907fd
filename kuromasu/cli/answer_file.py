"""The file that one input's results are drawn into: a picture, a PDF or a walkthrough."""

from __future__ import annotations

import os
from dataclasses import replace
from functools import partial
from io import BytesIO
from typing import TYPE_CHECKING

from kuromasu.cli.targets import STDOUT, Target
from kuromasu.errors import UsageError
from kuromasu.messages import Message
from kuromasu.output import saving
from kuromasu.output.files import make_folder
from kuromasu.output.names import format_for
from kuromasu.output.unused import unused_options
from kuromasu.present.drawing import Drawing
from kuromasu.result import Result
from kuromasu.source import Source
from vision.draw.look import Look
from vision.io.formats import EXTENSIONS, PAGED_FORMATS

if TYPE_CHECKING:
    from vision.io.page import Document


class AnswerFile:
    """It collects the drawings page by page, and is written once. With no target, it is only for the clipboard."""

    def __init__(self, source: Source, target: Target | None, look: Look, *, copy: bool) -> None:
        self._source, self._look, self._copy = source, look, copy
        self._target = target and replace(target, guard=target.guard.protecting(source))
        self._drawings: list[Drawing] = []
        self.notes: list[Message] = []
        self.name = target.name if target else None
        # A name that is taken is reused only for the same bytes, and those are not known before the last page.
        self.name_is_sure = not self._target or self.name == STDOUT or self._target.guard.is_free(self._target.name)

    @property
    def blank(self) -> bool:
        return not self._drawings

    @property
    def unused_options(self) -> list[Message]:
        return list(unused_options(self._drawings[0], self._look)) if self._drawings else []

    def add(self, result: Result) -> Result:
        """Returns the result, with this file as its `output` if there is anything to draw for it."""
        drawing = result.drawing
        if drawing is None or (result.status == "timeout" and drawing.placing and not result.steps):
            return result
        self._drawings.append(drawing)
        return replace(result, output=self.name)

    def prepare(self) -> None:
        """Checks the target early, so that a long input fails at its first puzzle and not after its last."""
        if self._drawings[0].slides and len(self._drawings) > 1:
            raise UsageError("walkthrough-several")
        if self._look.notes.on_cells and len(self._drawings) > 1:
            raise UsageError("notes-several")
        if self._copy and self._drawings[0].page != self._drawings[-1].page:
            raise UsageError("copy-pages")
        if (target := self._target) and target.name != STDOUT:
            if not target.numbering:
                target.guard.refuse_input(target.name)
            self._format()
            make_folder(os.path.dirname(target.name) or ".", target.name)

    def expect_more_pages(self) -> None:
        original = self._source.format
        if self.name and original and not self._drawings[0].slides and self._format() not in PAGED_FORMATS:
            raise UsageError("pages-in-one", format=self._format(), extension=EXTENSIONS[original][0])
        self.prepare()

    def write(self, document: Document | None = None) -> None:
        self.prepare()
        if (target := self._target) is None:
            return
        drawings, look = self._drawings, self._look
        if target.is_folder:
            assert target.numbering
            self.notes += saving.write_frames(target.guard, target.numbering, drawings[0], look, document)
        else:
            write = partial(saving.write, drawings=drawings, file_format=self._format(), look=look, document=document)
            self.name = target.write(lambda file: self.notes.extend(write(file)))
        self.name_is_sure = True

    def png(self, document: Document | None = None) -> bytes:
        """The picture for the clipboard. A walkthrough gives its numbered steps, as few programs paste an animation."""
        with BytesIO() as file:
            saving.file_drawing(self._drawings, self._look).write(file, "PNG", document)
            return file.getvalue()

    def _format(self) -> str:
        assert self._target
        return "PNG" if self._target.is_folder else format_for(self._target.name, self._drawings[0], self._look)
