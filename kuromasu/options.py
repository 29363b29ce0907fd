"""The options, which are checked here for the commands, the Python functions and the web page alike."""

import math
import os
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, TypedDict, TypeVar, get_args

from kuromasu.errors import UsageError
from kuromasu.messages import LANGUAGES, system_reason
from kuromasu.trust.verdict import Place, Question
from solver.formats import MAX_SIDE
from vision.io.formats import MAX_PAGES

Reader = Literal["both", "tesseract", "network"]
READERS: tuple[Reader, ...] = get_args(Reader)
BLANK = "N"  # In a suggested command line, this stands for the value that the user must fill in.
CELL = "r0*([1-9][0-9]{0,5})c0*([1-9][0-9]{0,5})"
CLUE, MARK = r"0*([1-9][0-9]{0,3}|[.?])", r"([#o.])"
Word = TypeVar("Word", bound=str)

Corners = tuple[tuple[float, float], ...]
Overrides = Mapping[Any, Any] | Iterable[str]


class Keywords(TypedDict, total=False):
    """The options as callers give them. Each is spelt as on the command line, or is the equivalent Python value."""

    reader: Reader
    clues: Overrides  # {"r3c4": 12}, {(3, 4): 12} or ["r3c4=12"]
    marks: Overrides
    no_marks: bool
    puzzle: int | Literal["largest"] | None
    pages: str | int | Iterable[int] | None
    size: str | Sequence[int] | None
    corners: str | Iterable[Any] | None
    timeout: float
    page_timeout: float
    lang: str
    show: bool
    all_steps: bool
    steps: int | None
    cell: str | tuple[int, int] | None
    weights: str | os.PathLike[str] | None


@dataclass(frozen=True)
class Options:
    """Build it with `checked`. Cells count from 0 here."""

    reader: Reader = "both"
    clues: Mapping[Place, str] = field(default_factory=dict)
    marks: Mapping[Place, str] = field(default_factory=dict)
    moves: frozenset[Place] = frozenset()  # These `marks` were played on the page, so each is about its own cell alone.
    no_marks: bool = False  # The marks in the picture are ignored, and only `marks` count.
    puzzle: int | Literal["largest"] | None = None
    pages: tuple[tuple[int, int | None], ...] = ()  # first and last; None for "to the end"
    size: tuple[int, int] | None = None
    corners: Corners | None = None
    timeout: float = 30.0
    page_timeout: float = 60.0
    lang: str = "en"
    show: bool = False
    all_steps: bool = False
    steps: int = 1  # the number of steps in a hint, unless `all_steps` is set
    cell: Place | None = None  # the cell that a hint must explain, however many steps that takes
    weights: Path | None = None  # another network for reading cells

    @property
    def for_one_puzzle(self) -> bool:
        return bool(self.puzzle or self.clues or self.marks or self.size or self.corners or self.cell)

    @property
    def is_partial(self) -> bool:
        """Whether some of a file's puzzles may be left out."""
        return bool(self.puzzle or self.pages or self.corners)

    def page_numbers(self, count: int) -> list[int]:
        """A range may run past the end of a file, but not start there."""
        spans = self.pages or ((1, None),)
        if (page := max(first for first, _ in spans)) > count:
            raise UsageError("no-such-page", page=page, count=count)
        return sorted({n for first, last in spans for n in range(first, min(last or count, count) + 1)})


def checked(given: Keywords) -> Options:
    refuse_unknown(given, Keywords)
    steps = given.get("steps")
    puzzle, pages, size, corners = given.get("puzzle"), given.get("pages"), given.get("size"), given.get("corners")
    return Options(
        reader=choice("reader", given.get("reader", Options.reader), READERS),
        clues=_overrides(given.get("clues") or (), CLUE, "bad-clue"),
        marks=_overrides(given.get("marks") or (), MARK, "bad-mark"),
        no_marks=bool(given.get("no_marks")),
        puzzle=None if puzzle is None else _puzzle(puzzle),
        pages=() if pages is None else _pages(pages),
        size=None if size is None else _size(size),
        corners=None if corners is None else _corners(corners),
        timeout=positive("timeout", given.get("timeout", Options.timeout)),
        page_timeout=positive("page_timeout", given.get("page_timeout", Options.page_timeout)),
        lang=choice("lang", given.get("lang", Options.lang), LANGUAGES),
        show=bool(given.get("show")),
        all_steps=bool(given.get("all_steps")),
        steps=Options.steps if steps is None else min(int(positive("steps", steps, whole=True)), MAX_SIDE**2),
        cell=None if (cell := given.get("cell")) is None else cell_named(cell),
        weights=None if (weights := given.get("weights")) is None else _weights(weights),
    )


def with_answer(options: Options, question: Question, value: object) -> Options:
    """Adds the user's answer to the overrides. A question about a cell accepts either a clue or a mark."""
    if (cell := question.cell) is None:
        return replace(options, size=_size(value))
    text = plain(value) or "."
    if re.fullmatch(MARK, text):
        return replace(options, clues={**options.clues, cell: "."}, marks={**options.marks, cell: text})
    if not (clue := re.fullmatch(CLUE, text)):
        raise UsageError("answer.bad", given=repr(value))
    marks = {place: mark for place, mark in options.marks.items() if place != cell}
    return replace(options, clues={**options.clues, cell: clue[1]}, marks=marks)


