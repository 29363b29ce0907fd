"""Says what is wrong with a puzzle that has no solution or several. Its fixes are suggestions, and change no result."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from time import monotonic
from typing import TypeVar

from kuromasu.trust.verdict import Place, Verdict
from solver import Puzzle, one_clue_fixes, open_cells

Item = TypeVar("Item")

MISPRINT = 1e-3  # A reader's second guess outweighs a likely misprint from about this probability.
TESSERACT_GUESS = 0.1  # the weight of a number that Tesseract read
ONE_DIGIT_OFF = 2.0  # A slip in a single digit is this many times likelier than another that is as far out.


@dataclass(frozen=True)
class Diagnosis:
    fixes: Mapping[Place, tuple[str, ...]] = field(default_factory=dict)  # cells and their numbers, likeliest first
    open: tuple[Place, ...] = ()  # the cells that are black in some solution and white in another
    incomplete: bool = False  # The time ran out, so there may be more.


def diagnose(verdict: Verdict, deadline: float) -> Diagnosis:
    """Finds the fixes of a `no-solution` verdict, or the open cells of a `multiple` one."""
    assert verdict.outcome
    puzzle, seconds = verdict.puzzle or Puzzle.from_rows(verdict.clues), deadline - monotonic()
    if verdict.status == "multiple":
        cells, incomplete = _until_timeout(open_cells(puzzle, seconds))
        return Diagnosis(open=tuple(sorted({*cells, *verdict.outcome.differ})), incomplete=incomplete)
    found, incomplete = _until_timeout(one_clue_fixes(puzzle, seconds))
    fixes: dict[Place, tuple[str, ...]] = {}
    for cell, number in sorted(found, key=lambda fix: (-_likelihood(verdict, fix[0], str(fix[1])), fix)):
        fixes[cell] = (*fixes.get(cell, ()), str(number))
    return Diagnosis(fixes, incomplete=incomplete)


def _until_timeout(search: Iterator[Item]) -> tuple[list[Item], bool]:
    found = []
    try:
        for item in search:
            found.append(item)
    except TimeoutError:
        return found, True
    return found, False


def _likelihood(verdict: Verdict, cell: Place, number: str) -> float:
    """How readily the true `number` would have become the cell's present clue, by a slip or by a misreading."""
    slip = _resemblance(verdict.clues[cell[0]][cell[1]], number)
    if cell in verdict.overrides:  # The user's own typing is the likeliest fault, above all if the picture disagrees.
        return 1 + slip + ONE_DIGIT_OFF * (verdict.contradicted.get(cell) == number)
    if verdict.evidence is None:
        return MISPRINT * slip
    seen = verdict.evidence.cells[cell]
    by_tesseract = bool(seen.tesseract and seen.tesseract.text == number)
    return MISPRINT * slip + seen.clue.get(number, 0.0) + TESSERACT_GUESS * by_tesseract


def _resemblance(clue: str, number: str) -> float:
    """It is higher for a number that is near in value, and for one with a digit changed, added or left out."""
    if not clue.isdigit():
        return 1.0
    shorter, longer = sorted((clue, number), key=len)
    changed = len(clue) == len(number) and sum(map(str.__ne__, clue, number)) == 1
    one_digit_off = changed or shorter in (longer[1:], longer[:-1])
    return (ONE_DIGIT_OFF if one_digit_off else 1) / max(abs(int(clue) - int(number)), 1)
