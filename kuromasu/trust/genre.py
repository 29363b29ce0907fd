"""Tells a Kuromasu from the other grids of numbers that a page may hold."""

from collections.abc import Mapping
from typing import TypeVar

from kuromasu.trust.candidates import as_seen, best, pencilled
from vision.evidence import NO_CLUE, CellEvidence, Evidence

T = TypeVar("T")

FEWEST_CLUES = 2
CROWDED = 0.75  # No Kuromasu has clues in more than this share of its cells.
ON_BLACK = 0.2  # If a larger share of the clues is on black, a cursor or a shadow cannot explain it.
SUDOKU_SHARE = 0.2  # A Sudoku has numbers in at least 17 of its 81 cells.


def likeliest(grids: Mapping[T, Evidence]) -> tuple[list[T], list[tuple[T, str]]]:
    """Returns the likeliest Kuromasu among the grids, and the others, each with the reason why it is skipped."""
    if len(grids) < 2:
        return list(grids), []
    reasons = [
        (one, "other" if _is_something_else(seen) else "cut-off" * bool(seen.cut_off)) for one, seen in grids.items()
    ]
    least = min((reason for _, reason in reasons), key=("", "cut-off", "other").index)
    return [one for one, reason in reasons if reason == least], [pair for pair in reasons if pair[1] != least]


def looks_foreign(evidence: Evidence) -> bool:
    """Whether a grid that could not be solved is plainly another puzzle, or no puzzle."""
    numbers = {place: int(cell.best) for place, cell in evidence.cells.items() if cell.best.isdigit()}
    rows, cols = evidence.rows, evidence.cols
    if len(numbers) < FEWEST_CLUES:
        return False
    in_line = [{(place[axis], number) for place, number in numbers.items()} for axis in (0, 1)]
    latin = rows == cols >= max(numbers.values()) and all(len(line) == len(numbers) for line in in_line)
    ones = sum(number == 1 for number in numbers.values())  # A 1 would be walled in, which the rules forbid.
    sudoku = latin and ones > 0 and len(numbers) > SUDOKU_SHARE * rows * cols
    return ones > 1 or sudoku or _is_something_else(evidence)


def _is_something_else(evidence: Evidence) -> bool:
    cells, written = evidence.cells, set(pencilled(evidence))
    inked = {at: may_be for at, may_be in as_seen(evidence).items() if best(may_be) != NO_CLUE and at not in written}
    numbers = {place: int(cells[place].best) for place in inked if _is_plain_number(cells[place])}
    too_large = sum(number >= evidence.rows + evidence.cols for number in numbers.values())
    return (
        len(numbers) < FEWEST_CLUES
        or len(inked) > CROWDED * len(cells)
        or 2 * len(numbers) <= len(inked)
        or 3 * too_large > len(numbers)
        or any(list(inked[place]) == ["0"] and cells[place].by_hand < 0.5 for place in numbers)
        or sum(cells[place].on_black for place in numbers) > ON_BLACK * len(numbers)
    )


def _is_plain_number(cell: CellEvidence) -> bool:
    """Whether it is clearly a number. The icons of another game each look a little like one."""
    return cell.best.isdigit() and cell.clue[cell.best] * (1 - cell.hidden) > 0.5
