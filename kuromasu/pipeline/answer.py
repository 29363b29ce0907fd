"""From a puzzle's verdict to what each command says and draws about it."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import solver
from kuromasu.errors import UsageError
from kuromasu.messages import paragraph, word
from kuromasu.options import Options, cell_name
from kuromasu.output.describe import details, headline
from kuromasu.output.drawing import Drawing, Placing
from kuromasu.result import Result
from kuromasu.source import Source
from kuromasu.trust.verdict import Place, Verdict
from vision.draw.overlay import Overlay

if TYPE_CHECKING:
    from kuromasu.coach.advice import Advice
    from solver.formats import Typed

COACHING = ("check", "hint")
STATUS_OF_COUNT = {0: "no-solution", 1: "solved", 2: "multiple", None: "timeout"}


def typed_verdict(typed: Typed, command: str, options: Options) -> Verdict:
    """Only `solve` solves it here: `check` and `hint` solve it within their own time."""
    options.check_cells(len(typed.clues), len(typed.clues[0]))
    clues = tuple(
        tuple(options.clues.get((r, c), clue) for c, clue in enumerate(row)) for r, row in enumerate(typed.clues)
    )
    marks = tuple(
        "".join(options.marks.get((r, c), mark) if clues[r][c] == "." else "." for c, mark in enumerate(row))
        for r, row in enumerate(typed.marks)
    )
    verdict = Verdict("read", clues, marks)
    if command != "solve":
        return verdict
    puzzle = solver.Puzzle.from_rows(clues)
    return _with_outcome(replace(verdict, puzzle=puzzle), solver.solve(puzzle, options.timeout))


def answer(
    source: Source, number: int, verdict: Verdict, command: str, options: Options, placing: Placing | None = None
) -> Result:
    for (row, col), mark in options.marks.items():
        if mark != "." and verdict.clues[row][col] != ".":
            raise UsageError("mark-on-clue", cell=cell_name((row, col)))
    advice = _advise(verdict, command, options)
    if advice and advice.outcome:  # the solver's own verdict names the clues that clash
        verdict, advice = _with_outcome(verdict, advice.outcome), None
    status = advice.status if advice else verdict.status
    answered = command == "solve" and status in ("solved", "multiple") and verdict.outcome
    solution = (answered.solution if answered else None) or ()
    wrong = _wrong_marks(verdict, solution) if status == "solved" else []
    text = paragraph(advice.message if advice else headline(verdict, options.timeout), *details(verdict, status, wrong))
    black = [(r, c) for r, row in enumerate(solution) for c, fill in enumerate(row) if fill == "#"]
    overlay = _overlay(verdict, status)
    overlay = _advised(overlay, advice) if advice else replace(overlay, black=black, wrong=wrong)
    return Result(
        input=source.name,
        page=placing.page if placing else 1,
        puzzle=number,
        status=status,
        message=word(text, options.lang),
        clues=[" ".join(row) for row in verdict.clues],
        marks=list(verdict.marks) if any(row.strip(".") for row in verdict.marks) else None,
        solution=list(solution) or None,
        corners=placing.lattice.corners.round(1).tolist() if placing else None,
        doubts=[
            _at(doubt.cell)
            | ({"candidates": list(doubt.candidates)} if doubt.candidates else {"marks": list(doubt.marks)})
            for doubt in verdict.doubts
        ],
        repairs=[_at(repair.cell) | {"read": repair.read, "used": repair.used} for repair in verdict.repairs],
        assumptions=[{"style": str(assumed.style), "mark": assumed.mark} for assumed in verdict.assumptions],
        cut_off=list(overlay.cut_off),
        steps=[
            {
                "black": _pairs(s.black),
                "white": _pairs(s.white),
                "rule": s.rule,
                "because": _pairs(s.because),
                "text": word(s.text, options.lang),
            }
            for s in (advice.steps if advice else ())
        ],
        mistakes=_pairs(advice.mistakes) if advice and options.show else [],
        text=text,
        verdict=verdict,
        drawing=Drawing(source, verdict, overlay, placing),
    )


def _with_outcome(verdict: Verdict, outcome: solver.Outcome) -> Verdict:
    return replace(verdict, status=STATUS_OF_COUNT[outcome.count], outcome=outcome)


def _advise(verdict: Verdict, command: str, options: Options) -> Advice | None:
    """None where the clues themselves are the trouble."""
    if command not in COACHING or verdict.status not in ("read", "solved", "multiple"):
        return None
    from kuromasu.coach import advice as coaching

    # Once the rules have settled every clue, the player is told of numbers, not of sets.
    sets = verdict.puzzle if verdict.status == "multiple" else None
    puzzle = sets or solver.Puzzle.from_rows(verdict.clues)
    doubtful = {doubt.cell: doubt.marks for doubt in verdict.doubts if doubt.marks}
    ask = partial(coaching.hint, all_steps=options.all_steps) if command == "hint" else partial(coaching.check)
    return ask(
        puzzle, verdict.marks, outcome=verdict.outcome, timeout=options.timeout, show=options.show, doubtful=doubtful
    )


def _wrong_marks(verdict: Verdict, solution: tuple[str, ...]) -> list[Place]:
    """A mark that may be misread is not held against the player."""
    doubted = {doubt.cell for doubt in verdict.doubts}
    return [
        (r, c)
        for r, row in enumerate(solution)
        for c, fill in enumerate(row)
        if verdict.marks[r][c] + fill in ("#.", "o#") and (r, c) not in doubted
    ]


def _overlay(verdict: Verdict, status: str) -> Overlay:
    unsure, outcome = status in ("uncertain", "read"), verdict.outcome
    return Overlay(
        doubts=[doubt.cell for doubt in verdict.doubts if unsure],
        cut_off=verdict.reading.lattice.cut_off if verdict.reading and unsure else (),
        repairs={repair.cell: repair.used for repair in verdict.repairs},
        blamed=outcome.clash if outcome and status == "no-solution" else (),
        differ=outcome.differ if outcome and status == "multiple" else (),
    )


def _advised(overlay: Overlay, advice: Advice) -> Overlay:
    lone = advice.steps if len(advice.steps) == 1 else ()  # the reasons of a whole walk would hide each other
    return replace(
        overlay,
        wrong=advice.mistakes,
        blamed=advice.broken,
        black=[cell for step in advice.steps for cell in step.black],
        white=[cell for step in advice.steps for cell in step.white],
        because=[cell for step in lone for cell in step.because],
        sight={cell for step in lone for cell in step.sight},
    )


def _at(cell: Place) -> dict[str, Any]:
    return {"row": cell[0] + 1, "col": cell[1] + 1}


def _pairs(cells: tuple[Place, ...]) -> list[list[int]]:
    return [[row + 1, col + 1] for row, col in cells]
