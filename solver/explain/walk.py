"""From a player's marks onwards, always by the easiest step that is left.

That the cells beside a black one are white goes without saying, and many players never mark them. They are taken as
known, named by the steps that rest on them, and given as a step of their own only when nothing else is left.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace
from time import monotonic

from solver.cdcl.propagate import begin, lone_passages, propagate
from solver.cdcl.search import GaveUp, Search
from solver.cdcl.state import Plain, State
from solver.explain.chains import retell, shortest
from solver.explain.position import Position
from solver.explain.rules import DEDUCTIONS, FROM_A_CLUE, Deduction, passage
from solver.explain.step import Inference, Rule
from solver.puzzle import BLACK, DIRECTIONS, Cell, Puzzle, Solution


def walk(puzzle: Puzzle, black: Collection[Cell], white: Collection[Cell], deadline: float) -> Iterator[Inference]:
    """Steps that hold in every solution with these marks, until no more do. There must be one. Raises GaveUp."""
    walker = Walker(puzzle, black, white, deadline)
    implied = walker.position.implied
    while step := walker.next_step():
        yield replace(step, implied=walker.position.implied_among(step.counted_on))
        walker.take(step.black, step.white)
    if implied:
        white, because = (tuple(sorted(set(cells))) for cells in (implied, implied.values()))
        yield Inference(Rule.NEIGHBOURS, white=white, because=because)


def check_time(deadline: float) -> None:
    if monotonic() > deadline:
        raise GaveUp


class Walker:
    def __init__(self, puzzle: Puzzle, black: Collection[Cell], white: Collection[Cell], deadline: float) -> None:
        self.position = position = Position(puzzle)
        self._deadline = deadline
        self.state = State(puzzle)  # the solver's own, for trying things out
        begin(self.state)
        self._to_try: dict[Deduction, set[Cell]] = {deduction: set(puzzle.clues) for deduction in FROM_A_CLUE}
        self._to_try[passage] = set(map(position.state.cell, lone_passages(position.state)))
        self._solutions: list[Solution] = []  # those that the search has come across
        self.take(black, white)

    def next_step(self) -> Inference | None:
        check_time(self._deadline)
        return self._plain_step() or self._chain() or self._searched_step()

    def take(self, black: Collection[Cell], white: Collection[Cell]) -> None:
        """Mark the cells, and note where a deduction may have become possible."""
        position, state = self.position, self.position.state
        beside = position.settle(black, white)
        for cell in black:
            gaps = {gap for brick in state.build(state.square(cell)) for gap in state.corners[brick]} - {state.border}
            self._to_try[passage].update(map(state.cell, gaps))
        for cell in (*black, *white, *beside):
            self.state.add(2 * state.square(cell) + position.is_black(cell), Plain.ASSUMED)
            clues = {seen for way in DIRECTIONS for seen in position.ray(cell, way) if seen in position.puzzle.clues}
            for deduction in FROM_A_CLUE:
                self._to_try[deduction] |= clues

    def new_inferences(self) -> Iterator[tuple[Cell, Inference]]:
        """Every plain one that the last cells may have made possible, with the clue or the cell that it starts from."""
        for deduction in DEDUCTIONS:
            sources, self._to_try[deduction] = sorted(self._to_try[deduction]), set()
            yield from ((cell, step) for cell in sources for step in deduction(self.position, cell))

    def settled_state(self) -> State:
        """For trying things out, once no plain step is left."""
        propagate(self.state)
        return self.state

    def _plain_step(self) -> Inference | None:
        for deduction in DEDUCTIONS:
            for cell in sorted(self._to_try[deduction]):
                if step := next(deduction(self.position, cell), None):
                    return step
                self._to_try[deduction].remove(cell)
        return None

    def _chain(self) -> Inference | None:
        refutation = shortest(self.settled_state(), self._deadline)
        return retell(self.position, refutation) if refutation else None

    def _searched_step(self) -> Inference | None:
        """A cell that has one colour in every solution; a black one if possible, since more follows from those."""
        position = self.position
        black, white = ([*filter(has, position.cells())] for has in (position.is_black, position.is_white))
        if not (cells := position.open_among(position.cells())):
            return None
        if not self._solutions:
            self._solutions.append(next(Search(position.puzzle, self._deadline, black, white).solutions()))
        known = self._solutions[0]
        for r, c in sorted(cells, key=lambda cell: known[cell[0]][cell[1]] != BLACK):
            if any(other[r][c] != known[r][c] for other in self._solutions):
                continue
            shade, leave = (((r, c),), ()) if known[r][c] == BLACK else ((), ((r, c),))
            search = Search(position.puzzle, self._deadline, (*black, *leave), (*white, *shade))
            if (other := next(search.solutions(), None)) is None:
                return Inference(Rule.SEARCH, shade, leave, because=tuple(sorted(search.blamed())))
            self._solutions.append(other)
        return None
