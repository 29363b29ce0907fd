"""Compares results with a label, and says at which stage each miss began.

right     all of it
missed    the program said that it could not, or got a detail wrong
misread   it was sure of clues that are not there, though it showed no wrong answer
wrong     it showed a wrong answer, or would give the player a false verdict
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

import solver
from kuromasu.evaluate.blame import reader_at_fault
from kuromasu.evaluate.labels import NOT_COMPARED, Clues, Label, Truth
from kuromasu.messages import Message, Text, listed
from kuromasu.options import cell_name
from kuromasu.result import Result
from kuromasu.trust.verdict import Place, Verdict
from vision.arrays import Points
from vision.lattice import Lattice

GRADES = ("wrong", "misread", "missed", "right")  # worst first
MAX_OFFSET = 0.5  # In cells. A corner or a centre that is further off than this lies on another cell.


@dataclass(frozen=True)
class Finding:
    grade: str
    stage: str | None = None  # where the miss began
    text: Text = ""
    result: Result | None = None
    truth: Truth | None = None  # It is set only if it can be compared with the result cell by cell.


def judge(label: Label, results: Sequence[Result], *, partial: bool = False, marks: bool = True) -> Iterator[Finding]:
    """Yields a finding for each labelled puzzle, and one for results that should not be there.

    `partial` says that only some of the file was asked for.
    """
    if label.draft:
        yield Finding("missed", "input", Message("report.miss.draft"))
        return
    left, all_found, alone = list(results), True, len(label.puzzles) == 1
    for truth in label.puzzles:
        result = counterpart(truth, left, alone=alone)
        finding = _compare(truth if marks else replace(truth, marks=None), result) if result else None
        if finding and result and (alone or truth.corners is not None or not _differences(truth.clues, _clues(result))):
            left.remove(result)
            yield finding
        elif finding:  # The result is only similar. It explains the miss, and any answer of its own is judged below.
            all_found = False
            yield (
                finding
                if finding.grade == "missed"
                else replace(finding, grade="missed", stage=finding.stage or "cells")
            )
        elif not partial or alone:
            all_found = False
            stage = "input" if any(result.status == "error" for result in results) else "candidates"
            yield Finding("missed", stage, Message("report.miss.not-found", size=_size(truth.clues), page=truth.page))
    answers = [truth.solution for truth in label.puzzles]
    if unlabelled := next((r for r in left if r.status == "solved" and r.solution not in answers), None):
        yield Finding("wrong", "candidates", Message("report.miss.stray"), unlabelled)
    elif not label.puzzles:
        if unexpected := next((result for result in results if result.status not in label.statuses), None):
            text = Message("report.miss.status", got=unexpected.status, wanted=" / ".join(label.statuses))
            yield Finding("missed", "lattice" if unexpected.clues else "candidates", text, unexpected)
        else:
            yield Finding("right")
    elif (extra := [r for r in left if r.clues and r.status != "read"]) and all_found and not label.other_grids:
        yield Finding("missed", "candidates", Message("report.miss.extra", count=len(extra)), extra[0])


def counterpart(truth: Truth, results: Sequence[Result], *, alone: bool) -> Result | None:
    """Finds a labelled puzzle's result by its corners. Without them, it takes the largest or the most similar grid."""
    here = [result for result in results if result.verdict and (result.page or 1) == truth.page]
    if truth.corners is not None:
        outline = truth.corners.astype(np.float32)
        return next((r for r in here if cv2.pointPolygonTest(outline, _corners(r).mean(0).tolist(), False) > 0), None)
    if alone:
        return max(here, key=lambda result: cv2.contourArea(_corners(result)), default=None)
    clue_count = sum(clue != "." for row in truth.clues for clue in row)
    similar = [(len(_differences(truth.clues, _clues(r))), r) for r in here if _size(_clues(r)) == _size(truth.clues)]
    return min((pair for pair in similar if 2 * pair[0] <= clue_count), key=lambda pair: pair[0], default=(0, None))[1]


def _compare(truth: Truth, result: Result) -> Finding:
    """Grades a result, and names the earliest stage that explains a miss."""
    finding = replace((_graded if truth.hidden is None else _graded_under_cover)(truth, result), result=result)
    fault = _lattice_fault(truth, result)
    if finding.grade == "right":
        return replace(finding, truth=None if fault else truth)
    if fault:
        return replace(finding, stage="lattice", text=fault)
    assert result.verdict
    verdict, stage = result.verdict, finding.stage or "result"
    differing = _differences(truth.clues, verdict.clues)
    unsure = result.cut_off or not verdict.lattice_is_trusted
    if truth.hidden == () or (unsure and not (differing and result.status == "read")):
        stage = "lattice"
    elif differing or result.status == "uncertain":
        suspects = differing or verdict.doubtful_clues
        stage = reader_at_fault(result.reading, {(row, col): truth.clues[row][col] for row, col in suspects})
    return replace(finding, stage=stage, truth=truth)


