"""NAME.json beside a picture says what is truly in it. See samples/README.md."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

import solver
from kuromasu.errors import InputError
from kuromasu.messages import Message, Text, system_reason
from kuromasu.result import Result
from vision.arrays import Points

Grid = tuple[tuple[str, ...], ...]

COUNT_OF_STATUS = {"no-solution": 0, "solved": 1, "multiple": 2}


@dataclass(frozen=True, eq=False)
class Truth:
    """One labelled puzzle. What a label leaves out is not compared."""

    page: int
    clues: Grid
    marks: Grid | None
    status: str | None
    solution: list[str] | None
    corners: Points | None
    centres: Points | None


@dataclass(frozen=True)
class Label:
    puzzles: tuple[Truth, ...]
    statuses: tuple[str, ...]  # the fair replies, where there is no puzzle
    other_grids: bool


def label_beside(picture: Path) -> Label | None:
    path = picture.with_suffix(".json")
    if path == picture or not path.is_file():
        return None
    try:
        data = json.loads(path.read_bytes())
        puzzles = tuple(map(_truth, data["puzzles"]))
        statuses = tuple(map(str, data.get("statuses") or ["no-grid"]))
        return Label(puzzles, statuses, bool(data.get("other_grids")))
    except _Misfit as error:
        raise InputError("bad-label", name=path.name, detail=error.args[0]) from error
    except (OSError, KeyError, ValueError, TypeError, AttributeError, RecursionError, OverflowError) as error:
        raise InputError("bad-label", name=path.name, detail=_fault(error)) from error


class _Misfit(Exception):
    """A part of a label does not fit the rest. Its one argument is a Message."""


def _fault(error: Exception) -> Text:
    if isinstance(error, json.JSONDecodeError):
        return Message("label.not-json", line=error.lineno, column=error.colno)
    if isinstance(error, KeyError):
        return Message("label.lacks", name=str(error))
    return system_reason(error) if isinstance(error, OSError) else Message("label.bad-value")


def _truth(entry: dict[str, Any]) -> Truth:
    clues = tuple(tuple(row.split()) for row in entry["clues"])
    rows, cols = len(clues), len(clues[0]) if clues else 0
    for key, grid in (("clues", clues), ("marks", entry.get("marks")), ("solution", entry.get("solution"))):
        if not cols or (grid and [len(row) for row in grid] != [cols] * rows):
            raise _Misfit(Message("label.bad-size", name=repr(key), rows=rows, cols=cols))
    if set("".join(entry.get("marks") or ())) - set("#o."):
        raise _Misfit(Message("label.bad-marks"))
    statuses = {count: status for status, count in COUNT_OF_STATUS.items()}
    count = entry.get("count", 1 if entry.get("solution") else None)
    status = None if count is None else statuses[min(int(count), 2)]
    return Truth(
        page=int(entry.get("page", 1)),
        clues=clues,
        marks=tuple(map(tuple, entry["marks"])) if entry.get("marks") else None,
        status=status,
        solution=entry["solution"] if status == "solved" else None,
        corners=np.array(entry["corners"], float).reshape(4, 2) if "corners" in entry else None,
        centres=np.array(entry["centres"], float).reshape(rows, cols, 2) if "centres" in entry else None,
    )


def label_text(name: str, results: Sequence[Result], *, partial: bool, timeout: float) -> str:
    """What was read, as a label. `partial` says that the file may hold more puzzles than these."""
    whole = [result for result in results if result.clues and not result.cut_off]
    label: dict[str, Any] = {"source": f"{name}, as kuromasu read it", "puzzles": [_entry(r, timeout) for r in whole]}
    if not whole:
        label["statuses"] = sorted({result.status for result in results})
    elif partial or len(whole) < len(results):
        label["other_grids"] = True
    return json.dumps(label, indent=1) + "\n"


def _entry(result: Result, timeout: float) -> dict[str, Any]:
    assert result.verdict
    count, solution = COUNT_OF_STATUS.get(result.status), result.solution
    if result.status == "uncertain":  # a label takes the best reading for the truth
        outcome = solver.solve(solver.Puzzle.from_rows(result.verdict.clues), timeout, explain=False)
        count, solution = outcome.count, list(outcome.solution or ())
    entry = {
        "page": result.page,
        "clues": result.clues,
        "marks": result.marks,
        "count": count,
        "solution": solution if count == 1 else None,
        "corners": result.corners,
    }
    return {key: value for key, value in entry.items() if value is not None}
