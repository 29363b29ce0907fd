"""A verdict in words."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from kuromasu.errors import ToolError
from kuromasu.messages import say
from kuromasu.options import Options, cell_name
from kuromasu.trust.verdict import Doubt, Place, Verdict

if TYPE_CHECKING:
    from vision.reading import Reading, TesseractError

MOST_LISTED = 12  # a longer list is not read; the record and the picture have all of it
MOST_CHOICES = 3

# The commands that install Tesseract and its English data, by the program that tells the system.
INSTALLS = {
    "apt-get": "sudo apt install tesseract-ocr tesseract-ocr-eng",
    "dnf": "sudo dnf install tesseract tesseract-langpack-eng",
    "pacman": "sudo pacman -S tesseract tesseract-data-eng",
    "zypper": "sudo zypper install tesseract-ocr",
    "apk": "sudo apk add tesseract-ocr tesseract-ocr-data-eng",
}


def headline(verdict: Verdict, options: Options) -> str:
    lang, status, outcome = options.lang, verdict.status, verdict.outcome
    clash, differ = (outcome.clash, outcome.differ) if outcome else ((), ())
    if status == "no-solution":
        status += {0: ".all", 1: ".one"}.get(len(clash), "")
    return say(
        lang,
        f"verdict.{status}",
        rows=len(verdict.clues),
        cols=len(verdict.clues[0]),
        seconds=options.timeout,
        cells=listed(map(cell_name, differ), lang),
        clues=listed(
            (say(lang, "detail.clue", clue=verdict.clues[r][c], cell=cell_name((r, c))) for r, c in clash), lang
        ),
    )


def details(verdict: Verdict, status: str, wrong: Sequence[Place], lang: str) -> Iterator[str]:
    """All that the user should know besides the outcome, a sentence at a time."""
    if status in ("uncertain", "read"):
        if verdict.doubts:
            yield say(lang, "detail.doubts", doubts=listed((_doubt(doubt, lang) for doubt in verdict.doubts), lang))
        if verdict.reading:
            yield from _picture_faults(verdict.reading, lang, matter=status == "uncertain" or bool(verdict.doubts))
    if verdict.repairs:
        repairs = (
            say(lang, "detail.repair", cell=cell_name(r.cell), read=_clue(r.read, lang), used=_clue(r.used, lang))
            for r in verdict.repairs
        )
        yield say(lang, "detail.repairs", repairs="; ".join(repairs))
    for assumed in verdict.assumptions:
        style, mark = say(lang, f"style.{assumed.style}"), say(lang, f"detail.mark.{assumed.mark}")
        yield say(lang, "detail.assumed", style=style, mark=mark)
    if wrong:
        yield say(lang, "detail.wrong-marks", cells=listed(map(cell_name, wrong), lang))
    if verdict.reading and verdict.outcome and status in ("no-solution", "multiple"):
        row, col = next(iter(verdict.outcome.clash or verdict.outcome.differ), (0, 0))
        yield say(lang, "detail.compare", example=f"{cell_name((row, col))}=5")


def listed(items: Iterable[str], lang: str) -> str:
    names = list(items)
    shown = ", ".join(names[:MOST_LISTED])
    return (
        shown if len(names) <= MOST_LISTED else say(lang, "detail.more", listed=shown, count=len(names) - MOST_LISTED)
    )


def tesseract_error(trouble: TesseractError) -> ToolError:
    from shutil import which

    on_linux = next((command for tool, command in INSTALLS.items() if which(tool)), INSTALLS["apt-get"])
    elsewhere = {"darwin": "brew install tesseract", "win32": "winget install UB-Mannheim.TesseractOCR"}
    detail = " ".join(trouble.detail.split())[:200]
    return ToolError(f"tesseract-{trouble.kind}", install=elsewhere.get(sys.platform, on_linux), detail=detail)


def _picture_faults(reading: Reading, lang: str, *, matter: bool) -> Iterator[str]:
    if sides := reading.lattice.cut_off:
        yield say(lang, "detail.cut-off", sides=", ".join(say(lang, f"side.{side}") for side in sides))
    if not reading.sure_of_lattice:
        yield say(lang, "detail.lattice")
    for fault in reading.faults if matter else ():
        rows = [str(row + 1) for row in fault.rows]
        where = say(lang, "fault.rows" if len(rows) > 1 else "fault.row", rows=listed(rows, lang)) if rows else ""
        yield say(lang, f"fault.{fault.kind}", where=where)


def _doubt(doubt: Doubt, lang: str) -> str:
    clues = doubt.candidates if len(doubt.candidates) <= MOST_CHOICES else doubt.candidates[: MOST_CHOICES - 1]
    choices = [_clue(clue, lang) for clue in clues] + [say(lang, f"detail.mark.{mark}") for mark in doubt.marks]
    choices += [say(lang, "detail.clue.other")] * (clues != doubt.candidates)
    return f"{cell_name(doubt.cell)} ({say(lang, 'detail.or').join(choices)})"


def _clue(clue: str, lang: str) -> str:
    return clue if clue.isdigit() else say(lang, "detail.clue.none" if clue == "." else "detail.clue.any")
