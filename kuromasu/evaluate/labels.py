"""Reads labels. NAME.json beside a picture says what is truly in it, as docs/formats.md describes."""

import json
import math
import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar, get_args

import numpy as np

import solver
from kuromasu.errors import InputError
from kuromasu.messages import Message, Text, system_reason
from kuromasu.options import plain
from kuromasu.record import Status
from kuromasu.trust.verdict import STATUS_OF_COUNT, Place
from vision.arrays import Points

Clues = tuple[tuple[str, ...], ...]
Keys = tuple[str | int, ...]  # the path to a value in the JSON
T = TypeVar("T")

NOT_COMPARED = "*"
WORKED_OUT = "auto"  # As a solution, this says that the count and the solution follow from the clues.
SOLVING_SECONDS = 5.0  # The solver gets this long to tell whether a label's clues are a Kuromasu's.
UNMARKED_DRAFT = ", as kuromasu read it"  # Labels from 0.1.0 had no "draft" key, and their `source` ended like this.
_GAP = re.compile(r"[\s,:]*")


@dataclass(frozen=True, eq=False)
class Truth:
    """One labelled puzzle. What a label leaves out is not compared."""

    page: int
    clues: Clues
    marks: Clues | None
    status: str | None
    solution: list[str] | None
    corners: Points | None
    centres: Points | None
    whole: bool  # All of it is in view.
    hidden: tuple[Place, ...] | None  # the covered cells; empty if whole rows or columns are covered

    @property
    def size(self) -> tuple[int, int]:
        return len(self.clues), len(self.clues[0])

    @property
    def mark_rows(self) -> tuple[str, ...]:
        """The marks, with every cell unmarked if the label has none."""
        return tuple(map("".join, self.marks)) if self.marks else ("." * len(self.clues[0]),) * len(self.clues)


@dataclass(frozen=True)
class Label:
    puzzles: tuple[Truth, ...]
    statuses: tuple[str, ...]  # These statuses count as right for a picture that has no puzzle.
    other_grids: bool
    draft: bool  # It was saved from a failure, and nobody has checked it.
    data: dict[str, Any]  # as it was written

    @property
    def command(self) -> str:
        """The command to test with. A grid that is no Kuromasu, and has only its numbers labelled, can only be read."""
        return "solve" if self.draft or not self.puzzles or any(map(_is_kuromasu, self.puzzles)) else "read"


def label_beside(picture: Path) -> Label | None:
    path = picture.with_suffix(".json")
    if path == picture or not os.path.isfile(path):  # `Path.is_file` would raise on a name that is too long
        return None
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError("bad-label", name=path.name, detail=system_reason(error)) from error
    return parse_label(data.decode(json.detect_encoding(data), "replace"), path.name)


def parse_label(text: str, name: str) -> Label:
    detail: Text
    try:
        return _label(_Value(json.loads(text)))
    except json.JSONDecodeError as error:
        detail = Message("label.not-json", line=error.lineno, column=error.colno)
    except _Invalid as error:
        keys, fault = error.args
        key = next((repr(key) for key in reversed(keys) if isinstance(key, str)), Message("label.top"))
        detail = Message("label.at", line=_line(text, keys), name=key, fault=fault)
    except (RecursionError, ValueError):  # It is nested too deeply, or has a number with thousands of digits.
        detail = Message("label.bad-value")
    raise InputError("bad-label", name=name, detail=detail)


class _Invalid(Exception):
    """Its arguments are the path to a value, and a Message that says what is wrong with it."""


@dataclass(frozen=True)
class _Value:
    """A JSON value with its path, so that an error can name its line."""

    value: Any
    keys: Keys = ()

    def require(self, condition: object, fault: str, **values: object) -> None:
        if not condition:
            raise _Invalid(self.keys, Message(f"label.{fault}", **values))

    def get(self, key: str, read: Callable[["_Value"], T]) -> T | None:
        self.require(isinstance(self.value, dict), "not-object")
        return None if self.value.get(key) is None else read(_Value(self.value[key], (*self.keys, key)))

    def needed(self, key: str) -> "_Value":
        found = self.get(key, lambda value: value)
        self.require(found, "lacks", name=repr(key))
        assert found
        return found

    def items(self, count: int | None = None) -> list["_Value"]:
        self.require(isinstance(self.value, list), "not-list")
        self.require(count in (None, len(self.value)), "length", wanted=count, got=len(self.value))
        return [_Value(item, (*self.keys, index)) for index, item in enumerate(self.value)]

    def number(self) -> float:
        try:
            number = float(self.value)
        except (TypeError, ValueError, OverflowError):
            number = math.nan
        self.require(math.isfinite(number), "not-number")
        return number

    def integer(self, least: int, most: int = 9999) -> int:
        number = self.number()
        self.require(number.is_integer() and least <= number <= most, "not-between", least=least, most=most)
        return int(number)

    def flag(self) -> bool:
        self.require(self.value in (True, False), "not-flag")
        return bool(self.value)

    def points(self, *shape: int) -> Points:
        return np.array([item.points(*shape[1:]) if shape[1:] else item.number() for item in self.items(shape[0])])

    def grid(self, split: Callable[[str], list[str]], cell: str, allowed: str, like: Clues | None = None) -> Clues:
        rows: list[tuple[str, ...]] = []
        for row in self.items(len(like) if like and self.value else None):
            row.require(isinstance(row.value, str) and row.value.strip(), "not-row")
            cells = tuple(split(plain(row.value)))
            width = len((like or rows or [cells])[0])
            row.require(len(cells) == width, "row-length", wanted=width, got=len(cells))
            invalid = next((text for text in cells if not re.fullmatch(cell, text)), None)
            row.require(invalid is None, "bad-cell", got=repr(invalid), allowed=allowed)
            rows.append(tuple(str(int(text)) if text.isdigit() else text for text in cells))
        return tuple(rows)


