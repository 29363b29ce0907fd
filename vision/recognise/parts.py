"""Cuts a reading down to a part of its grid, where it is in doubt which rows and columns are the puzzle's."""

from collections.abc import Sequence
from dataclasses import replace

from vision.evidence import Extent
from vision.odd_one_out import without_odd_lines
from vision.reading import Reading
from vision.recognise.crops import part_of


def likeliest_part(reading: Reading, extents: Sequence[Extent]) -> Reading:
    """Returns the first of those parts, which holds the others as its alternatives."""
    best, *others = (_part(reading, extent) for extent in extents)
    evidence = replace(best.evidence, other_sizes=tuple(other.evidence.size for other in others))
    return replace(best, evidence=evidence, alternatives=tuple(others))


def of_size(reading: Reading, size: tuple[int, int]) -> Reading | None:
    """Returns the reading that the user means by that size, if it is one of those that a question could offer."""
    smaller = (_part(reading, extent) for extent in without_odd_lines(reading.evidence))
    return next((one.whole() for one in (reading, *reading.alternatives, *smaller) if one.evidence.size == size), None)


def _part(reading: Reading, extent: Extent) -> Reading:
    return replace(
        reading,
        lattice=reading.lattice.part(*extent),
        evidence=reading.evidence.part(*extent),
        straight=part_of(reading.straight, *extent),
        crops=reading.crops[extent],
    )
