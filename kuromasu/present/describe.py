"""The sentences that describe a verdict."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from kuromasu.errors import ToolError
from kuromasu.messages import Message, Series, Text, listed, paragraph
from kuromasu.options import cell_name
from kuromasu.trust.diagnosis import Diagnosis
from kuromasu.trust.verdict import Doubt, Place, Question, Verdict
from vision.evidence import Ending, Evidence

if TYPE_CHECKING:
    from vision.reading import TesseractError

MOST_CHOICES = 3
MOST_FIXES = 4  # The record and the picture have all of them.
FEWEST_COVERED = 4  # With fewer hidden cells, a question about one of them is all that needs saying.

# The beginnings of the keys of the sentences that tell the user what to do, the most useful first.
URGENT = ("detail.slip", "detail.foreign")
RETAKING = ("detail.hidden", "detail.covered", "detail.cut-off", "fault.", "detail.many-questions")
ADVISING = (
    "detail.contradicted",
    "detail.incomplete",
    "detail.fixes",
    "detail.compare",
    "coach.correct-first",
    "coach.how-to-show",
    "coach.several",
)

# The commands that install Tesseract and its English data, by package manager.
INSTALLS = {
    "apt-get": "sudo apt install tesseract-ocr tesseract-ocr-eng",
    "dnf": "sudo dnf install tesseract tesseract-langpack-eng",
    "pacman": "sudo pacman -S tesseract tesseract-data-eng",
    "zypper": "sudo zypper install tesseract-ocr",
    "apk": "sudo apk add tesseract-ocr tesseract-ocr-data-eng",
}


def headline(verdict: Verdict, timeout: float, diagnosis: Diagnosis | None = None) -> Message:
    status, outcome = verdict.status, verdict.outcome
    clash, differ = (outcome.clash, outcome.differ) if outcome else ((), ())
    if status == "no-solution":
        status += {0: ".all", 1: ".one"}.get(len(clash), "")
    elif status == "multiple" and diagnosis:
        status, differ = "multiple.open", diagnosis.open
    elif status == "uncertain" and verdict.sizes and verdict.evidence is None:
        status += ".typed"
    elif status == "solved" and verdict.overrides:
        status += ".taking"
    return Message(
        f"verdict.{status}",
        overrides=_overrides(verdict),
        rows=len(verdict.clues),
        cols=len(verdict.clues[0]),
        seconds=timeout,
        cells=listed(map(cell_name, differ)),
        clues=_clues_at(verdict, clash),
        count=len(clash),
    )


def details(
    verdict: Verdict,
    status: str,
    wrong: Sequence[Place],
    asked: Question | None = None,
    diagnosis: Diagnosis | None = None,
) -> Iterator[Message]:
    """Yields all that the user should know besides the outcome, a sentence at a time."""
    if diagnosis and not verdict.foreign:
        yield from _diagnosis(verdict, diagnosis)
    if status == "no-solution" and verdict.outcome and len(verdict.outcome.clash) > 1:
        yield Message("detail.clash", clues=_clues_at(verdict, verdict.outcome.clash))
    if verdict.foreign:
        yield Message("detail.foreign")
    if verdict.overrides and status not in ("solved", "read", "uncertain"):
        yield Message("detail.taking", overrides=_overrides(verdict))
    if verdict.rests_on_joining:
        yield Message("detail.joined")
    for place, seen in verdict.contradicted.items():
        yield Message("detail.contradicted", cell=cell_name(place), seen=_clue(seen))
    if verdict.pencilled:
        yield Message("detail.pencilled", cells=listed(map(cell_name, verdict.pencilled)))
    if status == "read" and verdict.doubts:
        first = {doubt.cell: doubt for doubt in reversed(verdict.doubts)}  # A doubt about a clue takes precedence.
        yield Message("detail.doubts", doubts=listed(_doubt(d) for d in verdict.doubts if first[d.cell] is d))
    many = bool(asked and asked.is_one_of_many)
    if many:
        yield Message("detail.many-questions")
    if verdict.evidence and status in ("uncertain", "read"):
        yield from _picture_faults(verdict.evidence, relevant=many or (status == "read" and bool(verdict.doubts)))
    if verdict.repairs:
        repairs = tuple(
            Message("detail.repair", cell=cell_name(r.cell), read=_clue(r.read), used=_clue(r.used))
            for r in verdict.repairs
        )
        yield Message("detail.repairs", repairs=Series(repairs, "; "))
    meanings = Counter(style for style, _ in verdict.assumptions)
    for style, mark in dict(verdict.assumptions).items():
        key = "detail.assumed.none" if mark == "." else "detail.assumed"
        key = "detail.assumed.by-colour" if meanings[style] > 1 else key
        yield Message(key, style=Message(f"style.{style}"), mark=Message(f"detail.mark.{mark}"))
    if wrong:
        yield Message("detail.wrong-marks", cells=listed(map(cell_name, wrong)))
    if verdict.evidence and verdict.outcome:
        clash = verdict.outcome.clash
        if cells := verdict.suspect_overrides:
            yield Message("detail.slip", cells=listed(map(cell_name, cells)))
        elif status in ("no-solution", "multiple"):
            suspects = (*(diagnosis.fixes if diagnosis else ()), *clash, *verdict.outcome.differ, (0, 0))
            yield Message("detail.compare", cell=cell_name(suspects[0]))
    if asked and status == "uncertain":
        yield question_text(asked)


def in_brief(text: Text) -> tuple[Text, Text, Text]:
    """Splits a message into what happened, the one thing to do next, and the rest. The last two may be empty."""
    outcome, *rest = paragraph(text).parts
    sentences = [part for part in rest if isinstance(part, Message)]
    needs_many = any(sentence.key == "detail.many-questions" for sentence in sentences)
    ranking = (
        (*URGENT, *RETAKING, "question.", *ADVISING) if needs_many else (*URGENT, "question.", *RETAKING, *ADVISING)
    )
    action = next((sentence for key in ranking for sentence in sentences if sentence.key.startswith(key)), "")
    return outcome, action, paragraph(*(part for part in rest if part is not action))


def action_first(text: Text) -> Text:
    """Reorders a message so that it begins with what happened and what to do."""
    return paragraph(*(part for part in paragraph(*in_brief(text)).parts if part))


def question_text(asked: Question) -> Message:
    if asked.sizes:
        sizes = tuple(f"{rows} x {cols}" for rows, cols in asked.sizes)
        return Message("question.sizes", choices=Series(sizes, Message("detail.or")))
    if asked.cell is None:
        assert asked.size
        return Message("question.size", rows=asked.size[0], cols=asked.size[1])
    if asked.style:
        return Message("question.look", these=Message(f"style.these.{asked.style}"), cell=cell_name(asked.cell))
    kind = "mark" if asked.marks else "clue" if asked.candidates else "illegible"
    choices = Series(tuple(map(_clue, asked.candidates)), Message("detail.or"))
    return Message(f"question.{kind}", cell=cell_name(asked.cell), choices=choices)


def question_record(asked: Question) -> dict[str, Any]:
    if asked.cell is None:
        return {"size": list(asked.size or ())} | ({"sizes": list(map(list, asked.sizes))} if asked.sizes else {})
    choices = {"marks": list(asked.marks)} if asked.marks else {"candidates": list(asked.candidates)}
    return {"row": asked.cell[0] + 1, "col": asked.cell[1] + 1} | choices


def part_needed(verdict: Verdict) -> Message:
    """Says what another shot would have to show."""
    assert verdict.evidence
    if sides := verdict.evidence.cut_off:
        return Message("shot.sides", sides=_sides(sides))
    if not (cells := verdict.doubtful_clues or [doubt.cell for doubt in verdict.doubts]):
        return Message("shot.all")
    rows, cols = zip(*cells, strict=True)
    first, last = cell_name((min(rows), min(cols))), cell_name((max(rows), max(cols)))
    return Message("shot.cell", cell=first) if first == last else Message("shot.cells", first=first, last=last)


def next_camera_move(verdict: Verdict, frame: Evidence) -> Message:
    """`frame` is what the camera sees now, and the verdict is on all that it has seen."""
    assert verdict.evidence
    kinds = {fault.kind for fault in frame.faults}
    if kind := next((kind for kind in ("small", "glare", "blurred") if kind in kinds), None):
        return Message(f"shot.{kind}")
    return part_needed(verdict) if verdict.evidence.cut_off else Message("shot.tinted")


def tesseract_error(trouble: TesseractError) -> ToolError:
    from shutil import which

    on_linux = next((command for tool, command in INSTALLS.items() if which(tool)), INSTALLS["apt-get"])
    elsewhere = {"darwin": "brew install tesseract", "win32": "winget install UB-Mannheim.TesseractOCR"}
    detail = " ".join(trouble.detail.split())[:200]
    return ToolError(f"tesseract-{trouble.kind}", install=elsewhere.get(sys.platform, on_linux), detail=detail)


def _diagnosis(verdict: Verdict, diagnosis: Diagnosis) -> Iterator[Message]:
    if diagnosis.fixes:
        fixes = tuple(
            Message("detail.fix", clue=_clues_at(verdict, [at]), numbers=Series(numbers, Message("detail.or")))
            for at, numbers in diagnosis.fixes.items()
        )
        shown: Text = Series(fixes[:MOST_FIXES], Message("detail.fix.or"))
        if len(fixes) > MOST_FIXES:
            shown = Message("detail.fix.more", listed=shown, count=len(fixes) - MOST_FIXES)
        yield Message("detail.fixes", fixes=shown)
    if diagnosis.incomplete:
        yield Message("detail.incomplete.open" if diagnosis.open else "detail.incomplete.fixes")
    elif diagnosis.open:
        yield Message("detail.missing-clue")
    elif not diagnosis.fixes:
        yield Message("detail.no-fix")


def _clues_at(verdict: Verdict, places: Sequence[Place]) -> Text:
    return listed(Message("detail.clue", clue=verdict.clues[r][c], cell=cell_name((r, c))) for r, c in places)


def _picture_faults(evidence: Evidence, *, relevant: bool) -> Iterator[Message]:
    for key, ending in (("hidden", Ending.HIDDEN), ("cut-off", Ending.PAST_EDGE)):
        if sides := evidence.ending(ending):
            yield Message(f"detail.{key}", sides=_sides(sides))
    if not (evidence.sure_of_size and evidence.sure_of_orientation) and all(
        one.kind != "size" for one in evidence.faults
    ):
        yield Message("detail.lattice")
    hidden = [place for place, cell in evidence.cells.items() if cell.hidden > 0.5]
    if len(hidden) >= FEWEST_COVERED and not evidence.cut_off and all(one.kind != "glare" for one in evidence.faults):
        rows_and_cols = list(zip(*hidden, strict=True))
        first, last = (cell_name((end(rows_and_cols[0]), end(rows_and_cols[1]))) for end in (min, max))
        yield Message("detail.covered", first=first, last=last)
    for fault in (fault for fault in evidence.faults if relevant or fault.kind in ("size", "outdated")):
        rows = [str(row + 1) for row in fault.rows]
        where = Message("fault.rows" if len(rows) > 1 else "fault.row", rows=listed(rows)) if rows else ""
        yield Message(f"fault.{fault.kind}", where=where)


def _overrides(verdict: Verdict) -> Text:
    taken = verdict.overrides.items()
    return listed(Message("detail.taken", cell=cell_name(place), clue=_clue(clue)) for place, clue in taken)


def _sides(sides: Sequence[str]) -> Text:
    return Series(tuple(Message(f"side.{side}") for side in sides))


def _doubt(doubt: Doubt) -> Message:
    """Lists the candidates, or only the likeliest if there are many."""
    choices: Text
    if "?" in doubt.candidates or len(doubt.candidates) > MOST_CHOICES:
        best = doubt.candidates[0]
        choices = Message("detail.probably", clue=best) if best.isdigit() else Message("detail.illegible")
    else:
        each = (*map(_clue, doubt.candidates), *(Message(f"detail.mark.{mark}") for mark in doubt.marks))
        choices = Series(each, Message("detail.or"))
    return Message("detail.doubt", cell=cell_name(doubt.cell), choices=choices)


def _clue(clue: str) -> Text:
    return clue if clue.isdigit() else Message("detail.clue.none" if clue == "." else "detail.clue.any")
