"""What another shot, or the camera's next move, would have to show."""

from kuromasu.messages import Message, Series
from kuromasu.trust.verdict import Place, Verdict
from vision.evidence import Evidence


def part_needed(verdict: Verdict) -> Message:
    assert verdict.evidence
    if sides := verdict.evidence.cut_off:
        return Message("shot.sides", sides=Series(tuple(Message(f"side.{side}") for side in sides)))
    if not (cells := unseen_cells(verdict) or [doubt.cell for doubt in verdict.doubts]):
        return Message("shot.all")
    rows, cols = ((min(along) + 1, max(along) + 1) for along in zip(*cells, strict=True))
    first, last = (f"r{row}c{col}" for row, col in zip(rows, cols, strict=True))
    return Message("shot.cell", cell=first) if first == last else Message("shot.cells", first=first, last=last)


def next_move(verdict: Verdict, frame: Evidence) -> Message:
    """`frame` is what the camera sees now, and the verdict is on all that it has seen."""
    assert verdict.evidence
    kinds = {fault.kind for fault in frame.faults}
    if kind := next((kind for kind in ("small", "glare", "blurred") if kind in kinds), None):
        return Message(f"shot.{kind}")
    return part_needed(verdict) if verdict.evidence.cut_off else Message("shot.tinted")


def unseen_cells(verdict: Verdict) -> list[Place]:
    return [doubt.cell for doubt in verdict.doubts if doubt.candidates]
