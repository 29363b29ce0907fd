"""From a puzzle's verdict to what each command says and draws about it."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, cast

import solver
from kuromasu.errors import UsageError
from kuromasu.messages import paragraph, word
from kuromasu.options import Options, cell_name
from kuromasu.output import captions, overlays
from kuromasu.output.describe import details, headline, question_record
from kuromasu.output.drawing import Drawing, Placing
from kuromasu.record import RuleName, Status, Step
from kuromasu.result import Result, Walkthrough
from kuromasu.source import Source
from kuromasu.trust.questions import about_a_clue, question_for
from kuromasu.trust.verdict import Doubt, Group, Place, Question, Size, Verdict
from solver.formats import Typed
from vision.evidence import Style

if TYPE_CHECKING:
    from kuromasu.coach.advice import Advice, Told

COACHING = ("check", "hint", "walkthrough")
FILL_MEANINGS = ("o", "#", ".")
STATUS_OF_COUNT = {0: "no-solution", 1: "solved", 2: "multiple", None: "timeout"}


def typed_verdict(typed: Typed, command: str, options: Options, sizes: tuple[Size, ...] = ()) -> Verdict:
    """Only `solve` solves it here: `check` and `hint` solve it within their own time. `sizes` leave it uncertain."""
    if sizes:  # Corrections count cells from the grid's corner, so they wait until its size is known.
        return Verdict("uncertain", typed.clues, typed.marks, sizes=sizes)
    options.check_cells(len(typed.clues), len(typed.clues[0]))
    clues = tuple(
        tuple(options.clues.get((r, c), clue) for c, clue in enumerate(row)) for r, row in enumerate(typed.clues)
    )
    # What the user says of one filled cell holds for every cell of its colour.
    free = (tuple((r, c) for r, c in cells if clues[r][c] == ".") for cells in typed.unsure_fills)
    fills = [cells for cells in free if cells and not options.no_marks]
    settled = {cell: options.marks[one] for cells in fills for one in options.marks.keys() & cells for cell in cells}
    groups = tuple(Group(Style.TINT, cells, FILL_MEANINGS) for cells in fills if cells[0] not in settled)
    doubts = tuple(Doubt(cell, marks=FILL_MEANINGS) for group in groups for cell in group.cells)
    given = settled | dict(options.marks)
    marks = tuple(
        "".join(
            given.get((r, c), "." if options.no_marks else mark) if clues[r][c] == "." else "."
            for c, mark in enumerate(row)
        )
        for r, row in enumerate(typed.marks)
    )
    verdict = Verdict("read", clues, marks, doubts=doubts, groups=groups)
    if command != "solve":
        return verdict
    puzzle = solver.Puzzle.from_rows(clues)
    return _with_outcome(replace(verdict, puzzle=puzzle), solver.solve(puzzle, options.timeout))


def answer(
    source: Source, number: int, verdict: Verdict, command: str, options: Options, placing: Placing | None = None
) -> Result:
    for (row, col), mark in options.marks.items():
        if mark != "." and not verdict.sizes and verdict.clues[row][col] != ".":
            raise UsageError("mark-on-clue", cell=cell_name((row, col)))
    advice = _advise(verdict, command, options)
    if advice and advice.outcome:  # the solver's own verdict names the clues that clash
        verdict, advice = _with_outcome(verdict, advice.outcome), None
    status = advice.status if advice else verdict.status
    answered = command == "solve" and status in ("solved", "multiple") and verdict.outcome
    solution = (answered.solution if answered else None) or ()
    wrong = verdict.wrong_marks if status == "solved" else []
    asked = _question(verdict, status, options)
    steps, lang = advice.steps if advice else (), options.lang
    summary = paragraph(
        advice.message if advice else headline(verdict, options.timeout), *details(verdict, status, wrong, asked)
    )
    naming = captions.explain_names([summary, *(step.text for step in steps)], lang) if command in COACHING else []
    text = paragraph(summary, *naming)
    black = [(r, c) for r, row in enumerate(solution) for c, fill in enumerate(row) if fill == "#"]
    overlay = overlays.of_verdict(verdict, status)
    overlay = overlays.with_advice(overlay, advice) if advice else replace(overlay, black=black, wrong=wrong)
    drawing = Drawing(
        source,
        verdict.clues,
        verdict.marks,
        overlay,
        placing,
        word(captions.caption(summary, steps), lang),
        lang,
        shows_reading=command in ("read", "check"),
        solved=bool(solution),
        seconds=options.page_timeout,
    )
    if command == "walkthrough":
        drawing = replace(drawing, slides=tuple(captions.slides(drawing, advice)))
    return (Walkthrough if command == "walkthrough" else Result)(
        input=source.name,
        page=placing.page if placing else 1,
        puzzle=number,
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
        cut_off=list(overlay.cut_off),
        steps=[_step(told, lang) for told in steps],
        mistakes=_pairs(advice.mistakes) if advice and options.show else [],
        question=question_record(asked) if asked and status == "uncertain" else None,
        asked=asked,
        text=text,
        verdict=verdict,
        drawing=drawing,
    )


def _with_outcome(verdict: Verdict, outcome: solver.Outcome) -> Verdict:
    return replace(verdict, status=STATUS_OF_COUNT[outcome.count], outcome=outcome)


def _advise(verdict: Verdict, command: str, options: Options) -> Advice | None:
    """None where the clues themselves are the trouble."""
    if command not in COACHING or verdict.status not in ("read", "solved", "multiple"):
        return None
    from kuromasu.coach import advice as coaching  # it would add a tenth to the start of a typed `solve`

    # Once the rules have settled every clue, the player is told of numbers, not of sets.
    sets = verdict.puzzle if verdict.status == "multiple" else None
    puzzle = sets or solver.Puzzle.from_rows(verdict.clues)
    doubtful = {doubt.cell: doubt.marks for doubt in verdict.doubts if doubt.marks}
    puzzle = replace(puzzle, clues={cell: clue for cell, clue in puzzle.clues.items() if cell not in doubtful})
    all_steps = options.all_steps or command == "walkthrough"
    hint = partial(coaching.hint, steps=options.steps, all_steps=all_steps, cell=options.cell)
    ask = partial(coaching.check) if command == "check" else hint
    return ask(
        puzzle, verdict.marks, outcome=verdict.outcome, timeout=options.timeout, show=options.show, doubtful=doubtful
    )


def _question(verdict: Verdict, status: str, options: Options) -> Question | None:
    """`read` has no rules to choose by, so its command is for its first doubt."""
    if status == "read":
        return next((about_a_clue(doubt) for doubt in verdict.doubts if doubt.candidates), None)
    return question_for(verdict, options.timeout) if status == "uncertain" else None


def _step(told: Told, lang: str) -> Step:
    return {
        "black": _pairs(told.black),
        "white": _pairs(told.white),
        "rule": cast(RuleName, told.rule),
        "because": _pairs(told.because),
        "text": word(told.text, lang),
    }


def _at(cell: Place) -> dict[str, Any]:
    return {"row": cell[0] + 1, "col": cell[1] + 1}


def _pairs(cells: tuple[Place, ...]) -> list[list[int]]:
    return [[row + 1, col + 1] for row, col in cells]
