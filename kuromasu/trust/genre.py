"""Tells a Kuromasu from the other grids of numbers that a page may hold."""

from collections.abc import Sequence

from kuromasu.trust.candidates import Sets, as_clues, as_seen, cells
from vision.reading import NO_CLUE, Reading

FEWEST_CLUES = 2
CROWDED = 0.75  # of the cells: no Kuromasu has so many clues
ON_BLACK = 0.2  # of the clues: more than a cursor or a shadow explains
SUDOKU_SHARE = 0.2  # of the cells: a Sudoku has at least 17 numbers in its 81


def choose(readings: Sequence[Reading]) -> tuple[list[Reading], list[tuple[Reading, str]]]:
    """The grids that get a record, and those beside a likelier Kuromasu that get only a note, with the reason."""
    if len(readings) < 2:
        return list(readings), []
    reasons = [
        (r, "other" if _is_something_else(r, as_seen(r)) else "cut-off" if r.lattice.cut_off else "") for r in readings
    ]
    best = min((reason for _, reason in reasons), key=("", "cut-off", "other").index)
    return [r for r, reason in reasons if reason == best], [(r, reason) for r, reason in reasons if reason != best]


def looks_foreign(reading: Reading) -> bool:
    """Whether a grid that could not be solved is plainly another puzzle, or no puzzle."""
    seen = as_seen(reading)
    numbers = {place: int(may_be[0]) for place, may_be in seen.items() if may_be[0].isdigit()}
    rows, cols = reading.lattice.rows, reading.lattice.cols
    if len(numbers) < FEWEST_CLUES:
        return False
    in_line = [{(place[axis], number) for place, number in numbers.items()} for axis in (0, 1)]
    latin = rows == cols >= max(numbers.values()) and all(len(line) == len(numbers) for line in in_line)
    ones = sum(number == 1 for number in numbers.values())  # a 1 would be walled in, which no Kuromasu allows
    sudoku = latin and ones > 0 and len(numbers) > SUDOKU_SHARE * rows * cols
    return ones > 1 or sudoku or _is_something_else(reading, seen)


def _is_something_else(reading: Reading, seen: Sets) -> bool:
    (_, pencilled), read = as_clues(reading), cells(reading)
    inked = {at: may_be for at, may_be in seen.items() if may_be[0] != NO_CLUE and at not in pencilled}
    numbers = {place: may_be for place, may_be in inked.items() if may_be[0].isdigit()}
    too_large = sum(int(may_be[0]) >= reading.lattice.rows + reading.lattice.cols for may_be in numbers.values())
    return (
        len(numbers) < FEWEST_CLUES
        or len(inked) > CROWDED * len(read)
        or 2 * len(numbers) <= len(inked)
        or 3 * too_large > len(numbers)
        or any(may_be == ("0",) and read[place].written < 0.5 for place, may_be in numbers.items())
        or sum(read[place].on_black for place in numbers) > ON_BLACK * len(numbers)
    )
