"""Names the fault: the first step at which a reading departs from its label, or with no label, probably went wrong."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

import numpy as np

from kuromasu.evaluate.claims import VERDICTS_ON_MARKS, Claim, is_success
from kuromasu.evaluate.judge import Finding, differences, true_verdict
from kuromasu.evaluate.labels import Truth
from kuromasu.messages import Message, Text, listed
from kuromasu.options import Options, cell_name
from kuromasu.result import Result
from kuromasu.trust.candidates import UNSEEN
from kuromasu.trust.looks import FILLS
from kuromasu.trust.verdict import Group, Place, Verdict
from vision.evidence import NO_CLUE, UNMARKED, UNNAMED, CellEvidence, Ending, Style
from vision.odd_one_out import odd_clues

# The faults in the order of the steps, each with the stage of the report that shows it.
FAULTS = {
    "input": "input",
    "tool": "tesseract",
    "grid": "candidates",
    "size": "lattice",
    "orientation": "lattice",
    "cover": "cells",
    "crop": "cells",
    "network": "cells",
    "tesseract": "tesseract",
    "readers": "cells",
    "mark": "cells",
    "legend": "cells",
    "override": "cells",
    "misprint": "result",
    "label": "result",
    "time": "result",
}
OBLONG = 1.5  # Cells with at least this aspect ratio are squeezed before they are read.
SURE = 0.9  # Where the readers disagree, the network is the likelier to be right if it is this sure.
MATCHED_SHARE = 0.7  # A turned grid must match at least this share of the labelled clues.
SOLID = (*FILLS, Style.DISC)


@dataclass(frozen=True)
class Blame:
    fault: str  # one of FAULTS
    reason: Text = ""
    cells: tuple[Place, ...] = ()  # those that show the fault
    in_lattice: bool = False  # The lattice shows it, whatever stage such a fault usually has.

    @property
    def stage(self) -> str:
        return "lattice" if self.in_lattice else FAULTS[self.fault]


def diagnose(finding: Finding, options: Options) -> Blame:
    """Explains a miss, by comparing what each step saw with the label."""
    claim, truth = finding.claim, finding.truth
    if not (claim and claim.result and (verdict := claim.result.verdict)):
        return Blame("grid")
    result = claim.result
    if truth is None:  # The label has no such puzzle.
        return Blame("grid", in_lattice=claim.status != "solved")
    if _is_turned(truth, claim):
        return Blame("orientation", Message("report.why.turned"))
    if not finding.aligned:
        return _misplaced(truth, verdict)
    differing = differences(truth.clues, verdict.clues)
    if truth.hidden == ():
        return Blame("cover", Message("report.why.side-labelled"), in_lattice=True)
    if (result.cut_off or not verdict.lattice_is_trusted) and not (differing and result.status == "read"):
        return _untrusted_lattice(verdict)

    def clue_fault(place: Place) -> str:
        hidden = place in (truth.hidden or ()) and place not in options.clues
        return "cover" if hidden else _clue_fault(result, place, truth.clues[place[0]][place[1]], options)

    unnoticed = [place for place in truth.hidden or () if place not in verdict.doubtful_clues]
    on_marks = verdict.status == "solved" and verdict.outcome and list(verdict.outcome.solution or ()) == truth.solution
    suspects = [*differing, *unnoticed] or _unsettled_clues(result)
    if suspects and not (on_marks and result.status != "solved" and _decisive_marks(result, truth)):
        return _commonest(suspects, clue_fault)
    if result.status == "timeout":
        return Blame("time")
    if (on_marks or truth.status is None) and (marks := _decisive_marks(result, truth)):
        return _commonest(marks, lambda place: _mark_fault(verdict, place, truth, options))
    return Blame("label")


def guess(result: Result, options: Options) -> Blame | None:
    """Names the likeliest fault where there is no label. It returns None if nothing went wrong."""
    verdict = result.verdict
    if is_success(result.status):
        return None
    if result.status in ("error", "timeout"):
        return Blame("input" if result.status == "error" else "time")
    if verdict is None:
        return Blame("grid")
    if not verdict.lattice_is_trusted:
        return _untrusted_lattice(verdict)
    if verdict.foreign:
        return Blame("grid", Message("report.why.foreign"))
    if suspects := _unsettled_clues(result):
        return _commonest(suspects, lambda place: _clue_fault(result, place, None, options))
    if result.status == "uncertain":
        marks = verdict.maybe_wrong or [doubt.cell for doubt in verdict.doubts]
        return _commonest(marks, lambda place: _mark_fault(verdict, place, None, options))
    return _unsound(result, options)


def _commonest(places: Iterable[Place], fault_of: Callable[[Place], str]) -> Blame:
    """Returns the fault that most of the cells have. A tie goes to the earlier step."""
    faults = {place: fault_of(place) for place in places}
    counts = Counter(faults.values())
    fault = max(FAULTS, key=counts.__getitem__)
    return _at(fault, fault, [place for place in faults if faults[place] == fault])


def _at(fault: str, reason: str, cells: Collection[Place]) -> Blame:
    return Blame(fault, Message(f"report.why.{reason}", cells=listed(map(cell_name, cells))), tuple(cells))


def _misplaced(truth: Truth, verdict: Verdict) -> Blame:
    if (len(verdict.clues), len(verdict.clues[0])) == truth.size:
        return Blame("grid", in_lattice=True)
    if truth.hidden == () or (verdict.evidence and verdict.evidence.ending(Ending.HIDDEN)):
        return Blame("cover", Message("report.why.side-labelled"), in_lattice=True)
    return Blame("size")


def _is_turned(truth: Truth, claim: Claim) -> bool:
    """Whether the grid matches its label best once it is turned: by its corners, or with none, by its clues.

    Most puzzles place their clues symmetrically, so a half turn also counts if it makes more of the numbers agree.
    """
    if truth.corners is not None and claim.corners is not None:
        return bool(np.linalg.norm(claim.corners - truth.corners[0], axis=1).argmin())
    true, read = np.array(truth.clues), np.array(claim.clues)

    def agreement(turned: np.ndarray) -> int:
        both = (true != NO_CLUE) & (turned != NO_CLUE)
        return int(both.sum() + (both & (true == turned)).sum())

    scores = [agreement(turned) if (turned := np.rot90(read, n)).shape == true.shape else 0 for n in range(4)]
    return max(scores[1:]) > max(scores[0], MATCHED_SHARE * (true != NO_CLUE).sum())


def _untrusted_lattice(verdict: Verdict) -> Blame:
    evidence = verdict.evidence
    if evidence and evidence.cut_off:
        hidden = evidence.ending(Ending.HIDDEN)
        sides = listed(Message(f"side.{side}") for side in hidden or evidence.cut_off)
        reason = Message("report.why.side-hidden" if hidden else "report.why.side-cut", sides=sides)
        return Blame("cover" if hidden else "size", reason, in_lattice=True)
    if evidence and evidence.sure_of_size and not evidence.sure_of_orientation:
        return Blame("orientation", Message("report.why.no-top"))
    return Blame("size", Message("report.why.uncounted"))


def _unsettled_clues(result: Result) -> list[Place]:
    """Returns the doubtful clues that keep the puzzle from being solved. The one that is asked about comes first."""
    assert result.verdict
    doubtful = result.verdict.doubtful_clues if result.verdict.status == "uncertain" else []
    asked = result.asked.cell if result.asked else None
    hidden = [doubt.cell for doubt in result.verdict.doubts if doubt.hidden]
    return (hidden if asked in hidden else [asked]) if asked and asked in doubtful else doubtful


def _clue_fault(result: Result, place: Place, true: str | None, options: Options) -> str:
    """Says what spoilt one clue. `true` is its label."""
    reading = result.reading
    if place in options.clues:
        return "override"
    if reading is None:  # It was typed.
        return "label"
    cell, tesseract = reading.evidence.cells[place], reading.tesseract(place)
    if _is_covered(cell, true) or (cell.best == (true or cell.best) and place in odd_clues(reading.evidence)):
        return "cover"
    if not reading.network_names:
        return "tesseract"
    said = tesseract.text if tesseract and tesseract.text != UNNAMED else None
    true = true or (cell.best if cell.clue[cell.best] >= SURE else said)
    if said not in (None, true) and cell.best == true:
        return "tesseract"
    width, height = reading.lattice.cell_size
    if (said is None or said != true) and max(width, height) >= OBLONG * min(width, height):
        return "crop"  # Both readers were given the squeezed cell, and neither could read it.
    return "network" if said in (None, true) else "readers"


def _is_covered(cell: CellEvidence, true: str | None) -> bool:
    """A blot or a button over a clue is often read as a mark that fills the cell."""
    blotted = cell.best == NO_CLUE and true != NO_CLUE and cell.style in SOLID
    return cell.hidden > 0.5 or blotted or (cell.hidden >= UNSEEN and cell.best in (true or cell.best, NO_CLUE))


def _decisive_marks(result: Result, truth: Truth) -> list[Place]:
    """Returns the misread marks. Of `check`, it returns those that change what the player is told, if any do."""
    assert result.verdict
    verdict = result.verdict
    misread = list(differences(truth.mark_rows, verdict.marks))
    if result.status == "uncertain":
        return verdict.maybe_wrong or [doubt.cell for doubt in verdict.doubts if doubt.marks]
    if result.status in VERDICTS_ON_MARKS:
        changed = sorted({*verdict.wrong_marks} ^ {*true_verdict(truth)[1]})
        return changed or misread or [doubt.cell for doubt in verdict.doubts if doubt.marks]
    return misread if truth.marks else []


def _mark_fault(verdict: Verdict, place: Place, truth: Truth | None, options: Options) -> str:
    """The legend is at fault where a whole look has the wrong meaning, and the mark where a cell has the wrong look."""
    if place in options.marks:
        return "override"
    if verdict.evidence is None:
        return "label" if truth else "mark"
    if verdict.evidence.cells[place].hidden > 0.5 or (truth and place in (truth.hidden or ())):
        return "cover"
    group = next((group for group in verdict.groups if place in group.cells), None)
    if group is None:
        return "mark"
    if truth is None:
        return "legend" if len(group.meanings) > 1 else "mark"
    true = truth.mark_rows[place[0]][place[1]]
    usual = Counter(truth.mark_rows[row][col] for row, col in group.cells).most_common(1)[0][0]
    return "legend" if true == usual and group.meanings != (true,) and _is_a_look(group, true, verdict) else "mark"


def _is_a_look(group: Group, true: str, verdict: Verdict) -> bool:
    """One cell alone is a look of its own if it is a cursor, or the only mark of its kind. A speck is not."""
    if len(group.cells) > 1:
        return True
    if true == UNMARKED:
        return group.style in (*SOLID, Style.RING)
    return not any(other.meanings == (true,) for other in verdict.groups)


def _unsound(result: Result, options: Options) -> Blame:
    """Explains a puzzle that has no solution or several, although no clue is in doubt."""
    verdict = result.verdict
    assert verdict and verdict.outcome
    if given := verdict.suspect_overrides or [at for at, clue in verdict.overrides.items() if clue == NO_CLUE]:
        return _at("override", "override", given)
    if verdict.evidence is None:
        return Blame("misprint", Message("report.why.typed"))
    if options.size or options.corners:  # They are trusted unchecked, so rows that they cut off leave no doubt behind.
        return Blame("size", Message("report.why.given"))
    if verdict.status == "multiple":
        return Blame("misprint", Message("report.why.several"))
    fixable, cells = [(fix["row"] - 1, fix["col"] - 1) for fix in result.fixes], verdict.evidence.cells
    suspects = fixable or verdict.outcome.clash
    if one_witness := [at for at in suspects if (said := cells[at].tesseract) and said.text == UNNAMED]:
        return _at("network", "one-witness", one_witness)
    return _at("misprint", "one-clue", fixable) if fixable else Blame("size", Message("report.why.many-clash"))
