"""Grades what a run claimed against a label.

right     all of it
missed    the program said that it could not, or got a detail wrong
misread   it was sure of clues that are not there, though it showed no wrong answer
wrong     it showed a wrong answer, or would give the player a false verdict
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

import solver
from kuromasu.coach.advice import Coach
from kuromasu.evaluate.claims import VERDICTS_ON_MARKS, Claim
from kuromasu.evaluate.labels import NOT_COMPARED, SOLVING_SECONDS, Clues, Label, Truth
from kuromasu.messages import Message, Text, listed
from kuromasu.options import cell_name
from kuromasu.trust.verdict import Place
from vision.lattice import Lattice

GRADES = ("wrong", "misread", "missed", "right")  # worst first
MAX_OFFSET = 0.5  # In cells. A corner or a centre that is further off than this lies on another cell.

Differences = dict[Place, tuple[str, str]]  # what is true, and what was read
Told = tuple[str, tuple[Place, ...]]  # what `check` tells a player: a status, and the wrong marks


@dataclass(frozen=True)
class Finding:
    grade: str
    text: Text = ""
    claim: Claim | None = None
    truth: Truth | None = None  # the labelled puzzle that the claim was compared with
    aligned: bool = False  # The two have the same size and place, so they can be compared cell by cell.


def judge(
    label: Label, claims: Sequence[Claim], *, partial: bool = False, marks: bool = True, check: bool = False
) -> Iterator[Finding]:
    """Yields a finding for each labelled puzzle, and one for claims that should not be there.

    `partial` says that only some of the file was asked for, and `check` that the claims are about a player's marks.
    """
    if label.draft:
        yield Finding("missed", Message("report.miss.draft"))
        return
    left, all_found, alone = list(claims), True, len(label.puzzles) == 1
    for truth in label.puzzles:
        if claim := counterpart(truth, left, alone=alone):
            finding = _compare(truth if marks else replace(truth, marks=None), claim, check=check)
            if alone or truth.corners is not None or not differences(truth.clues, claim.clues):
                left.remove(claim)
                yield finding
            else:  # The claim is only similar. It explains the miss, and any answer of its own is judged below.
                all_found = False
                text = finding.text or _clues_differ(differences(truth.clues, claim.clues))
                yield replace(finding, grade="missed", text=text)
        elif not partial or alone:
            all_found = False
            yield Finding("missed", Message("report.miss.not-found", size=_size(truth.clues), page=truth.page))
    answers = [truth.solution for truth in label.puzzles]
    if unlabelled := next((one for one in left if one.status == "solved" and one.solution not in answers), None):
        yield Finding("wrong", Message("report.miss.stray"), unlabelled)
    elif not label.puzzles:
        if unexpected := next((claim for claim in claims if not _is_among(claim, label.statuses)), None):
            text = Message("report.miss.status", got=unexpected.status, wanted=" / ".join(label.statuses))
            yield Finding("wrong" if unexpected.status in VERDICTS_ON_MARKS else "missed", text, unexpected)
        else:
            yield Finding("right")
    elif (extra := [one for one in left if one.clues and one.status != "read"]) and all_found and not label.other_grids:
        yield Finding("missed", Message("report.miss.extra", count=len(extra)), extra[0])


def counterpart(truth: Truth, claims: Sequence[Claim], *, alone: bool) -> Claim | None:
    """Finds a labelled puzzle's claim by its corners. Without them, it takes the largest or the most similar grid."""
    here = [claim for claim in claims if claim.clues and claim.page == truth.page]
    placed = {claim: claim.corners for claim in here if claim.corners is not None}
    if truth.corners is not None and placed:
        outline = truth.corners.astype(np.float32)
        inside = (one for one, at in placed.items() if cv2.pointPolygonTest(outline, at.mean(0).tolist(), False) > 0)
        return next(inside, None)
    if alone:
        return max(here, key=lambda claim: cv2.contourArea(placed[claim]) if claim in placed else 0, default=None)
    clue_count = sum(clue != "." for row in truth.clues for clue in row)
    similar = [(len(differences(truth.clues, one.clues)), one) for one in here if one.size == truth.size]
    return min((pair for pair in similar if 2 * pair[0] <= clue_count), key=lambda pair: pair[0], default=(0, None))[1]


def differences(wanted: Sequence[Sequence[str]], got: Sequence[Sequence[str]]) -> Differences:
    pairs = {(r, c): (true, got[r][c]) for r, row in enumerate(wanted) for c, true in enumerate(row)}
    return {place: (true, read) for place, (true, read) in pairs.items() if true not in (read, NOT_COMPARED)}


def true_verdict(truth: Truth) -> Told:
    """What `check` should tell the player. A label with no marks stands for an untouched puzzle."""
    return _told(truth.clues, truth.mark_rows, {}, truth.solution)


def lattice_fault(truth: Truth, claim: Claim) -> Message | None:
    if claim.size != truth.size:
        return Message("report.miss.size", got=_size(claim.clues), wanted=_size(truth.clues))
    if claim.corners is None or truth.corners is None:
        return None
    offsets = [claim.corners - truth.corners]
    if truth.centres is not None and claim.centres is not None:
        offsets.append((claim.centres - truth.centres).reshape(-1, 2))
    pitch = Lattice.from_corners(truth.corners, *truth.size).pitch
    offset = float(np.linalg.norm(np.vstack(offsets), axis=1).max()) / pitch
    return Message("report.miss.slip", cells=offset) if offset > MAX_OFFSET else None


