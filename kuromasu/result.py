"""What a caller gets for one puzzle: the record's fields, and the means to show it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, fields
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, Unpack, overload

from kuromasu.errors import OutputError, UsageError, text_error
from kuromasu.messages import Message, Text, word
from kuromasu.options import choice
from kuromasu.output import saving
from kuromasu.output.looks import LookKeywords
from kuromasu.present.drawing import Drawing
from kuromasu.present.text import bare_grid, marked_grid
from kuromasu.record import Status, Step, TextFormat
from solver import formats
from vision.draw.overlay import Overlay

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from PIL.Image import Image

    from kuromasu.trust.verdict import Question, Verdict
    from vision.reading import Reading

GOOD_STATUSES = ("solved", "read", "hint", "on-track", "complete")
FORMATS = tuple(formats.WRITERS)

PathName = str | os.PathLike[str]


@dataclass(frozen=True, kw_only=True)
class Result:
    """Rows and columns count from 1. A field that does not apply is None or an empty list."""

    input: str
    page: int | None = None
    puzzle: int | None = None
    status: Status
    message: str
    clues: list[str] | None = None
    marks: list[str] | None = None
    solution: list[str] | None = None
    corners: list[list[float]] | None = None
    doubts: list[dict[str, Any]] = field(default_factory=list)
    repairs: list[dict[str, Any]] = field(default_factory=list)
    assumptions: list[dict[str, str]] = field(default_factory=list)
    legend: list[dict[str, Any]] = field(default_factory=list)
    fixes: list[dict[str, Any]] = field(default_factory=list)
    open: list[list[int]] = field(default_factory=list)
    incomplete: bool | None = None
    cut_off: list[str] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    mistakes: list[list[int]] = field(default_factory=list)
    output: str | None = None
    question: dict[str, Any] | None = None
    command: str | None = None
    inputs: list[str] = field(default_factory=list)
    time: float | None = None

    # These are not part of the record, nor of the public interface.
    text: Text = field(default="", repr=False, compare=False)  # the message, not yet worded
    notes: tuple[Message, ...] = field(default=(), repr=False, compare=False)  # remarks that the message lacks
    verdict: Verdict | None = field(default=None, repr=False, compare=False)
    drawing: Drawing | None = field(default=None, repr=False, compare=False)
    reading: Reading | None = field(default=None, repr=False, compare=False)
    asked: Question | None = field(default=None, repr=False, compare=False)
    again: Callable[[Question, object], Result] | None = field(default=None, repr=False, compare=False)

    @property
    def ok(self) -> bool:
        """Whether the command would exit with 0."""
        return self.status in GOOD_STATUSES

    def record(self) -> dict[str, Any]:
        """What `--json` prints."""
        values = {item.name: getattr(self, item.name) for item in fields(self) if item.repr}
        return {name: value for name, value in values.items() if value not in (None, [])}

    @property
    def settled(self) -> bool:
        """Whether the clues are known for sure: typed, or read with no doubt left and no time-out."""
        return self.verdict is not None and self.verdict.is_settled

    def answer(self, value: int | str | tuple[int, int] | list[int]) -> Result:
        """The next result, once `question` is answered with a clue, a mark, "." or the size."""
        if not (self.asked and self.again):
            raise UsageError("answer.no-question", status=self.status)
        return self.again(self.asked, value)

    def clues_array(self) -> NDArray[np.int64]:
        """Rows by columns: 0 for an empty cell, and -1 for an unknown number."""
        import numpy as np

        if self.clues is None:
            raise OutputError("no-puzzle")
        return np.array(
            [[int({".": 0, "?": -1}.get(clue, clue)) for clue in row.split()] for row in self.clues], np.int64
        )

    def solution_array(self) -> NDArray[np.bool_]:
        """Rows by columns: True for a black cell."""
        import numpy as np

        if self.solution is None:
            raise OutputError("no-solution", status=self.status)
        return np.array([[fill == "#" for fill in row] for row in self.solution])

    def convert(self, to: TextFormat) -> str:
        """The puzzle as "text", "puzzlink", "range" or "pzprv3". It must be `settled`."""
        if self.verdict is None:
            raise OutputError("no-puzzle")
        if not self.settled:
            raise OutputError("not-settled")
        typed = formats.Typed(self.verdict.clues, self.verdict.marks)
        try:
            return formats.write(typed, choice("to", to, FORMATS))
        except formats.FormatError as error:
            raise text_error(error) from error

    def draw(self, **look: Unpack[LookKeywords]) -> Image:
        """The input with this result drawn on it; for a typed puzzle, a clean picture."""
        drawing = self._drawing()
        return saving.file_drawing([drawing], saving.look_for(drawing, look, drawing.look)).picture()

    @overload
    def save(self, path: PathName, format: str | None = None, **look: Unpack[LookKeywords]) -> Path: ...

    @overload
    def save(self, path: BinaryIO, format: str | None = None, **look: Unpack[LookKeywords]) -> None: ...

    def save(self, path: PathName | BinaryIO, format: str | None = None, **look: Unpack[LookKeywords]) -> Path | None:
        """Write the picture to a path or an open file, in `format` or else the one that the name's extension gives."""
        return saving.save(self._drawing(), path, format, look)

    def __str__(self) -> str:
        return "\n".join([*grid_lines(self), *sentences(self)])

    def _repr_png_(self) -> bytes | None:
        return saving.notebook_png(self.draw()) if self.drawing else None

    def _drawing(self) -> Drawing:
        if self.drawing is None:
            raise OutputError("no-puzzle")
        return self.drawing


class Walkthrough(Result):
    """The result of `hint` with every step. It saves as a GIF, a PDF, an HTML page or a folder of pictures."""

    def frames(self, **look: Unpack[LookKeywords]) -> Iterator[Image]:
        """A picture for each step, and one for the end."""
        return saving.frames(self._drawing(), look)

    def _repr_html_(self) -> str | None:
        if self.drawing is None:
            return None
        from html import escape

        self.save(page := BytesIO(), "html")
        return f'<iframe srcdoc="{escape(page.getvalue().decode())}" style="width:100%;height:46em;border:0"></iframe>'


def bare_result(name: str, status: Status, text: Text, lang: str) -> Result:
    """Makes the result for an input that gave no puzzle."""
    return Result(input=name, status=status, message=word(text, lang), text=text)


def sentences(result: Result) -> list[str]:
    """Returns the message, and the steps of a hint that it does not already contain."""
    steps = [step["text"] for step in result.steps]
    if len(steps) > 1:
        steps = [f"{number}. {text}" for number, text in enumerate(steps, 1)]
    return [result.message, *(text for text in steps if text not in result.message)]


def grid_lines(result: Result) -> list[str]:
    if result.clues is None:
        return []
    clues = [row.split() for row in result.clues]
    if result.status == "read" and not result.doubts:
        return bare_grid(clues)
    marks = result.solution or result.marks or ["." * len(row) for row in clues]
    overlay = result.drawing.overlay if result.drawing else Overlay()
    return marked_grid(clues, marks, overlay, one_step=len(result.steps) == 1)
