"""The report's table of cells: what each reader saw in each, and what was decided."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from kuromasu.evaluate.labels import NOT_COMPARED, Truth
from kuromasu.options import cell_name
from kuromasu.trust.marks import DOUBTFUL
from kuromasu.trust.verdict import Place, Verdict
from vision.evidence import NO_CLUE, Guess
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
    certainty: float = 1.0  # how likely the networks find what was decided

    @property
    def name(self) -> str:
        return cell_name(self.place)

    @property
    def read_as(self) -> str:
        return self.mark if self.clue == NO_CLUE else self.clue

    @property
    def open_ended(self) -> bool:
        """Whether it may be any number, in which case a list of candidates would say nothing."""
        return "?" in self.may_be

    @property
    def mark_in_doubt(self) -> bool:
        return not {"#", "o"}.isdisjoint(self.may_be)


def by_reading(cells: Iterable[CellView]) -> dict[str, list[CellView]]:
    """Groups the cells by what they were read as: numbers, marks, then empty cells. The least sure of each is first."""
    groups = defaultdict(list)
    for cell in sorted(cells, key=lambda cell: cell.certainty):
        groups[cell.read_as].append(cell)
    order = sorted(groups, key=lambda text: (0, int(text)) if text.isdigit() else (1, "?#o.".find(text)))
    return {text: groups[text] for text in order}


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
        certainty = cell.clue.get(clue, 0.0) * (1 - cell.hidden) * (cell.styles[cell.style] if clue == NO_CLUE else 1)
        may_be = doubts.get(place, ())
        return CellView(place, network, cell.tesseract, styles, clue, mark, may_be, true, flag, certainty)

    return [[view(row, col) for col in range(len(line))] for row, line in enumerate(cells)]