def _graded(truth: Truth, result: Result) -> Finding:
    """A fault of the lattice gets no text here, as `_compare` gives it its own."""
    assert result.verdict
    verdict, sure = result.verdict, result.status in ("solved", "multiple", "no-solution", "read")
    wrong = result.status == "solved" and truth.status is not None and result.solution != truth.solution
    if _size(verdict.clues) != _size(truth.clues):
        return Finding("wrong" if wrong else "misread" if sure else "missed")
    if differing := _differences(truth.clues, verdict.clues):
        undoubted = sure and differing.keys() - {doubt.cell for doubt in verdict.doubts}
        return Finding("wrong" if wrong else "misread" if undoubted else "missed", text=_clues_differ(differing))
    if wrong or (result.status == "multiple" and not _is_a_solution(result)):
        return Finding("wrong", text=Message("report.miss.solution"))
    if truth.status and result.status not in (truth.status, "read"):
        return Finding("missed", text=Message("report.miss.status", got=result.status, wanted=truth.status))
    if truth.whole and result.cut_off:
        return Finding("missed", text=Message("report.miss.whole"))
    if truth.marks and result.status != "read" and (differing := _differences(truth.marks, verdict.marks)):
        text = Message("report.miss.marks", cells=_described(differing, "detail.mark.."))
        return Finding("wrong" if _is_false_verdict(truth.marks, verdict) else "missed", "cells", text)
    return Finding("missed" if result.status == "solved" and _lattice_fault(truth, result) else "right")


def _is_false_verdict(marks: Clues, verdict: Verdict) -> bool:
    """Whether `check` would be sure, and name other mistakes than the player's or call an unfinished game complete."""
    if verdict.status != "solved" or verdict.maybe_wrong or not (verdict.outcome and verdict.outcome.solution):
        return False
    true = replace(verdict, marks=tuple(map("".join, marks)), doubts=())
    said_complete, is_complete = (
        tuple(row.replace("o", ".") for row in one.marks) == verdict.outcome.solution for one in (verdict, true)
    )
    return verdict.wrong_marks != true.wrong_marks or (said_complete and not is_complete)


def _graded_under_cover(truth: Truth, result: Result) -> Finding:
    """Grades a partly covered puzzle. The true answer is right, and so is a doubt that points at the covered cells."""
    assert result.verdict and truth.hidden is not None
    verdict, sized = result.verdict, _size(result.verdict.clues) == _size(truth.clues)
    differing = _differences(truth.clues, verdict.clues) if sized else {}
    unnoticed = [place for place in truth.hidden if place not in {doubt.cell for doubt in verdict.doubts}]
    noticed = not unnoticed if truth.hidden else bool(result.cut_off)
    if result.status == "solved" and result.solution != truth.solution:
        return Finding("wrong", text=_clues_differ(differing) if differing else Message("report.miss.solution"))
    if (result.status in ("uncertain", "read") and noticed) or (result.status == "solved" and sized):
        return Finding("right")
    if result.status == "read" and sized and not differing:
        return Finding("right")
    why = Message("report.miss.hidden", cells=listed(map(cell_name, unnoticed))) if unnoticed else None
    why = why or Message("report.miss.status", got=result.status, wanted="solved / uncertain")
    return Finding("missed" if result.status == "uncertain" else "misread", text=why)


def _clues_differ(differing: dict[Place, tuple[str, str]]) -> Message:
    return Message("report.miss.clues", cells=_described(differing, "detail.clue.none"))


def _lattice_fault(truth: Truth, result: Result) -> Message | None:
    if _size(_clues(result)) != _size(truth.clues):
        return Message("report.miss.size", got=_size(_clues(result)), wanted=_size(truth.clues))
    placing = result.drawing.placing if result.drawing else None
    if placing is None or truth.corners is None:
        return None
    lattice = placing.lattice
    middles = np.arange(lattice.rows)[:, None] + 0.5, np.arange(lattice.cols) + 0.5
    flat = Lattice.from_corners(truth.corners, lattice.rows, lattice.cols)
    offsets = [lattice.corners - truth.corners]
    if truth.centres is not None:
        offsets.append((lattice.at(*middles) - truth.centres).reshape(-1, 2))
    offset = float(np.linalg.norm(np.vstack(offsets), axis=1).max()) / flat.pitch
    return Message("report.miss.slip", cells=offset) if offset > MAX_OFFSET else None


def _is_a_solution(result: Result) -> bool:
    return solver.obeys_rules(solver.Puzzle.from_rows(_clues(result)), result.solution or ())


def _differences(wanted: Sequence[Sequence[str]], got: Sequence[Sequence[str]]) -> dict[Place, tuple[str, str]]:
    pairs = {(r, c): (true, got[r][c]) for r, row in enumerate(wanted) for c, true in enumerate(row)}
    return {place: (true, read) for place, (true, read) in pairs.items() if true not in (read, NOT_COMPARED)}


def _described(differences: dict[Place, tuple[str, str]], empty: str) -> Text:
    def named(value: str) -> Text:
        return Message(empty if value == "." else f"detail.mark.{value}") if value in (".", "#", "o") else value

    cells = (
        Message("report.miss.cell", cell=cell_name(place), true=named(true), got=named(got))
        for place, (true, got) in differences.items()
    )
    return listed(cells)


def _clues(result: Result) -> Clues:
    assert result.verdict
    return result.verdict.clues


def _corners(result: Result) -> Points:
    return np.array(result.corners or [[-1, -1]], np.float32)


def _size(grid: Clues) -> str:
    return f"{len(grid)} x {len(grid[0])}"
