"""The report's table of cells: what each reader saw in each, and what was decided."""

from dataclasses import dataclass

from kuromasu.evaluate.labels import NOT_COMPARED, Truth
from kuromasu.options import cell_name
from kuromasu.trust.marks import DOUBTFUL
from kuromasu.trust.verdict import Place, Verdict
from vision.evidence import Guess
from vision.reading import Reading

MIN_SHOWN = 0.005  # A less likely guess would show as 0%.
MOST_GUESSES = 3
# The flags that a cell can have, the most important first, with their symbols.
FLAGS = {"off": "✕", "hidden": "??", "doubt": "?", "repair": "✓", "clash": "!", "set": "="}


@dataclass(frozen=True)
class CellView:
    place: Place
    network: tuple[Guess, ...]
    tesseract: Guess | None
    styles: tuple[str, ...]
    clue: str
    mark: str
    may_be: tuple[str, ...]  # where it was in doubt
    true: str | None  # the label's clue or mark, where that differs
    flag: str | None

    @property
    def name(self) -> str:
        return cell_name(self.place)

    @property
    def open_ended(self) -> bool:
        """Whether it may be any number, in which case a list of candidates would say nothing."""
        return "?" in self.may_be

    @property
    def mark_in_doubt(self) -> bool:
        return not {"#", "o"}.isdisjoint(self.may_be)


def cell_views(reading: Reading, verdict: Verdict, overridden: set[Place], truth: Truth | None) -> list[list[CellView]]:
    cells = reading.evidence.grid
    doubts = {doubt.cell: doubt.candidates or doubt.marks for doubt in reversed(verdict.doubts)}
    hidden = {doubt.cell for doubt in verdict.doubts if doubt.hidden}
    repairs = {repair.cell for repair in verdict.repairs}
    clash = verdict.outcome.clash if verdict.outcome and verdict.status == "no-solution" else ()

    def view(row: int, col: int) -> CellView:
        place, cell, clue, mark = (row, col), cells[row][col], verdict.clues[row][col], verdict.marks[row][col]
        true = None
        if truth and truth.clues[row][col] not in (clue, NOT_COMPARED):
            true = truth.clues[row][col]
        elif truth and truth.marks and truth.marks[row][col] != mark:
            true = truth.marks[row][col]
        flags = {
            "off": true is not None,
            "repair": place in repairs,
            "hidden": place in hidden,
            "doubt": place in doubts,
            "clash": place in clash,
            "set": place in overridden,
        }
        network = tuple(Guess(*one) for one in reading.network(place).items() if one[1] >= MIN_SHOWN)[:MOST_GUESSES]
        styles = tuple(style for style, share in cell.styles.items() if share >= DOUBTFUL)
        flag = next((name for name, applies in flags.items() if applies), None)
        return CellView(place, network, cell.tesseract, styles, clue, mark, doubts.get(place, ()), true, flag)

    return [[view(row, col) for col in range(len(line))] for row, line in enumerate(cells)]