def refuse_unknown(given: Mapping[str, object], known: type) -> None:
    if unknown := given.keys() - known.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")


def check_inside(cells: Iterable[Place], rows: int, cols: int) -> None:
    for row, col in cells:
        if row >= rows or col >= cols:
            raise UsageError("outside", cell=cell_name((row, col)), rows=rows, cols=cols)


def cell_name(cell: Place) -> str:
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def cell_named(given: object) -> Place:
    """Parses "r3c4" or (3, 4)."""
    if not (match := re.fullmatch(CELL, "r" * isinstance(given, tuple | list) + _joined(given, "c"))):
        raise UsageError("bad-cell", given=repr(given))
    return int(match[1]) - 1, int(match[2]) - 1


def choice(option: str, value: object, choices: Sequence[Word]) -> Word:
    for known in choices:
        if known == value:
            return known
    raise UsageError("bad-choice", option=option, given=repr(value), choices=", ".join(choices))


def number(value: object) -> float:
    """Returns NaN if the value is not a number."""
    try:
        return float(plain(value).replace(",", "."))
    except ValueError:
        return math.nan


def positive(option: str, value: object, *, whole: bool = False) -> float:
    if not (amount := number(value)) > 0 or (whole and not amount.is_integer()):
        raise UsageError("bad-count" if whole else "bad-number", option=option, given=repr(value))
    return amount


def plain(value: object) -> str:
    """Normalises full-width digits, capitals and stray spaces."""
    return unicodedata.normalize("NFKC", str(value)).strip().lower()


def _joined(value: object, separator: str) -> str:
    """Spells a list of numbers, however nested, as the command line would."""
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        return plain(value)
    return separator.join(_joined(item, separator) for item in value)


def _overrides(given: Overrides, value_pattern: str, error: str) -> dict[Place, str]:
    texts: Iterable[str]
    if isinstance(given, Mapping):
        texts = (f"{'r' * isinstance(cell, tuple)}{_joined(cell, 'c')}={value or '.'}" for cell, value in given.items())
    else:
        texts = [given] if isinstance(given, str) else given
    found = {}
    for text in texts:
        match = re.fullmatch(rf"{CELL} *= *{value_pattern}", plain(text))
        if not match:
            raise UsageError("blank" if plain(text).endswith(f"={BLANK.lower()}") else error, given=repr(text))
        found[int(match[1]) - 1, int(match[2]) - 1] = match[3]
    return found


def _weights(given: object) -> Path:
    from vision.tuning import incompatibility

    if not isinstance(given, str | os.PathLike) or not os.path.isfile(given):
        raise UsageError("weights.missing", name=given if isinstance(given, str | os.PathLike) else repr(given)[:80])
    try:
        if why := incompatibility(Path(given)):
            raise UsageError(f"weights.{why}", name=given)
    except OSError as error:
        raise UsageError("weights.unreadable", name=given, reason=system_reason(error)) from error
    return Path(given).absolute()


def _puzzle(given: object) -> int | Literal["largest"]:
    if plain(given) == "largest":
        return "largest"
    if not (amount := number(given)) > 0 or not amount.is_integer():
        raise UsageError("bad-puzzle", given=repr(given))
    return int(amount)


def _pages(given: object) -> tuple[tuple[int, int | None], ...]:
    spans = []
    for part in _joined(given, ",").split(","):
        match = re.fullmatch(r" *([0-9]{1,6})(?: *([-–]) *([0-9]{1,6})?)? *", part)
        if not match or not 1 <= int(match[1]) <= int(match[3] or max(MAX_PAGES, int(match[1]))):
            raise UsageError("bad-pages", given=repr(given))
        spans.append((int(match[1]), int(match[3]) if match[3] else None if match[2] else int(match[1])))
    return tuple(spans)


def _size(given: object) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,6}) *[x×] *([0-9]{1,6})", _joined(given, "x"))
    if not match or not all(1 <= int(side) <= MAX_SIDE for side in match.groups()):
        raise UsageError("bad-size", given=repr(given), limit=MAX_SIDE)
    return int(match[1]), int(match[2])


def _corners(given: object) -> Corners:
    try:
        numbers = [float(part) for part in re.findall(r"[^\s,;()\[\]]+", _joined(given, ","))]
    except ValueError:
        numbers = []
    corners = tuple(zip(numbers[::2], numbers[1::2], strict=False))
    if len(numbers) != 8 or not all(map(math.isfinite, numbers)) or not _clockwise(corners):
        raise UsageError("bad-corners", given=repr(given))
    return corners


def _clockwise(corners: Corners) -> bool:
    """Whether the outline turns right at every corner. The other way round would mirror the grid."""
    points = [complex(*corner) for corner in corners]
    sides = [points[i - 3] - points[i] for i in range(4)]
    return all((sides[i - 1].conjugate() * sides[i]).imag > 0 for i in range(4))
