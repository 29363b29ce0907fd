"""The sheet of cells: what each reader said of each, and what was decided."""

from dataclasses import dataclass

from kuromasu.evaluate.labels import NOT_COMPARED, Truth
from kuromasu.options import cell_name
from kuromasu.trust.verdict import Place, Verdict
from vision.reading import Guess

WORTH_SHOWING = 0.005  # a guess that would show as 0%
MOST_GUESSES = 3
# Most telling first, with their signs.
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
        """It may be any number, so a list of them would say nothing."""
        return "?" in self.may_be

    @property
    def mark_in_doubt(self) -> bool:
        return not {"#", "o"}.isdisjoint(self.may_be)


def cell_views(verdict: Verdict, overruled: set[Place], truth: Truth | None) -> list[list[CellView]]:
    assert verdict.reading
    cells = verdict.reading.cells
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
            "set": place in overruled,
        }
        network = tuple(guess for guess in cell.network[:MOST_GUESSES] if guess.probability >= WORTH_SHOWING)
        flag = next((name for name, applies in flags.items() if applies), None)
        return CellView(place, network, cell.tesseract, cell.styles, clue, mark, doubts.get(place, ()), true, flag)

    return [[view(row, col) for col in range(len(line))] for row, line in enumerate(cells)]
