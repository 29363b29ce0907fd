"""Writes and reads DIR/summary.json, which has a run's figures for scripts and for `--compare`."""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from kuromasu.errors import UsageError
from kuromasu.evaluate.judge import GRADES
from kuromasu.evaluate.totals import READERS, Totals
from kuromasu.messages import Text, word
from kuromasu.trust.verdict import Place

SUMMARY = "summary.json"
FORMAT = 1
# The worst comes first. "unsolved" and "solved" are for inputs with no label.
STANDINGS = ("wrong", "misread", "missed", "error", "unsolved", "right", "solved")
PUZZLE_KEYS = ("page", "puzzle", "status", "clues", "marks", "doubts")  # A summary keeps these parts of a record.
_DAMAGED = (OSError, ValueError, KeyError, TypeError, AttributeError, IndexError, RecursionError)


@dataclass
class Summary:
    """The outcome for one input, with all that the overview and the terminal need."""

    name: str
    standing: str = "solved"
    stage: str | None = None  # where its first problem began
    text: Text = ""
    thumbnail: str | None = None
    address: str | None = None  # of its report
    seconds: float = 0.0
    records: list[dict[str, Any]] = field(default_factory=list)
    totals: Totals = field(default_factory=Totals)
    errors: list[Text] = field(default_factory=list)
    warning: Text | None = None
    label: str | None = None  # the text of the label that was asked for
    label_in_doubt: bool = False
    label_is_draft: bool = False
    sheets: dict[int, str] = field(default_factory=dict)  # by a puzzle's number, the name of its image of all cells

    @property
    def failed(self) -> bool:
        return self.standing not in ("right", "solved")


@dataclass(frozen=True)
class CellReading:
    """What a run read in one cell."""

    text: str  # its clue, or else its mark
    doubted: bool


@dataclass(frozen=True)
class PuzzleEntry:
    status: str
    size: tuple[int, int]
    cells: Mapping[Place, CellReading]


@dataclass(frozen=True)
class Entry:
    """One input in a summary."""

    name: str
    grade: str  # one of STANDINGS
    grades: Mapping[str, int]  # of its labelled puzzles
    puzzles: Mapping[int, PuzzleEntry]


def summary_text(summaries: Sequence[Summary], totals: Totals, ways: Mapping[str, list[str]], lang: str) -> str:
    """`ways` lists the inputs that got "better" and "worse"."""
    data = {
        "format": FORMAT,
        "totals": _grades(totals),
        "statuses": totals.statuses,
        "stages": totals.stages,
        "readers": {reader: totals.accuracy(reader) for reader in READERS if totals.accuracy(reader)["clues"]},
        "files": [file_entry(summary) | {"message": word(summary.text, lang)} for summary in summaries],
        "better": ways.get("better", []),
        "worse": ways.get("worse", []),
    }
    return json.dumps(data, indent=1) + "\n"


def file_entry(summary: Summary) -> dict[str, Any]:
    entry = {
        "input": summary.name,
        "grade": summary.standing,
        "stage": summary.stage,
        "totals": _grades(summary.totals) if summary.totals.grades else None,
        "puzzles": [{key: one[key] for key in PUZZLE_KEYS if key in one} for one in summary.records if "clues" in one],
    }
    return {key: value for key, value in entry.items() if value is not None}


def is_summary(path: Path) -> bool:
    try:
        return {"format", "totals", "files"} <= set(json.loads(path.read_bytes()).keys())
    except _DAMAGED:
        return False


def entries_in(report: str) -> list[Entry]:
    """Reads an earlier summary. `report` is a report's folder, or its summary.json."""
    path = Path(report, SUMMARY) if not os.path.isfile(report) else Path(report)
    if not report or not os.path.isfile(path):
        raise UsageError("compare.missing", name=report)
    try:
        data = json.loads(path.read_bytes())
        if data["format"] != FORMAT:
            raise UsageError("compare.format", name=path, format=repr(data["format"]))
        return [as_entry(file) for file in data["files"]]
    except _DAMAGED as error:
        raise UsageError("compare.damaged", name=path) from error


def as_entry(file: Mapping[str, Any]) -> Entry:
    grade = STANDINGS[STANDINGS.index(file["grade"])]
    grades = {name: int(count) for name, count in file.get("totals", {}).items()}
    puzzles = {int(puzzle.get("puzzle", 1)): _puzzle(puzzle) for puzzle in file.get("puzzles", ())}
    return Entry(os.fspath(file["input"]), grade, grades, puzzles)


def _puzzle(puzzle: Mapping[str, Any]) -> PuzzleEntry:
    clues, marks = [row.split() for row in puzzle["clues"]], puzzle.get("marks")
    doubted = {(doubt["row"] - 1, doubt["col"] - 1) for doubt in puzzle.get("doubts", ())}
    cells = {
        (row, col): CellReading(str(marks[row][col]) if clue == "." and marks else clue, (row, col) in doubted)
        for row, line in enumerate(clues)
        for col, clue in enumerate(line)
    }
    return PuzzleEntry(str(puzzle["status"]), (len(clues), len(clues[0])), cells)


def _grades(totals: Totals) -> dict[str, int]:
    return {grade: totals.grades[grade] for grade in reversed(GRADES)}
