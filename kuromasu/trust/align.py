"""Where one view of a grid lies on another, if the evidence leaves just one way. Both are the right side up.

Each cell that both views show is a witness. That they agree on a 7 speaks for an offset as much as 7s are rare, and
that they agree on an empty cell hardly at all. One plain contradiction rules it out.
"""

import math
from collections import Counter, defaultdict
from itertools import product

from vision.evidence import NO_CLUE, UNNAMED, CellEvidence, Ending, Evidence, Place

Offset = tuple[int, int]  # of the second view's first cell, in the first view's rows and columns
Words = dict[Place, tuple[str, float]]  # what each cell most likely holds, and how probable that is

FEWEST_SHARED = 3  # clues
ODDS = 1000.0  # against chance, for all the offsets together; and of the best against the next
CONTRADICTION = 0.85  # two readings that differ, and are together this sure
LEGIBLE = 0.5
RIM = 0.2  # of a hidden cell's doubt, which an empty neighbour shares: glare fades out, and takes ink away
SLIPS = 0.25  # of the shared clues: the contradictions that are borne between frames known to show one page


def offset(one: Evidence, other: Evidence, *, same_page: bool = False) -> Offset | None:
    """With `same_page`, the camera is known not to have left the grid, so a contradiction is a misreading."""
    first, second = words(one), words(other)
    counts = Counter(text for text, _ in (*first.values(), *second.values()))
    usual = {text: count / counts.total() for text, count in counts.items()}
    rows, cols = _possible(one, other, 0), _possible(one, other, 1)
    scores = {
        (down, across): (_score(first, second, (down, across), usual, int(SLIPS * shared) * same_page), shared)
        for (down, across), shared in _votes(first, second).items()
        if shared >= FEWEST_SHARED - 1 and down in rows and across in cols
    }
    if not scores:
        return None
    best = max(scores, key=scores.__getitem__)
    (score, shared), needed = scores.pop(best), math.log(ODDS * len(rows) * len(cols))
    rivalled = any(rival >= min(needed, score - math.log(ODDS)) for rival, _ in scores.values())
    return best if shared >= FEWEST_SHARED and score >= needed and not rivalled else None


def words(evidence: Evidence) -> Words:
    """Of the cells that are legible. The player's numbers are no clues."""
    found = {}
    for place, cell in evidence.cells.items():
        text, chance = (NO_CLUE, cell.pencilled) if is_pencilled(cell) else (cell.best, cell.clue[cell.best])
        chance *= 1 - unseen(evidence, place)
        if text != UNNAMED and chance >= LEGIBLE:
            found[place] = text, chance
    return found


def unseen(evidence: Evidence, place: Place) -> float:
    """How probable it is that this view misses what the cell holds."""
    cells, (row, col) = evidence.cells, place
    if cells[place].best != NO_CLUE:
        return cells[place].hidden
    around = (cells.get(at) for at in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)))
    return max([cells[place].hidden, *(RIM * cell.hidden for cell in around if cell)])


def is_pencilled(cell: CellEvidence) -> bool:
    return cell.best.isdigit() and cell.pencilled > 0.5


def ends(evidence: Evidence, side: int) -> bool:
    """Whether the grid is seen to end there. `side` counts as SIDES do."""
    return evidence.sure_of_size and (not evidence.sides or evidence.sides[side].ending is Ending.BORDER)


def _possible(one: Evidence, other: Evidence, axis: int) -> set[int]:
    """The offsets down, or across, at which the views overlap and the borders that both show coincide."""
    length, other_length = ((view.rows, view.cols)[axis] for view in (one, other))
    possible = set(range(1 - other_length, length))
    for side, flush in (((0, 3)[axis], 0), ((2, 1)[axis], length - other_length)):
        if ends(one, side) and ends(other, side):
            possible &= {flush}
    return possible


def _votes(first: Words, second: Words) -> Counter[Offset]:
    """How many clues agree at each offset."""
    places: dict[str, tuple[list[Place], list[Place]]] = defaultdict(lambda: ([], []))
    for index, view in enumerate((first, second)):
        for place, (text, _) in view.items():
            if text != NO_CLUE:
                places[text][index].append(place)
    return Counter((r - row, c - col) for pair in places.values() for (r, c), (row, col) in product(*pair))


def _score(first: Words, second: Words, at: Offset, usual: dict[str, float], slips: int) -> float:
    """In logarithms: how much likelier the overlap is if it shows the same cells, than by chance."""
    score = 0.0
    for (row, col), (text, chance) in second.items():
        if met := first.get((row + at[0], col + at[1])):
            both = chance * met[1]
            if text == met[0]:
                score += math.log(both / usual[text] + 1 - both)
                continue
            if (slips := slips - (both > CONTRADICTION)) < 0:
                return -math.inf
            score += math.log(1 - min(both, CONTRADICTION))
    return score
