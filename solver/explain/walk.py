"""Solves a puzzle as a player would: from their marks onwards, always by the easiest step that is left.

The cells beside a black one are obviously white, and many players never mark them. So they are treated as known. A step
that depends on them names them, and they get a step of their own only when nothing else is left.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace
from time import monotonic

from solver.cdcl.propagate import add_givens, forced_white_squares, propagate
from solver.cdcl.search import Search, SearchAborted
from solver.cdcl.state import SimpleCause, State
from solver.explain.chains import as_inference, shortest
from solver.explain.position import Position
from solver.explain.rules import DEDUCTIONS, FROM_A_CLUE, Deduction, passage
from solver.explain.step import Inference, Rule
from solver.puzzle import BLACK, DIRECTIONS, Cell, Puzzle, Solution


def walk(puzzle: Puzzle, black: Collection[Cell], white: Collection[Cell], deadline: float) -> Iterator[Inference]:
    """Yields the steps that hold in every solution with these marks. A solution must exist. Raises SearchAborted."""
    walker = Walker(puzzle, black, white, deadline)
    implied = walker.position.implied
    while step := walker.next_step():
        yield replace(step, implied=walker.position.implied_among(step.white_premises))
        walker.take(step.black, step.white)
    if implied:
        white, because = (tuple(sorted(set(cells))) for cells in (implied, implied.values()))
        yield Inference(Rule.NEIGHBOURS, white=white, because=because)


def check_time(deadline: float) -> None:
    if monotonic() > deadline:
        raise SearchAborted


class Walker:
    def __init__(self, puzzle: Puzzle, black: Collection[Cell], white: Collection[Cell], deadline: float) -> None:
        self.position = position = Position(puzzle)
        self._deadline = deadline
        self.state = State(puzzle)  # The solver's state is used for trying suppositions.
        add_givens(self.state)
        self._to_try: dict[Deduction, set[Cell]] = {deduction: set(puzzle.clues) for deduction in FROM_A_CLUE}
        self._to_try[passage] = set(map(position.state.cell, forced_white_squares(position.state)))
        self._solutions: list[Solution] = []  # the solutions that the search has found so far
        self.take(black, white)

    def next_step(self) -> Inference | None:
        check_time(self._deadline)
        return self._direct_step() or self._chain() or self._searched_step()

    def take(self, black: Collection[Cell], white: Collection[Cell]) -> None:
        """Mark the cells, and note where a deduction may have become possible."""
        position, state = self.position, self.position.state
        beside = position.mark_with_neighbours(black, white)
        for cell in black:
            gaps = {gap for member in state.join_walls(state.square(cell)) for gap in state.corners[member]} - {
                state.border
            }
            self._to_try[passage].update(map(state.cell, gaps))
        for cell in (*black, *white, *beside):
            self.state.add(2 * state.square(cell) + position.is_black(cell), SimpleCause.ASSUMED)
            clues = {seen for way in DIRECTIONS for seen in position.ray(cell, way) if seen in position.puzzle.clues}
            for deduction in FROM_A_CLUE:
                self._to_try[deduction] |= clues

    def new_inferences(self) -> Iterator[tuple[Cell, Inference]]:
        """Every direct deduction that the latest marks may allow, with the clue or the cell that it starts from."""
        for deduction in DEDUCTIONS:
            sources, self._to_try[deduction] = sorted(self._to_try[deduction]), set()
            yield from ((cell, step) for cell in sources for step in deduction(self.position, cell))

    def propagated_state(self) -> State:
        """The state for trying suppositions, once no direct deduction is left."""
        propagate(self.state)
        return self.state

    def _direct_step(self) -> Inference | None:
        for deduction in DEDUCTIONS:
            for cell in sorted(self._to_try[deduction]):
                if step := next(deduction(self.position, cell), None):
                    return step
                self._to_try[deduction].remove(cell)
        return None

    def _chain(self) -> Inference | None:
        refutation = shortest(self.propagated_state(), self._deadline)
        return as_inference(self.position, refutation) if refutation else None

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
