"""What there is to say of a verdict."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from kuromasu.errors import ToolError
from kuromasu.messages import Message, Series, Text, listed
from kuromasu.options import cell_name
from kuromasu.trust.verdict import Doubt, Place, Verdict

if TYPE_CHECKING:
    from vision.reading import Reading, TesseractError

MOST_CHOICES = 3

# The commands that install Tesseract and its English data, by the program that tells the system.
INSTALLS = {
    "apt-get": "sudo apt install tesseract-ocr tesseract-ocr-eng",
    "dnf": "sudo dnf install tesseract tesseract-langpack-eng",
    "pacman": "sudo pacman -S tesseract tesseract-data-eng",
    "zypper": "sudo zypper install tesseract-ocr",
    "apk": "sudo apk add tesseract-ocr tesseract-ocr-data-eng",
}


def headline(verdict: Verdict, timeout: float) -> Message:
    status, outcome = verdict.status, verdict.outcome
    clash, differ = (outcome.clash, outcome.differ) if outcome else ((), ())
    if status == "no-solution":
        status += {0: ".all", 1: ".one"}.get(len(clash), "")
    return Message(
        f"verdict.{status}",
        rows=len(verdict.clues),
        cols=len(verdict.clues[0]),
        seconds=timeout,
        cells=listed(map(cell_name, differ)),
        clues=listed(Message("detail.clue", clue=verdict.clues[r][c], cell=cell_name((r, c))) for r, c in clash),
    )


def details(verdict: Verdict, status: str, wrong: Sequence[Place]) -> Iterator[Message]:
    """All that the user should know besides the outcome, a sentence at a time."""
    if status in ("uncertain", "read"):
        if verdict.doubts:
            yield Message("detail.doubts", doubts=listed(map(_doubt, verdict.doubts)))
        if verdict.reading:
            yield from _picture_faults(verdict.reading, matter=status == "uncertain" or bool(verdict.doubts))
    if verdict.repairs:
        repairs = tuple(
            Message("detail.repair", cell=cell_name(r.cell), read=_clue(r.read), used=_clue(r.used))
            for r in verdict.repairs
        )
        yield Message("detail.repairs", repairs=Series(repairs, "; "))
    for assumed in verdict.assumptions:
        style, mark = Message(f"style.{assumed.style}"), Message(f"detail.mark.{assumed.mark}")
        yield Message("detail.assumed", style=style, mark=mark)
    if wrong:
        yield Message("detail.wrong-marks", cells=listed(map(cell_name, wrong)))
    if verdict.reading and verdict.outcome and status in ("no-solution", "multiple"):
        row, col = next(iter(verdict.outcome.clash or verdict.outcome.differ), (0, 0))
        yield Message("detail.compare", example=f"{cell_name((row, col))}=5")


def tesseract_error(trouble: TesseractError) -> ToolError:
    from shutil import which

    on_linux = next((command for tool, command in INSTALLS.items() if which(tool)), INSTALLS["apt-get"])
    elsewhere = {"darwin": "brew install tesseract", "win32": "winget install UB-Mannheim.TesseractOCR"}
    detail = " ".join(trouble.detail.split())[:200]
    return ToolError(f"tesseract-{trouble.kind}", install=elsewhere.get(sys.platform, on_linux), detail=detail)


def _picture_faults(reading: Reading, *, matter: bool) -> Iterator[Message]:
    if sides := reading.lattice.cut_off:
        yield Message("detail.cut-off", sides=Series(tuple(Message(f"side.{side}") for side in sides)))
    if not reading.sure_of_lattice:
        yield Message("detail.lattice")
    for fault in reading.faults if matter else ():
        rows = [str(row + 1) for row in fault.rows]
        where = Message("fault.rows" if len(rows) > 1 else "fault.row", rows=listed(rows)) if rows else ""
        yield Message(f"fault.{fault.kind}", where=where)


def _doubt(doubt: Doubt) -> Message:
    clues = doubt.candidates if len(doubt.candidates) <= MOST_CHOICES else doubt.candidates[: MOST_CHOICES - 1]
    choices = [*map(_clue, clues), *(Message(f"detail.mark.{mark}") for mark in doubt.marks)]
    choices += [Message("detail.clue.other")] * (clues != doubt.candidates)
    return Message("detail.doubt", cell=cell_name(doubt.cell), choices=Series(tuple(choices), Message("detail.or")))


def _clue(clue: str) -> Text:
    return clue if clue.isdigit() else Message("detail.clue.none" if clue == "." else "detail.clue.any")
