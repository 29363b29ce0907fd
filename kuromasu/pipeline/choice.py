"""Chooses one puzzle among several, for pictures, text, videos and the web page alike."""

from collections.abc import Callable, Iterable
from typing import Any, Literal, TypeVar

from kuromasu.errors import UsageError

T = TypeVar("T")


def choose(puzzles: Iterable[T], wanted: int | Literal["largest"] | None, size: Callable[[T], Any]) -> T | None:
    """Returns the puzzle with the `wanted` number, or the first of the largest. With None, there must be only one.

    It returns None if there is no puzzle at all, and takes no more from `puzzles` than it needs.
    """
    largest, count = None, 0
    for count, puzzle in enumerate(puzzles, 1):
        if count == wanted:
            return puzzle
        if wanted is None and count > 1:
            raise UsageError("which-puzzle")
        if largest is None or size(puzzle) > size(largest):
            largest = puzzle
    if isinstance(wanted, int) and (count or wanted > 1):
        raise UsageError("no-such-puzzle", puzzle=wanted, count=count)
    return largest
