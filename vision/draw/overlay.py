"""The cells to draw on, grouped by meaning. It is plain data, so that a typed puzzle needs no image library."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

Place = tuple[int, int]
Marks = Mapping[Place, str]  # "#" or "o"


@dataclass(frozen=True)
class Overlay:
    edits: Mapping[Place, str] = field(default_factory=dict)  # the user's own clue, mark or ".", over what is printed
    black: Collection[Place] = ()
    white: Collection[Place] = ()
    dotted: Collection[Place] = ()  # white too, but not the point of the picture
    targets: Collection[Place] = ()  # the cells that a single step settles
    order: Mapping[Place, int] = field(default_factory=dict)  # of several steps, the one that settles each cell
    wrong: Collection[Place] = ()
    doubts: Collection[Place] = ()
    repairs: Mapping[Place, str] = field(default_factory=dict)
    blamed: Collection[Place] = ()
    fixes: Mapping[Place, Sequence[str]] = field(default_factory=dict)  # numbers that would each give one solution
    open: Collection[Place] = ()  # black in some solution, and white in another
    sight: Collection[Place] = ()
    because: Collection[Place] = ()
    supposed: Marks = field(default_factory=dict)
    chain: Sequence[Marks] = ()  # what would follow from that, link by link
    breaks: Collection[Place] = ()  # where it would break a rule
    cut_off: Collection[str] = ()
    seen: Mapping[Place, str] = field(default_factory=dict)  # what was read in each cell: a clue, "#" or "o"
