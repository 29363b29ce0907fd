"""Joins several views of a puzzle into one Evidence. `align` places each view, and `merge` combines their cells."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Generic, Self, TypeVar

from kuromasu.trust.align import ends, legible_cells, offset
from kuromasu.trust.merge import clarity, merged
from vision.evidence import Ending, Evidence, Fault, Place, Side

T = TypeVar("T")

MOST_VIEWS = 24  # At most this many views of a puzzle are kept, so that a long video takes no more memory.
BORDER_MAJORITY = 3  # A border is accepted if this many views show it for each view that contradicts it.


@dataclass(frozen=True, eq=False)
class View(Generic[T]):
    evidence: Evidence
    order: float  # The position in time. Two grids of one picture have the same, and are never joined.
    origin: T  # whatever the caller needs to find its pixels again
    top: int = 0  # where its first cell lies in the joined grid
    left: int = 0

    def reach(self, side: int) -> int:
        """The distance of that side from the joined grid's origin, counted outwards. `side` is an index into SIDES."""
        return (-self.top, self.left + self.evidence.cols, self.top + self.evidence.rows, -self.left)[side]

    def moved(self, down: int, across: int) -> Self:
        return replace(self, top=self.top + down, left=self.left + across)

    @cached_property
    def clarities(self) -> dict[Place, float]:
        """How clearly it shows each cell, by the cell's place in the joined grid."""
        return {(r + self.top, c + self.left): clarity(self.evidence, (r, c)) for r, c in self.evidence.cells}

    @cached_property
    def legible(self) -> dict[Place, str]:
        """The best reading of each legible cell, by the cell's place in the joined grid."""
        return {(r + self.top, c + self.left): text for (r, c), (text, _) in legible_cells(self.evidence).items()}


@dataclass(frozen=True, eq=False)
class Joined(Generic[T]):
    views: tuple[View[T], ...]  # in the order of time
    evidence: Evidence

    @classmethod
    def of(cls, views: Sequence[View[T]]) -> Self:
        """Joins views whose offsets are already known."""
        if len(views) == 1:
            return cls((replace(views[0], top=0, left=0),), views[0].evidence)
        reaches, sides, agreed = zip(*(_side(views, side) for side in range(4)), strict=True)
        top, right, bottom, left = reaches
        placed = tuple(view.moved(top, left) for view in sorted(views, key=lambda view: view.order))
        seen_by: dict[Place, list[View[T]]] = defaultdict(list)
        for view in placed:
            for place in view.clarities:
                seen_by[place].append(view)
        places = [[(row, col) for col in range(left + right)] for row in range(top + bottom)]
        grid = tuple(
            tuple(
                merged([(v.evidence.cells[r - v.top, c - v.left], v.clarities[r, c]) for v in seen_by[r, c]])
                for r, c in line
            )
            for line in places
        )
        shown = {place: seen_by[place] for line in places for place in line if seen_by[place]}
        size_is_sure = all(any(view.evidence.sure_of_size for view in views) for views in shown.values())
        upright = any(
            view.evidence.sure_of_orientation for view in views
        )  # The other views were aligned with that one.
        evidence = Evidence(grid, sides, size_is_sure and all(agreed), upright)
        return cls(placed, replace(evidence, faults=_faults(evidence, shown)))

    def join(self, other: Self, *, same_page: bool = False) -> Self | None:
        """Joins the two, or returns None unless they overlap in exactly one way."""
        if {view.order for view in self.views} & {view.order for view in other.views}:
            return None
        if (at := offset(self.evidence, other.evidence, same_page=same_page)) is None:
            return None
        return self.of([*self.views, *(view.moved(*at) for view in other.views)])

    @property
    def is_contradicted(self) -> bool:
        """Whether the last view disagrees with the joined reading of a cell. It may then show a similar puzzle."""
        own, cells = self.views[-1].legible.items(), legible_cells(self.evidence)
        return any(place in cells and cells[place][0] != text for place, text in own)

    def is_all_in(self, view: View[T]) -> bool:
        return view.clarities.keys() == self.evidence.cells.keys()

    def best_view(self) -> View[T]:
        """The view that agrees with the joined evidence on the most cells. Ties go to the clearest, then the last."""

        def rank(view: View[T]) -> tuple[bool, int, int, float]:
            own = {(r + view.top, c + view.left): cell for (r, c), cell in view.evidence.cells.items()}
            pairs = [(own[place], cell) for place, cell in self.evidence.cells.items() if place in own]
            alike = sum(a.hidden < 0.5 and (a.best, a.style) == (b.best, b.style) for a, b in pairs)
            return self.is_all_in(view), alike, -len(view.evidence.faults), view.order

        return max(self.views, key=rank)

    def thinned(self) -> Self:
        """Drops the most redundant views until MOST_VIEWS are left. The last view always stays."""
        views = list(self.views)
        while len(views) > MOST_VIEWS:
            total = Counter[Place]()
            for view in views:
                total.update(view.clarities)
            views.remove(min(views[:-1], key=lambda one: max(c / total[at] for at, c in one.clarities.items())))
        return self if len(views) == len(self.views) else self.of(views)


