"""Explains one cell's colour, with only the steps that it depends on.

A *fact* is a cell's colour, with the facts that it was drawn from. Facts are taken cheapest first, as in Dijkstra's
search, where the cost is that of all the steps behind one. The facts behind the cell are then replayed on a grid
with no others, and any step that is not needed is dropped.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from heapq import heappop, heappush
from itertools import count

from solver.cdcl.reasons import reason
from solver.cdcl.search import Search
from solver.explain.chains import Refutation, as_inference, refutations, shortest
from solver.explain.position import Position
from solver.explain.rules import FROM_A_CLUE, passage
from solver.explain.step import Inference, Rule
from solver.explain.walk import Walker, check_time
from solver.puzzle import Cell, Puzzle

EFFORT = {Rule.TOTAL: 2, Rule.SUPPOSE: 4}  # Any easier rule costs 1.
DIRECT_CLAUSES = 4  # A supposition about the cell itself is preferred to shorter ones if it is this short.
MOST_PRUNED = 120  # Longer proofs are not pruned, since dropping steps one by one takes quadratic time.

Move = tuple[Rule, Cell]  # a rule, and the clue or the cell that it is used on


@dataclass(frozen=True)
class _Fact:
    cell: Cell
    black: bool
    source: Cell | Refutation  # a clue; the cell itself, for a passage; or what refutes its other colour
    premises: frozenset[Cell]
    moves: frozenset[Move]  # all the moves that lead to it

    @property
    def cost(self) -> int:
        return _cost(rule for rule, _ in self.moves)


def why(
    puzzle: Puzzle, black: Collection[Cell], white: Collection[Cell], cell: Cell, deadline: float
) -> list[Inference]:
    """The steps that decide an unmarked cell, or none if it can have either colour. Raises SearchAborted.

    There must be a solution with these marks.
    """
    facts = _Prover(puzzle, black, white, deadline).facts_behind(cell)
    if facts is None:
        return list(_searched(puzzle, black, white, cell, deadline))
    steps = _replayed(puzzle, black, white, facts, cell)
    assert steps
    for dropped in steps[-2::-1] if len(steps) <= MOST_PRUNED else ():
        check_time(deadline)
        others = [fact for fact in facts if fact.cell not in (*dropped.black, *dropped.white)]
        shorter = _replayed(puzzle, black, white, others, cell)
        if shorter and _cost(step.rule for step in shorter) <= _cost(step.rule for step in steps):
            facts, steps = others, shorter
    return steps


def _cost(rules: Iterator[Rule]) -> int:
    return sum(EFFORT.get(rule, 1) for rule in rules)


class _Prover:
    def __init__(self, puzzle: Puzzle, black: Collection[Cell], white: Collection[Cell], deadline: float) -> None:
        self._walker, self._deadline = Walker(puzzle, black, white, deadline), deadline
        self._position = self._walker.position
        self._clues = {self._position.state.cell(clue.square): clue for clue in self._walker.state.clues}
        self._facts: dict[Cell, _Fact] = {}  # in the order in which they were taken
        self._queue: list[tuple[int, int, _Fact]] = []
        self._serial = count()

    def facts_behind(self, cell: Cell) -> list[_Fact] | None:
        """The facts that the cell depends on, or None if neither deductions nor suppositions decide it."""
        while self._position.is_open(cell):
            check_time(self._deadline)
            if not (fact := self._cheapest() or self._supposed(cell)):
                return None
            self._facts[fact.cell] = fact
            self._walker.take(*(([fact.cell], []) if fact.black else ([], [fact.cell])))
        needed = self._among_facts([cell])
        for fact in reversed(self._facts.values()):
            if fact.cell in needed:
                needed |= fact.premises
        return [fact for fact in self._facts.values() if fact.cell in needed]

    def _cheapest(self) -> _Fact | None:
        state = self._position.state
        for source, step in self._walker.new_inferences():
            for cell in (*step.black, *step.white):
                premises: Sequence[Cell] = step.because
                if step.rule is not Rule.PASSAGE:
                    literal = 2 * state.square(cell) + (cell in step.black)
                    premises = self._cells(reason(state, self._clues[source], literal, len(state.trail)))
                fact = self._fact(cell, cell in step.black, source, premises, (step.rule, source))
                heappush(self._queue, (fact.cost, next(self._serial), fact))
        while self._queue:
            if self._position.is_open((fact := heappop(self._queue)[-1]).cell):
                return fact
        return None

    def _supposed(self, wanted: Cell) -> _Fact | None:
        state = self._walker.propagated_state()
        own = next(refutations(state, [state.square(wanted)], self._deadline), None)
        found = own if own and own.length[0] <= DIRECT_CLAUSES else shortest(state, self._deadline)
        if found is None:
            return None
        cell = state.cell(found.supposed >> 1)
        return self._fact(cell, not found.supposed & 1, found, self._cells(found.premises), (Rule.SUPPOSE, cell))

    def _fact(self, cell: Cell, black: bool, source: Cell | Refutation, cells: Sequence[Cell], move: Move) -> _Fact:
        premises = self._among_facts(cells)
        return _Fact(cell, black, source, premises, frozenset([move]).union(*(self._facts[p].moves for p in premises)))

    def _among_facts(self, cells: Sequence[Cell]) -> frozenset[Cell]:
        """A cell beside a black one stands for that one. Clues and the player's marks need no proof."""
        return frozenset(self._facts.keys() & {self._position.implied.get(cell, cell) for cell in cells})

    def _cells(self, literals: Sequence[int]) -> list[Cell]:
        return [self._position.state.cell(literal >> 1) for literal in literals]


def _replayed(
    puzzle: Puzzle, black: Collection[Cell], white: Collection[Cell], facts: Sequence[_Fact], cell: Cell
) -> list[Inference]:
    """Derives each fact again by the easiest rule that applies. Returns no steps if they do not decide the cell."""
    position, wanted = Position(puzzle), {fact.cell for fact in facts}
    position.mark_with_neighbours(black, white)
    steps = []
    for fact in facts:
        if not position.is_open(cell):
            break
        if position.is_open(fact.cell) and (step := _step(position, fact)):
            step = replace(step, black=_among(step.black, wanted), white=_among(step.white, wanted))
            steps.append(replace(step, implied=position.implied_among(step.white_premises)))
            position.mark_with_neighbours(step.black, step.white)
    if cell in position.implied:
        steps.append(Inference(Rule.NEIGHBOURS, white=(cell,), because=(position.implied[cell],)))
    return [] if position.is_open(cell) else steps


def _step(position: Position, fact: _Fact) -> Inference | None:
    if isinstance(fact.source, Refutation):
        known = all(position.state.holds[literal] for literal in fact.source.premises)
        return as_inference(position, fact.source) if known else None
    deductions = (passage,) if fact.source == fact.cell else FROM_A_CLUE
    steps = (step for deduction in deductions for step in deduction(position, fact.source))
    return next((step for step in steps if fact.cell in (*step.black, *step.white)), None)


def _among(cells: Sequence[Cell], wanted: set[Cell]) -> tuple[Cell, ...]:
    return tuple(cell for cell in cells if cell in wanted)


def _searched(
    puzzle: Puzzle, black: Collection[Cell], white: Collection[Cell], cell: Cell, deadline: float
) -> Iterator[Inference]:
    for shade, leave in (((cell,), ()), ((), (cell,))):
        search = Search(puzzle, deadline, (*black, *leave), (*white, *shade))
        if next(search.solutions(), None) is None:
            yield Inference(Rule.SEARCH, shade, leave, because=tuple(sorted(search.blamed())))
            return
