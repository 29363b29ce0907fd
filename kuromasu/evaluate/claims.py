"""What a run claimed about one puzzle. It is all that grading needs, so a run can be graded again from its summary."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

import solver
from kuromasu.evaluate.labels import SOLVING_SECONDS, Clues
from kuromasu.result import GOOD_STATUSES, Result
from kuromasu.trust.verdict import Place
from vision.arrays import Points

VERDICTS_ON_MARKS = ("on-track", "complete", "mistakes")
# A summary keeps these parts of a record.
RECORD_KEYS = ("page", "puzzle", "status", "clues", "marks", "doubts", "solution", "mistakes", "corners", "cut_off")


@dataclass(frozen=True, eq=False)
class Claim:
    status: str
    page: int = 1
    number: int = 1
    clues: Clues = ()  # There are none if no grid was found.
    marks: tuple[str, ...] = ()
    doubts: Mapping[Place, tuple[str, ...]] = field(default_factory=dict)  # with the marks that each cell may have
    solution: list[str] | None = None
    mistakes: tuple[Place, ...] = ()
    corners: Points | None = None
    centres: Points | None = None
    cut_off: tuple[str, ...] = ()
    result: Result | None = None  # Only the current run has it.

    @classmethod
    def of(cls, result: Result) -> Self:
        return replace(cls.parsed(stored(result)), result=result)

    @classmethod
    def parsed(cls, entry: Mapping[str, Any]) -> Self:
        """Reads what `stored` wrote. The summaries of earlier releases have no solution, so it is worked out."""
        status, clues = str(entry["status"]), tuple(tuple(row.split()) for row in entry.get("clues", ()))
        marks = tuple(map(str, entry.get("marks") or ("." * len(row) for row in clues)))
        if [*map(len, marks)] != [*map(len, clues)] or len({*map(len, clues)}) > 1:
            raise ValueError("The rows have different lengths.")
        solution = entry.get("solution")
        if solution is None and status in ("solved", "multiple"):
            solution = solver.solve(solver.Puzzle.from_rows(clues), SOLVING_SECONDS, explain=False).solution
        centres = [row.replace(",", " ").split() for row in entry.get("centres", ())]
        return cls(
            status,
            int(entry.get("page", 1)),
            int(entry.get("puzzle", 1)),
            clues,
            marks,
            {(one["row"] - 1, one["col"] - 1): tuple(one.get("marks", ())) for one in entry.get("doubts", ())},
            list(map(str, solution)) if solution else None,
            tuple((row - 1, col - 1) for row, col in entry.get("mistakes", ())),
            np.array(entry["corners"], np.float32).reshape(4, 2) if "corners" in entry else None,
            np.array(centres, float).reshape(len(clues), len(clues[0]), 2) if centres else None,
            tuple(entry.get("cut_off", ())),
        )

    @property
    def size(self) -> tuple[int, int]:
        return len(self.clues), len(self.clues[0])


def stored(result: Result) -> dict[str, Any]:
    """Returns the result as a summary keeps it. Each row of centres is one text, which keeps the file short."""
    entry = {key: value for key, value in result.record().items() if key in RECORD_KEYS}
    if result.drawing and result.drawing.placing:
        lattice = result.drawing.placing.lattice
        centres = lattice.at(np.arange(lattice.rows)[:, None] + 0.5, np.arange(lattice.cols) + 0.5)
        entry["centres"] = [" ".join(f"{x:.1f},{y:.1f}" for x, y in row) for row in centres.tolist()]
    return entry


def is_success(status: str) -> bool:
    """Whether the program did its job. A player's mistake is no failure of the program."""
    return status in (*GOOD_STATUSES, *VERDICTS_ON_MARKS)
