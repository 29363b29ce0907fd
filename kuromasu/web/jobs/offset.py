"""Finds where an earlier reading of a puzzle lies in a new one, so that the page can carry the player's marks over."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from kuromasu.trust.verdict import Place

Clues = Sequence[Sequence[str]]


def offset_of(earlier: Clues, later: Clues) -> Place | None:
    """Returns the place in `later` of the first cell of `earlier`, if one place fits best and fits most clues."""
    places = defaultdict(list)
    for place, number in _numbers(later):
        places[number].append(place)
    numbers = list(_numbers(earlier))
    votes = Counter((r - row, c - col) for (row, col), number in numbers for r, c in places[number])
    ranked = votes.most_common(2)
    best, runner_up, *_ = *(count for _, count in ranked), 0, 0
    return ranked[0][0] if best > max(runner_up, len(numbers) / 2) else None


def _numbers(clues: Clues) -> Iterator[tuple[Place, str]]:
    return (((r, c), clue) for r, row in enumerate(clues) for c, clue in enumerate(row) if clue.isdigit())
