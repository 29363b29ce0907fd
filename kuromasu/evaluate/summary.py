"""Writes and reads DIR/summary.json, which has a run's figures for scripts and for `--compare`."""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from kuromasu.errors import UsageError
from kuromasu.evaluate.claims import Claim
from kuromasu.evaluate.judge import GRADES
from kuromasu.evaluate.totals import READERS, Totals
from kuromasu.messages import Text, word

SUMMARY = "summary.json"
FORMAT = 1
# The worst comes first. "unsolved" and "solved" are for inputs with no label.
STANDINGS = ("wrong", "misread", "missed", "error", "unsolved", "right", "solved")
_DAMAGED = (OSError, ValueError, KeyError, TypeError, AttributeError, IndexError, RecursionError)


@dataclass(frozen=True)
class Entry:
    """One input in a summary."""

    name: str
    grade: str  # one of STANDINGS
    grades: Mapping[str, int]  # of its labelled puzzles
    claims: Sequence[Claim]
    partial: bool = False  # Only some of the file was asked for.

    @property
    def puzzles(self) -> dict[int, Claim]:
        return {claim.number: claim for claim in self.claims if claim.clues}


@dataclass
class Summary:
    """The outcome for one input, with all that the overview and the terminal need."""

    name: str
    standing: str = "solved"
    fault: str | None = None  # where its first problem began
    stage: str | None = None  # the stage of the report that shows it
    text: Text = ""
    thumbnail: str | None = None
    address: str | None = None  # of its report
    seconds: float = 0.0
    records: list[dict[str, Any]] = field(default_factory=list)
    claims: list[dict[str, Any]] = field(default_factory=list)  # as they are stored
    partial: bool = False
    earlier: Entry | None = None  # its entry in the report that it is compared with, graded by today's label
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


def summary_text(
    summaries: Sequence[Summary], totals: Totals, ways: Mapping[str, list[str]], lang: str, *, check: bool
) -> str:
    """`ways` lists the inputs that got "better" and "worse"."""
    data = {
        "format": FORMAT,
        "check": check,
        "totals": _grades(totals),
        "statuses": totals.statuses,
        "faults": totals.faults,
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
        "fault": summary.fault,
        "stage": summary.stage,
        "totals": _grades(summary.totals) if summary.totals.grades else None,
        "puzzles": [claim for claim in summary.claims if "clues" in claim],
        "other_records": [claim for claim in summary.claims if "clues" not in claim] or None,
        "partial": summary.partial or None,
    }
    return {key: value for key, value in entry.items() if value is not None}


def is_summary(path: Path) -> bool:
    try:
        return {"format", "totals", "files"} <= set(json.loads(path.read_bytes()).keys())
    except _DAMAGED:
        return False


def entries_in(report: str, *, check: bool) -> list[Entry]:
    """Reads an earlier summary. `report` is a report's folder, or its summary.json."""
    path = Path(report, SUMMARY) if not os.path.isfile(report) else Path(report)
    if not report or not os.path.isfile(path):
        raise UsageError("compare.missing", name=report)
    try:
        data = json.loads(path.read_bytes())
        if data["format"] != FORMAT:
            raise UsageError("compare.format", name=path, format=repr(data["format"]))
        if data.get("check", False) != check:
            raise UsageError("compare.check", name=report)
        return [as_entry(file) for file in data["files"]]
    except _DAMAGED as error:
        raise UsageError("compare.damaged", name=path) from error


def as_entry(file: Mapping[str, Any]) -> Entry:
    grade = STANDINGS[STANDINGS.index(file["grade"])]
    grades = {name: int(count) for name, count in file.get("totals", {}).items()}
    claims = [Claim.parsed(one) for key in ("puzzles", "other_records") for one in file.get(key, ())]
    # Earlier releases stored only the records that have clues.
    bare = Claim("error" if grade == "error" or file.get("stage") == "input" else "no-grid")
    return Entry(os.fspath(file["input"]), grade, grades, claims or [bare], bool(file.get("partial")))


def _grades(totals: Totals) -> dict[str, int]:
    return {grade: totals.grades[grade] for grade in reversed(GRADES)}
