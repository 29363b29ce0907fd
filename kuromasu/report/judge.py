"""Compares results with a label, and says at which stage each miss began.

right     all of it
missed    the program said that it could not, or got a detail wrong
misread   it was sure of clues that are not there, though it showed no wrong answer
wrong     it showed a wrong answer
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

import solver
from kuromasu.messages import Message, Text, listed
from kuromasu.options import cell_name
from kuromasu.report.labels import COUNT_OF_STATUS, Grid, Label, Truth
from kuromasu.result import Result
from kuromasu.trust.verdict import Place
from vision.arrays import Points
from vision.lattice import Lattice

GRADES = ("wrong", "misread", "missed", "right")  # worst first
SLIP = 0.5  # in cells: a corner or a centre further off than this lies on another cell


@dataclass(frozen=True)
class Finding:
    grade: str
    stage: str | None = None  # where the miss began
    text: Text = ""
    result: Result | None = None
    truth: Truth | None = None  # only where it can be laid on the result, cell by cell


def judge(label: Label, results: Sequence[Result], *, partial: bool = False) -> Iterator[Finding]:
    """A finding for each labelled puzzle, and one for results that should not be there.

    `partial` says that only some of the file was asked for.
    """
    left, all_found = list(results), True
    for truth in label.puzzles:
        if result := _match(truth, left, alone=len(label.puzzles) == 1):
            left.remove(result)
            yield _compare(truth, result)
        elif not partial or len(label.puzzles) == 1:
            all_found = False
            stage = "input" if any(result.status == "error" for result in results) else "candidates"
            yield Finding("missed", stage, Message("report.miss.not-found", size=_size(truth.clues), page=truth.page))
    answers = [truth.solution for truth in label.puzzles]
    if stray := next((r for r in left if r.status == "solved" and r.solution not in answers), None):
        yield Finding("wrong", "candidates", Message("report.miss.stray"), stray)
    elif not label.puzzles:
        if unfair := next((result for result in results if result.status not in label.statuses), None):
            text = Message("report.miss.status", got=unfair.status, wanted=" / ".join(label.statuses))
            yield Finding("missed", "lattice" if unfair.clues else "candidates", text, unfair)
        else:
            yield Finding("right")
    elif (extra := [result for result in left if result.clues]) and all_found and not label.other_grids:
        yield Finding("missed", "candidates", Message("report.miss.extra", count=len(extra)), extra[0])


def _match(truth: Truth, results: Sequence[Result], *, alone: bool) -> Result | None:
    """By its place, where the label gives it; else the largest grid, or the one most like it."""
    here = [result for result in results if result.verdict and result.page == truth.page]
    if truth.corners is not None:
        outline = truth.corners.astype(np.float32)
        return next((r for r in here if cv2.pointPolygonTest(outline, _corners(r).mean(0).tolist(), False) > 0), None)
    if alone:
        return max(here, key=lambda result: cv2.contourArea(_corners(result)), default=None)
    clue_count = sum(clue != "." for row in truth.clues for clue in row)
    alike = [(len(_differences(truth.clues, _clues(r))), r) for r in here if _size(_clues(r)) == _size(truth.clues)]
    return min((pair for pair in alike if 2 * pair[0] <= clue_count), key=lambda pair: pair[0], default=(0, None))[1]


def _compare(truth: Truth, result: Result) -> Finding:
    assert result.verdict
    sure, clues = result.status in COUNT_OF_STATUS, result.verdict.clues
    wrong = result.status == "solved" and truth.status is not None and result.solution != truth.solution
    if why := _lattice_fault(truth, result):
        grade = "misread" if sure and clues != truth.clues else "missed"
        return Finding("wrong" if wrong else grade, "lattice", why, result)

    found = Finding("wrong" if wrong else "missed", "cells", "", result, truth)
    if off := _differences(truth.clues, clues):
        undoubted = sure and off.keys() - {doubt.cell for doubt in result.verdict.doubts}
        text = Message("report.miss.clues", cells=_told(off, "detail.clue.none"))
        return replace(found, text=text, grade="misread" if undoubted and not wrong else found.grade)
    if wrong or (result.status == "multiple" and not _is_a_solution(result)):
        return replace(found, grade="wrong", stage="result", text=Message("report.miss.solution"))
    if truth.status and result.status != truth.status:
        text = Message("report.miss.status", got=result.status, wanted=truth.status)
        return replace(found, stage=stage_at_fault(result) or "result", text=text)
    if truth.marks and (off := _differences(truth.marks, result.verdict.marks)):
        return replace(found, text=Message("report.miss.marks", cells=_told(off, "detail.mark..")))
    return Finding("right", None, "", result, truth)


def stage_at_fault(result: Result) -> str | None:
    """As far as a result can tell by itself."""
    if result.ok:
        return None
    if result.verdict is None:
        return "candidates" if result.status == "no-grid" else "input"
    if result.status == "uncertain" and result.verdict.reading:
        return "cells" if result.verdict.lattice_is_trusted else "lattice"
    return "result"


def _lattice_fault(truth: Truth, result: Result) -> Message | None:
    if _size(_clues(result)) != _size(truth.clues):
        return Message("report.miss.size", got=_size(_clues(result)), wanted=_size(truth.clues))
    placing = result.drawing.placing if result.drawing else None
    if placing is None or truth.corners is None:
        return None
    lattice = placing.lattice
    middles = np.arange(lattice.rows)[:, None] + 0.5, np.arange(lattice.cols) + 0.5
    flat = Lattice.from_corners(truth.corners, lattice.rows, lattice.cols)
    slips = [lattice.corners - truth.corners]
    if truth.centres is not None:
        slips.append((lattice.at(*middles) - truth.centres).reshape(-1, 2))
    slip = float(np.linalg.norm(np.vstack(slips), axis=1).max()) / flat.pitch
    return Message("report.miss.slip", cells=slip) if slip > SLIP else None


def _is_a_solution(result: Result) -> bool:
    return solver.obeys_rules(solver.Puzzle.from_rows(_clues(result)), result.solution or ())


def _differences(wanted: Sequence[Sequence[str]], got: Sequence[Sequence[str]]) -> dict[Place, tuple[str, str]]:
    return {
        (r, c): (true, got[r][c]) for r, row in enumerate(wanted) for c, true in enumerate(row) if got[r][c] != true
    }


def _told(differences: dict[Place, tuple[str, str]], empty: str) -> Text:
    def named(value: str) -> Text:
        return Message(empty if value == "." else f"detail.mark.{value}") if value in (".", "#", "o") else value

    cells = (
        Message("report.miss.cell", cell=cell_name(place), true=named(true), got=named(got))
        for place, (true, got) in differences.items()
    )
    return listed(cells)


def _clues(result: Result) -> Grid:
    assert result.verdict
    return result.verdict.clues


def _corners(result: Result) -> Points:
    return np.array(result.corners or [[-1, -1]], np.float32)


def _size(grid: Grid) -> str:
    return f"{len(grid)} x {len(grid[0])}"
