"""Turns a verdict into what each command says and draws about it."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

import solver
from kuromasu.errors import UsageError
from kuromasu.messages import Message, paragraph, word
from kuromasu.options import Options, cell_name
from kuromasu.present import captions, overlays
from kuromasu.present.describe import action_first, details, headline, question_record
from kuromasu.present.drawing import Drawing, Placing
from kuromasu.record import RuleName, Status, Step
from kuromasu.result import Result, Walkthrough
from kuromasu.source import Source
from kuromasu.trust.diagnosis import diagnose
from kuromasu.trust.verdict import Place, Question, Verdict
from vision.draw.overlay import Overlay

if TYPE_CHECKING:
    from kuromasu.coach.advice import Advice, ExplainedStep

COACHING = ("check", "hint", "walkthrough")


def result_of(
    verdict: Verdict,
    command: str,
    options: Options,
    source: Source,
    placing: Placing | None = None,
    notes: tuple[Message, ...] = (),
    deadline: float | None = None,
) -> Result:
    """`notes` say how a typed grid was read. They join the message unless that is only a grid, or a question.

    Until the `deadline`, if there is one, it looks for a faulty puzzle's fixes or open cells.
    """
    for (row, col), mark in options.marks.items():
        if mark != "." and not verdict.sizes and verdict.clues[row][col] != ".":
            raise UsageError("mark-on-clue", cell=cell_name((row, col)))
    advice = None
    if command in COACHING and verdict.status in ("read", "solved", "multiple"):  # Otherwise the clues are the trouble.
        verdict, advice = _coached(verdict, command, options)
    status = advice.status if advice else verdict.status
    has_solution = command == "solve" and status in ("solved", "multiple") and verdict.outcome
    solution = (has_solution.solution if has_solution else None) or ()
    is_faulty = status == "no-solution" or (status == "multiple" and command == "solve")
    diagnosis = diagnose(verdict, deadline) if is_faulty and deadline and command != "convert" else None
    wrong = verdict.wrong_marks if status == "solved" else []
    asked = None if command == "annotate" else _question(verdict, status, options)
    steps, lang = advice.steps if advice else (), options.lang
    outcome = advice.message if advice else headline(verdict, options.timeout, diagnosis)
    summary = action_first(paragraph(outcome, *details(verdict, status, wrong, asked, diagnosis)))
    naming = captions.explain_names([summary, *(step.text for step in steps)], lang) if command in COACHING else []
    apart = command in ("read", "annotate", "convert") or asked
    text = paragraph(summary, *naming, *(() if apart else notes))
    black = [(r, c) for r, row in enumerate(solution) for c, fill in enumerate(row) if fill == "#"]
    overlay = overlays.of_verdict(verdict, status)
    overlay = overlays.with_advice(overlay, advice) if advice else replace(overlay, black=black, wrong=wrong)
    overlay = overlays.with_diagnosis(overlay, diagnosis) if diagnosis else overlay
    drawing = Drawing(
        source,
        verdict.clues,
        verdict.marks,
        overlay,
        placing,
        word(Message("caption.detail.fixes") if overlay.fixes else captions.caption(summary, steps), lang),
        lang,
        shows_reading=command in ("read", "check"),
        solved=bool(solution),
        seconds=options.page_timeout,
        command=command,
        unsure=() if status == "solved" else overlays.unsure_cells(verdict),
    )
    if command == "annotate":  # The picture gets the user's notes and nothing else.
        drawing = replace(drawing, overlay=Overlay(), caption="")
    if command == "walkthrough":
        drawing = replace(drawing, slides=tuple(captions.slides(drawing, advice)))
    return (Walkthrough if command == "walkthrough" else Result)(
        input=source.name,
        status=cast(Status, status),
        message=word(text, lang),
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
        assumptions=[{"style": style.value, "mark": mark} for style, mark in verdict.assumptions],
        legend=[
            {"mark": group.meanings[0], "cells": _pairs(tuple(sorted(group.cells))), "sure": len(group.meanings) == 1}
            for group in verdict.groups
            if command in ("read", "check", "hint")
        ],
        fixes=[_at(at) | {"candidates": list(numbers)} for at, numbers in overlay.fixes.items()],
        open=_pairs(diagnosis.open) if diagnosis else [],
        incomplete=True if diagnosis and diagnosis.incomplete else None,
        cut_off=list(overlay.cut_off),
        steps=[_step(step, lang) for step in steps],
        mistakes=_pairs(advice.mistakes) if advice and options.show else [],
        question=question_record(asked) if asked and status == "uncertain" else None,
        asked=asked,
        text=text,
        notes=notes if apart else (),
        verdict=verdict,
        drawing=drawing,
    )


def _coached(verdict: Verdict, command: str, options: Options) -> tuple[Verdict, Advice | None]:
    """Returns the coach's advice. If the coach finds no solution, the verdict says so instead."""
    from kuromasu.coach.advice import Coach  # At the top, it would slow the start of a typed `solve` by a tenth.

    # If the rules have settled every clue, the advice speaks of numbers and not of sets of candidates.
    sets = verdict.puzzle if verdict.status == "multiple" else None
    puzzle = sets or solver.Puzzle.from_rows(verdict.clues)
    doubtful = {doubt.cell: doubt.marks for doubt in verdict.doubts if doubt.marks}
    puzzle = replace(puzzle, clues={cell: clue for cell, clue in puzzle.clues.items() if cell not in doubtful})
    coach = Coach(puzzle, verdict.marks, doubtful, verdict.outcome, options.timeout)
    if coach.outcome.count == 0:
        return verdict.with_outcome(coach.outcome), None
    steps = None if options.all_steps or command == "walkthrough" else options.steps
    return verdict, coach.check(options.show) if command == "check" else coach.hint(steps, options.cell, options.show)


def _question(verdict: Verdict, status: str, options: Options) -> Question | None:
    """`read` has no rules with which to choose a question, so it takes the first doubt."""
    if status != "uncertain" and not verdict.doubts:
        return None
    from kuromasu.trust.questions import about_a_clue, question_for  # A typed puzzle starts quicker without it.

    if status == "read":
        return next((about_a_clue(doubt) for doubt in verdict.doubts if doubt.candidates), None)
    return question_for(verdict, options.timeout) if status == "uncertain" else None


def _step(step: ExplainedStep, lang: str) -> Step:
    return {
        "black": _pairs(step.black),
        "white": _pairs(step.white),
        "rule": cast(RuleName, step.rule),
        "because": _pairs(step.because),
        "text": word(step.text, lang),
    }


def _at(cell: Place) -> dict[str, Any]:
    return {"row": cell[0] + 1, "col": cell[1] + 1}


def _pairs(cells: tuple[Place, ...]) -> list[list[int]]:
    return [[row + 1, col + 1] for row, col in cells]
