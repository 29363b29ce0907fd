"""Arithmetic on bit sets of arm lengths. For example, 0b1010 says that an arm shows one white cell or three."""

from functools import lru_cache


def shortest(lengths: int) -> int:
    return (lengths & -lengths).bit_length() - 1


def longest(lengths: int) -> int:
    return lengths.bit_length() - 1


def members(lengths: int) -> list[int]:
    return [length for length in range(lengths.bit_length()) if lengths >> length & 1]


@lru_cache(maxsize=1 << 15)
def sums(first: int, second: int) -> int:
    """Every sum of a length from each set."""
    total = 0
    while first:
        lowest = first & -first
        total |= second * lowest
        first ^= lowest
    return total


@lru_cache(maxsize=1 << 15)
def fitting(totals: int, up: int, right: int, down: int, left: int) -> tuple[int, int, int, int]:
    """The lengths of each arm that the other three can make up to one of the totals."""
    vertical, horizontal = _remainders(totals, sums(right, left)), _remainders(totals, sums(up, down))
    return (
        up & _remainders(vertical, down),
        right & _remainders(horizontal, left),
        down & _remainders(vertical, up),
        left & _remainders(horizontal, right),
    )


@lru_cache(maxsize=1 << 15)
def _remainders(totals: int, taken: int) -> int:
    """Every difference between a total and a length in `taken`."""
    rest = 0
    while taken:
        lowest = taken & -taken
        rest |= totals // lowest
        taken ^= lowest
    return rest
