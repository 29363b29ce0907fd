"""Finds the offset at which two upright views of a grid overlap, if the evidence allows just one.

Each cell that both views show is evidence. Agreement on a 7 supports an offset as strongly as 7s are rare, and
agreement on an empty cell hardly supports it at all. One clear contradiction rules the offset out.
"""

import math
from collections import Counter, defaultdict
from itertools import product

from vision.evidence import NO_CLUE, UNNAMED, CellEvidence, Ending, Evidence, Place

Offset = tuple[int, int]  # of the second view's first cell, in the first view's rows and columns
LegibleCells = dict[Place, tuple[str, float]]  # what each cell most likely holds, and how probable that is

FEWEST_SHARED = 3  # Two views must agree on at least this many clues.
MIN_ODDS = 1000.0  # The best offset must beat both chance and the second best by these odds.
CONTRADICTION = 0.85  # Two different readings contradict each other if their joint probability is above this.
LEGIBLE = 0.5
# An empty cell gets this share of a neighbour's chance of being hidden, as glare fades out gradually.
GLARE_SPILL = 0.2
MISREADS = 0.25  # This share of the clues may be contradicted between frames that are known to show one page.


def offset(one: Evidence, other: Evidence, *, same_page: bool = False) -> Offset | None:
    """With `same_page`, the camera is known to have stayed on the grid, so a contradiction is only a misreading."""
    first, second = legible_cells(one), legible_cells(other)
    counts = Counter(text for text, _ in (*first.values(), *second.values()))
    prior = {text: count / counts.total() for text, count in counts.items()}
    rows, cols = _possible_offsets(one, other, 0), _possible_offsets(one, other, 1)
    scores = {
        (down, across): (
            _log_odds(first, second, (down, across), prior, int(MISREADS * shared) * same_page),
            shared,
        )
        for (down, across), shared in _votes(first, second).items()
        if shared >= FEWEST_SHARED - 1 and down in rows and across in cols
    }
    if not scores:
        return None
    best = max(scores, key=scores.__getitem__)
    (score, shared), needed = scores.pop(best), math.log(MIN_ODDS * len(rows) * len(cols))
    ambiguous = any(rival >= min(needed, score - math.log(MIN_ODDS)) for rival, _ in scores.values())
    return best if shared >= FEWEST_SHARED and score >= needed and not ambiguous else None


def legible_cells(evidence: Evidence) -> LegibleCells:
    """Returns the best reading of each legible cell. A number that the player wrote counts as no clue."""
    found = {}
    for place, cell in evidence.cells.items():
        text, chance = (NO_CLUE, cell.pencilled) if is_pencilled(cell) else (cell.best, cell.clue[cell.best])
        chance *= 1 - unseen(evidence, place)
        if text != UNNAMED and chance >= LEGIBLE:
            found[place] = text, chance
    return found


def unseen(evidence: Evidence, place: Place) -> float:
    """The probability that this view misses what the cell holds."""
    cells, (row, col) = evidence.cells, place
    if cells[place].best != NO_CLUE:
        return cells[place].hidden
    around = (cells.get(at) for at in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)))
    return max([cells[place].hidden, *(GLARE_SPILL * cell.hidden for cell in around if cell)])


def is_pencilled(cell: CellEvidence) -> bool:
    return cell.best.isdigit() and cell.pencilled > 0.5


def ends(evidence: Evidence, side: int) -> bool:
    """Whether the grid's border is visible on that side, which is an index into SIDES."""
    return evidence.sure_of_size and (not evidence.sides or evidence.sides[side].ending is Ending.BORDER)


def _possible_offsets(one: Evidence, other: Evidence, axis: int) -> set[int]:
    """The offsets down, or across, at which the views overlap and the borders that both show coincide."""
    length, other_length = ((view.rows, view.cols)[axis] for view in (one, other))
    possible = set(range(1 - other_length, length))
    for side, aligned in (((0, 3)[axis], 0), ((2, 1)[axis], length - other_length)):
        if ends(one, side) and ends(other, side):
            possible &= {aligned}
    return possible


def _votes(first: LegibleCells, second: LegibleCells) -> Counter[Offset]:
    """Counts the clues that agree at each offset."""
    places: dict[str, tuple[list[Place], list[Place]]] = defaultdict(lambda: ([], []))
    for index, view in enumerate((first, second)):
        for place, (text, _) in view.items():
            if text != NO_CLUE:
                places[text][index].append(place)
    return Counter((r - row, c - col) for pair in places.values() for (r, c), (row, col) in product(*pair))


def _log_odds(first: LegibleCells, second: LegibleCells, at: Offset, prior: dict[str, float], misreads: int) -> float:
    """The log-likelihood ratio that the overlap shows the same cells, and does not match by chance."""
    score = 0.0
    for (row, col), (text, chance) in second.items():
        if overlapping := first.get((row + at[0], col + at[1])):
            both = chance * overlapping[1]
            if text == overlapping[0]:
                score += math.log(both / prior[text] + 1 - both)
                continue
            if (misreads := misreads - (both > CONTRADICTION)) < 0:
                return -math.inf
            score += math.log(1 - min(both, CONTRADICTION))
    return score