def _compare(truth: Truth, claim: Claim, *, check: bool) -> Finding:
    if claim.status in VERDICTS_ON_MARKS or (check and claim.status == "uncertain" and truth.hidden is None):
        finding = _graded_check(truth, claim)
    else:
        finding = _graded(truth, claim) if truth.hidden is None else _graded_under_cover(truth, claim)
    fault = lattice_fault(truth, claim)
    text = fault if fault and finding.grade != "right" else finding.text
    return Finding(finding.grade, text, claim, truth, aligned=not fault)


def _graded(truth: Truth, claim: Claim) -> Finding:
    """A fault of the lattice gets no text here, as `_compare` gives it its own."""
    sure = claim.status in ("solved", "multiple", "no-solution", "read")
    wrong = claim.status == "solved" and truth.status is not None and claim.solution != truth.solution
    if claim.size != truth.size:
        return Finding("wrong" if wrong else "misread" if sure else "missed")
    if differing := differences(truth.clues, claim.clues):
        undoubted = sure and differing.keys() - claim.doubts.keys()
        return Finding("wrong" if wrong else "misread" if undoubted else "missed", _clues_differ(differing))
    if wrong or (claim.status == "multiple" and not _is_a_solution(claim)):
        return Finding("wrong", Message("report.miss.solution"))
    if truth.status and claim.status not in (truth.status, "read"):
        return Finding("missed", Message("report.miss.status", got=claim.status, wanted=truth.status))
    if truth.whole and claim.cut_off:
        return Finding("missed", Message("report.miss.whole"))
    if truth.marks and claim.status != "read" and (differing := differences(truth.marks, claim.marks)):
        text = Message("report.miss.marks", cells=_described(differing, "detail.mark.."))
        return Finding("wrong" if _would_be_a_false_verdict(truth, claim) else "missed", text)
    return Finding("missed" if claim.status == "solved" and lattice_fault(truth, claim) else "right")


def _graded_check(truth: Truth, claim: Claim) -> Finding:
    """Grades a verdict on the player's marks. A misread cell that does not change the verdict is not counted."""
    if claim.size != truth.size:
        return Finding("wrong" if claim.status in VERDICTS_ON_MARKS else "missed")
    told, true = (claim.status, claim.mistakes), true_verdict(truth)
    if told == true:
        return Finding("right")
    text = Message("report.miss.verdict", got=_verdict_text(told), wanted=_verdict_text(true))
    return Finding("wrong" if _is_false(told, true) else "missed", text)


def _would_be_a_false_verdict(truth: Truth, claim: Claim) -> bool:
    if claim.status != "solved":
        return False
    doubtful = {place: marks for place, marks in claim.doubts.items() if marks}
    told = _told(claim.clues, claim.marks, doubtful, claim.solution)
    return _is_false(told, _told(claim.clues, truth.mark_rows, {}, claim.solution))


def _is_false(told: Told, true: Told) -> bool:
    """A question is never false, and neither is "on track" for a game that is finished."""
    differs = told != true and (told[0], true[0]) != ("on-track", "complete")
    return differs and told[0] in VERDICTS_ON_MARKS and true[0] != "timeout"


def _told(
    clues: Clues, marks: Sequence[str], doubtful: Mapping[Place, tuple[str, ...]], solution: Sequence[str] | None
) -> Told:
    puzzle = solver.Puzzle.from_rows([["." if clue in (NOT_COMPARED, "0") else clue for clue in row] for row in clues])
    outcome = solver.Outcome(1, tuple(solution)) if solution else None
    advice = Coach(puzzle, marks, doubtful, outcome, SOLVING_SECONDS).check(show=True)
    return advice.status, advice.mistakes


def _verdict_text(told: Told) -> Text:
    status, mistakes = told
    cells = listed(map(cell_name, mistakes))
    return Message("report.miss.mistakes", cells=cells) if mistakes else Message(f"status.{status}")


def _graded_under_cover(truth: Truth, claim: Claim) -> Finding:
    """Grades a partly covered puzzle. The true answer is right, and so is a doubt that points at the covered cells."""
    assert truth.hidden is not None
    sized = claim.size == truth.size
    differing = differences(truth.clues, claim.clues) if sized else {}
    unnoticed = [place for place in truth.hidden if place not in claim.doubts]
    noticed = not unnoticed if truth.hidden else bool(claim.cut_off)
    if claim.status == "solved" and claim.solution != truth.solution:
        return Finding("wrong", _clues_differ(differing) if differing else Message("report.miss.solution"))
    if (claim.status in ("uncertain", "read") and noticed) or (claim.status == "solved" and sized):
        return Finding("right")
    if claim.status == "read" and sized and not differing:
        return Finding("right")
    why = Message("report.miss.hidden", cells=listed(map(cell_name, unnoticed))) if unnoticed else None
    why = why or Message("report.miss.status", got=claim.status, wanted="solved / uncertain")
    return Finding("missed" if claim.status == "uncertain" else "misread", why)


def _is_among(claim: Claim, statuses: Sequence[str]) -> bool:
    """`check` also gives a verdict on a puzzle that has several solutions."""
    return claim.status in statuses or (claim.status in VERDICTS_ON_MARKS and "multiple" in statuses)


def _clues_differ(differing: Differences) -> Message:
    return Message("report.miss.clues", cells=_described(differing, "detail.clue.none"))


def _is_a_solution(claim: Claim) -> bool:
    return solver.obeys_rules(solver.Puzzle.from_rows(claim.clues), claim.solution or ())


def _described(differing: Differences, empty: str) -> Text:
    def named(value: str) -> Text:
        return Message(empty if value == "." else f"detail.mark.{value}") if value in (".", "#", "o") else value

    cells = (
        Message("report.miss.cell", cell=cell_name(place), true=named(true), got=named(got))
        for place, (true, got) in differing.items()
    )
    return listed(cells)


def _size(grid: Clues) -> str:
    return f"{len(grid)} x {len(grid[0])}"
