"""What to draw for a verdict, a check, a hint and each frame of a walkthrough."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from kuromasu.trust.diagnosis import Diagnosis
from kuromasu.trust.verdict import Place, Verdict
from vision.draw.overlay import Overlay

if TYPE_CHECKING:
    from kuromasu.coach.advice import Advice, ExplainedStep


def of_verdict(verdict: Verdict, status: str) -> Overlay:
    unsure, outcome = status in ("uncertain", "read"), verdict.outcome
    return Overlay(
        doubts=[doubt.cell for doubt in verdict.doubts if unsure],
        cut_off=verdict.evidence.cut_off if verdict.evidence and unsure else (),
        repairs={repair.cell: repair.used for repair in verdict.repairs},
        blamed=outcome.clash if outcome and status == "no-solution" else (),
        open=outcome.differ if outcome and status == "multiple" else (),
    )


def unsure_cells(verdict: Verdict) -> set[Place]:
    """The cells that may or may not be shaded, and those that would lie just past each side that is cut off."""
    rows, cols = range(len(verdict.clues)), range(len(verdict.clues[0]))
    past = {"top": ([-1], cols), "bottom": ([len(rows)], cols), "left": (rows, [-1]), "right": (rows, [len(cols)])}
    sides = verdict.evidence.cut_off if verdict.evidence else ()
    doubted = {doubt.cell for doubt in verdict.doubts if "#" in doubt.marks or doubt.hidden}
    return doubted | {(row, col) for side in sides for row in past[side][0] for col in past[side][1]}


def with_diagnosis(overlay: Overlay, diagnosis: Diagnosis) -> Overlay:
    """An open cell loses its shading, which would pass off one solution's choice as the answer."""
    unsettled = set(diagnosis.open)
    black = [cell for cell in overlay.black if cell not in unsettled]
    return replace(overlay, black=black, fixes=diagnosis.fixes, open=diagnosis.open)


def with_advice(overlay: Overlay, advice: Advice) -> Overlay:
    """Adds the advice. Several steps are only numbered, since their reasons would hide each other."""
    overlay = replace(overlay, wrong=advice.mistakes, blamed=advice.broken)
    if len(advice.steps) == 1:
        return with_step(overlay, advice.steps[0])
    # In a whole walkthrough the "neighbours" steps would put a number almost everywhere.
    numbered = [step for step in advice.steps if advice.asked or step.rule != "neighbours"]
    return replace(
        overlay,
        sight=[advice.asked] if advice.asked else (),
        black=[cell for step in advice.steps for cell in step.black],
        dotted=[cell for step in advice.steps for cell in step.white],
        order={cell: number for number, step in enumerate(numbered, 1) for cell in (*step.black, *step.white)},
    )


def with_step(overlay: Overlay, step: ExplainedStep) -> Overlay:
    supposed = dict.fromkeys(step.black, "o") | dict.fromkeys(step.white, "#") if step.breaks else {}
    return replace(
        overlay,
        black=step.black,
        white=step.white,
        dotted=step.implied,
        targets=(*step.black, *step.white),
        because=[cell for cell in step.because if cell not in step.breaks],
        sight=step.sight,
        supposed=supposed,
        chain=[dict.fromkeys(black, "#") | dict.fromkeys(white, "o") for black, white in step.chain],
        breaks=step.breaks,
    )


def at_the_end(overlay: Overlay, marks: Sequence[str]) -> Overlay:
    """The last frame's overlay has all the shading, including the player's, and no reasons."""
    shaded = [(r, c) for r, row in enumerate(marks) for c, mark in enumerate(row) if mark == "#"]
    return Overlay(black=[*shaded, *overlay.black], repairs=overlay.repairs)