def _label(top: _Value) -> Label:
    puzzles = tuple(map(_truth, top.needed("puzzles").items()))
    statuses = top.get("statuses", lambda value: tuple(map(_status, value.items()))) or ("no-grid",)
    failure = not puzzles or any(truth.status != "solved" for truth in puzzles)
    draft = top.get("draft", _Value.flag)
    if draft is None:
        draft = failure and str(top.value.get("source")).endswith(UNMARKED_DRAFT)
    return Label(puzzles, statuses, bool(top.get("other_grids", _Value.flag)), draft, top.value)


def _status(value: _Value) -> str:
    known = get_args(Status)
    value.require(value.value in known, "bad-cell", got=repr(value.value), allowed=", ".join(known))
    return str(value.value)


def _truth(entry: _Value) -> Truth:
    clues = entry.needed("clues").grid(str.split, r"[0-9]{1,4}|[.?*]", "0-9999 . ? *")
    entry.needed("clues").require(clues, "not-row")
    rows, cols = len(clues), len(clues[0])
    solution: Sequence[Sequence[str]] | None
    if entry.value.get("solution") == WORKED_OUT:
        outcome = _solved(clues)
        count, solution = outcome.count, outcome.solution
    else:
        solution = entry.get("solution", lambda value: value.grid(list, "[#.]", "# .", clues))
        count = entry.get("count", lambda value: value.integer(0))
    count = 1 if count is None and solution else count
    entry.require(solution or count != 1, "lacks", name="'solution'")

    def place(value: _Value) -> Place:
        row, col = value.items(2)
        return row.integer(1, rows) - 1, col.integer(1, cols) - 1

    return Truth(
        page=entry.get("page", lambda value: value.integer(1)) or 1,
        clues=clues,
        marks=entry.get("marks", lambda value: value.grid(list, "[#o.]", "# o .", clues)) or None,
        status=None if count is None else STATUS_OF_COUNT[min(count, 2)],
        solution=["".join(row) for row in solution] if solution and count == 1 else None,
        corners=entry.get("corners", lambda value: value.points(4, 2)),
        centres=entry.get("centres", lambda value: value.points(rows, cols, 2)),
        whole=bool(entry.get("whole", _Value.flag)),
        hidden=entry.get("hidden", lambda value: tuple(map(place, value.items()))),
    )


def _is_kuromasu(truth: Truth) -> bool:
    return bool(truth.status) or truth.hidden is not None or _solved(truth.clues).count == 1


def _solved(clues: Clues) -> solver.Outcome:
    if any(clue in (NOT_COMPARED, "0") for row in clues for clue in row):
        return solver.Outcome(None)
    return solver.solve(solver.Puzzle.from_rows(clues), SOLVING_SECONDS, explain=False)


def _line(text: str, keys: Keys) -> int:
    """Returns the line on which that value begins. Of two equal keys the last counts, as it does for `json`."""
    start = len(text) - len(text.lstrip())
    for key in keys:
        start = dict(_members(text, start))[key]
    return text.count("\n", 0, start) + 1


def _members(text: str, start: int) -> Iterator[tuple[str | int, int]]:
    """Yields the key and the offset of each value in the object or the list that begins at `start`."""

    def past_gap(offset: int) -> int:
        return match.end() if (match := _GAP.match(text, offset)) else offset

    decode, at, index = json.JSONDecoder().raw_decode, past_gap(start + 1), 0
    while text[at] not in "]}":
        key, end = decode(text, at) if text[start] == "{" else (index, at)
        yield key, (at := past_gap(end))
        at, index = past_gap(decode(text, at)[1]), index + 1