def absorb(puzzles: Sequence[Joined[T]], view: View[T], followed: Joined[T] | None = None) -> list[Joined[T]]:
    """Adds a view to the puzzles, and puts its own puzzle last. It may bridge two that did not overlap.

    `followed` is the puzzle that the camera is known to have stayed on. If two puzzles fit, the later takes the view.
    """
    own, others = Joined.of([view]), list[Joined[T]]()
    for puzzle in reversed(puzzles):
        if joined := puzzle.join(own, same_page=puzzle is followed and len(own.views) == 1):
            own = joined
        else:
            others.insert(0, puzzle)
    return [*others, own]


def grouped(views: Sequence[View[T]]) -> list[Joined[T]]:
    """Groups views, given in any order, by puzzle. A view that fits either of two puzzles is joined to neither."""
    puzzles: list[Joined[T]] = []
    for view in views:
        puzzles = absorb(puzzles, view)
    ambiguous = {
        id(view.evidence)
        for puzzle in puzzles
        for view in puzzle.views
        if len(puzzle.views) > 1 and any(other.join(Joined.of([view])) for other in puzzles if other is not puzzle)
    }
    if not ambiguous:
        return sorted(puzzles, key=lambda puzzle: puzzle.views[0].order)
    apart = [Joined.of([view]) for view in views if id(view.evidence) in ambiguous]
    rest = grouped([view for view in views if id(view.evidence) not in ambiguous])
    return sorted([*apart, *rest], key=lambda puzzle: puzzle.views[0].order)


def _side(views: Sequence[View[T]], side: int) -> tuple[int, Side, bool]:
    """Returns the joined grid's reach on that side, how it ends there, and whether the views agree."""
    furthest = max(views, key=lambda view: view.reach(side))
    borders = Counter(view.reach(side) for view in views if ends(view.evidence, side))
    line = max(borders, key=lambda reach: (borders[reach], reach), default=None)
    dissenting = sum(
        view.reach(side) != line if ends(view.evidence, side) else view.reach(side) > line
        for view in views
        if line is not None and view.evidence.sure_of_size
    )
    if agreed := line is None or borders[line] >= BORDER_MAJORITY * dissenting:
        furthest = next((view for view in views if ends(view.evidence, side) and view.reach(side) == line), furthest)
    sides = furthest.evidence.sides
    return furthest.reach(side), sides[side] if sides else Side(Ending.BORDER, 1.0, 1.0), agreed


def _faults(evidence: Evidence, seen_by: dict[Place, list[View[T]]]) -> tuple[Fault, ...]:
    """A fault is kept only if even the clearest view of some cell has it."""
    kinds, glare_rows = set(), set()
    for place, views in seen_by.items():
        for fault in max(views, key=lambda view: view.clarities[place]).evidence.faults:
            if fault.kind != "glare":
                kinds.add(fault.kind)
            elif evidence.cells[place].hidden > 0.5:
                glare_rows.add(place[0])
    return (*map(Fault, sorted(kinds)), *([Fault("glare", tuple(sorted(glare_rows)))] if glare_rows else []))
