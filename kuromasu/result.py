"""What a caller gets for one puzzle: the record's fields, and the means to show it."""

from __future__ import annotations

import os
from dataclasses import dataclass, field, fields
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kuromasu.errors import OutputError, text_error
from kuromasu.messages import Text, word
from kuromasu.options import choice
from kuromasu.output.drawing import Drawing, FileDrawing
from kuromasu.output.files import format_for, refuse_input, whole_file
from kuromasu.output.text import bare_grid, marked_grid, with_steps
from solver import formats
from vision.draw.overlay import Overlay

if TYPE_CHECKING:
    from PIL.Image import Image

    from kuromasu.trust.verdict import Verdict

GOOD_STATUSES = ("solved", "read", "hint", "on-track", "complete")
FORMATS = tuple(formats.WRITERS)
NOTEBOOK_SIDE = 900  # pixels


@dataclass(frozen=True, kw_only=True)
class Result:
    """Rows and columns count from 1. A field that does not apply is None or an empty list."""

    input: str
    page: int | None = None
    puzzle: int | None = None
    status: str
    message: str
    clues: list[str] | None = None
    marks: list[str] | None = None
    solution: list[str] | None = None
    corners: list[list[float]] | None = None
    doubts: list[dict[str, Any]] = field(default_factory=list)
    repairs: list[dict[str, Any]] = field(default_factory=list)
    assumptions: list[dict[str, str]] = field(default_factory=list)
    cut_off: list[str] = field(default_factory=list)
    steps: list[dict[str, Any]] = field(default_factory=list)
    mistakes: list[list[int]] = field(default_factory=list)
    output: str | None = None

    # Not part of the record, nor of the public interface.
    text: Text = field(default="", repr=False, compare=False)  # the message, not yet worded
    verdict: Verdict | None = field(default=None, repr=False, compare=False)
    drawing: Drawing | None = field(default=None, repr=False, compare=False)

    @property
    def ok(self) -> bool:
        """Whether the command would exit with 0."""
        return self.status in GOOD_STATUSES

    def record(self) -> dict[str, Any]:
        """What `--json` prints."""
        values = {item.name: getattr(self, item.name) for item in fields(self) if item.repr}
        return {name: value for name, value in values.items() if value not in (None, [])}

    def convert(self, to: str) -> str:
        """The puzzle as "text", "puzzlink", "range" or "pzprv3"."""
        if self.verdict is None:
            raise OutputError("no-puzzle")
        typed = formats.Typed(self.verdict.clues, self.verdict.marks)
        try:
            return formats.write(typed, choice("to", to, FORMATS))
        except formats.FormatError as error:
            raise text_error(error) from error

    def draw(self) -> Image:
        """The input with this result drawn on it; for a typed puzzle, a clean picture."""
        return self._drawing().picture()

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write the picture in the format that the name's extension gives. A PDF's page stays in its PDF."""
        drawing, name = self._drawing(), os.fspath(path)
        refuse_input(name, drawing.source.path)
        file_format = format_for(name, drawing.source.format)
        drawn = FileDrawing()
        drawn.add(drawing)
        with whole_file(name) as file:
            drawn.write(file, file_format)
        return Path(name)

    def __str__(self) -> str:
        return "\n".join([*grid_lines(self), *sentences(self)])

    def _repr_png_(self) -> bytes | None:
        if self.drawing is None:
            return None
        picture, file = self.draw(), BytesIO()
        picture.thumbnail((NOTEBOOK_SIDE, NOTEBOOK_SIDE))
        picture.info.clear()
        picture.save(file, "PNG")
        return file.getvalue()

    def _drawing(self) -> Drawing:
        if self.drawing is None:
            raise OutputError("no-puzzle")
        return self.drawing


def bare_result(name: str, status: str, text: Text, lang: str) -> Result:
    """For an input that gave no puzzle."""
    return Result(input=name, status=status, message=word(text, lang), text=text)


def sentences(result: Result) -> list[str]:
    return with_steps(result.message, [step["text"] for step in result.steps])


def grid_lines(result: Result) -> list[str]:
    if result.clues is None:
        return []
    clues = [row.split() for row in result.clues]
    if result.status == "read" and not result.doubts:
        return bare_grid(clues)
    marks = result.solution or result.marks or ["." * len(row) for row in clues]
    overlay = result.drawing.overlay if result.drawing else Overlay()
    return marked_grid(clues, marks, overlay, one_step=len(result.steps) == 1)
