"""What is to be drawn over a grid, by meaning. It is plain data, so that a typed puzzle needs no pixel library."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

Place = tuple[int, int]


@dataclass(frozen=True)
class Overlay:
    black: Collection[Place] = ()
    white: Collection[Place] = ()
    wrong: Collection[Place] = ()
    doubts: Collection[Place] = ()
    repairs: Mapping[Place, str] = field(default_factory=dict)
    blamed: Collection[Place] = ()
    differ: Collection[Place] = ()
    sight: Collection[Place] = ()
    because: Collection[Place] = ()
    cut_off: Collection[str] = ()
