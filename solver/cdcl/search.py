"""Conflict-driven clause learning (CDCL), with the rules as propagators that give their reasons lazily.

After propagation and failed-literal probing, the search decides on a cell and propagates. It analyses each conflict
back to its first unique implication point (UIP), learns a *nogood* (a clause, kept as the literals that cannot all
hold), and backjumps past the decisions that played no part. So it never redoes one region because another has failed,
and loses nothing by its restarts, which follow Luby's sequence. A blocking nogood bars each solution that it finds.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import suppress
from operator import itemgetter
from time import monotonic

from solver.cdcl.lengths import shortest
from solver.cdcl.propagate import add_givens, propagate
from solver.cdcl.reasons import antecedents, conflicting
from solver.cdcl.state import Cause, Clue, Conflict, Nogood, SimpleCause, State
from solver.puzzle import Cell, Puzzle, Solution

RESTART_AFTER = 100  # conflicts, times the next term of Luby's sequence
SHORT_NOGOOD = 6  # literals; nogoods this short are never forgotten
NOGOODS_KEPT = 2000  # of the longer ones, which slow propagation down


class SearchAborted(Exception):
    """The search ran past its deadline or its allowance of work."""


class Search:
    def __init__(
        self,
        puzzle: Puzzle,
        deadline: float,
        black: Iterable[Cell] = (),
        white: Iterable[Cell] = (),
        allowance: float = float("inf"),
    ) -> None:
        self.state = State(puzzle)
        self.work = self.state.size  # Propagated literals measure effort in the same way on every machine.
        self._assumed = (black, white)
        self._deadline, self._allowance = deadline, allowance
        self._order = _DecisionOrder(self.state)
        self._nogoods: list[Nogood] = []
        self._last_conflict: Conflict | None = None

    def solutions(self) -> Iterator[Solution]:
        """Yields each solution once. Raises SearchAborted."""
        state = self.state
        try:
            add_givens(state, *self._assumed)
            self._propagate()
            self._probe()
            while True:
                self._fill()
                yield state.solution()
                self._block([state.trail[start] for start, _, _ in reversed(state.decisions)])
        except Conflict as conflict:
            self._last_conflict = conflict

    def varied_solutions(self) -> Iterator[Solution]:
        """Yields solutions until each cell has had every colour that it can have. Raises SearchAborted.

        This is the usual iterative search for a backbone. Each solution must change a cell that has had only one colour
        so far, and the search tries to change all of those, so a few solutions are enough.
        """
        state = self.state
        if (first := next(self.solutions(), None)) is None:
            return
        yield first
        unchanged = list(state.trail)
        with suppress(Conflict):
            while True:
                self._backtrack(0)
                if not (unchanged := [literal for literal in unchanged if not state.holds[literal]]):
                    return
                self._order.reopen(literal ^ 1 for literal in unchanged)
                self._order.bump(unchanged)
                if len(unchanged) == 1:
                    state.add(unchanged[0] ^ 1, Nogood(unchanged))
                else:
                    self._attach(Nogood(list(unchanged)))
                self._propagate()
                self._fill()
                yield state.solution()
                unchanged = [literal for literal in unchanged if state.holds[literal]]

    def blamed(self) -> list[Cell]:
        """Once the search has ended with no solution, the clues that its proof used, the last used first."""
        return self._cells_of_proof(SimpleCause.CLUE_CELL)

    def blamed_assumptions(self) -> list[Cell]:
        """Once the search has ended with no solution, the assumed cells that its proof used."""
        return self._cells_of_proof(SimpleCause.ASSUMED)

    def _cells_of_proof(self, given: SimpleCause) -> list[Cell]:
        state, conflict = self.state, self._last_conflict
        assert conflict is not None
        squares = [conflict.literal >> 1] if conflict.literal is not None and conflict.cause is given else []
        proof: list[int | Cause] = [conflict.cause, *conflicting(state, conflict)]
        visited = set()
        for part in proof:
            if part in visited:
                continue
            visited.add(part)
            if isinstance(part, Clue) and given is SimpleCause.CLUE_CELL:
                squares.append(part.square)
            elif isinstance(part, Nogood):
                proof += (*part.sources, *part.root_literals)
            elif isinstance(part, int):
                proof += (state.cause[part >> 1], *antecedents(state, part))
                if state.cause[part >> 1] is given:
                    squares.append(part >> 1)
        return [state.cell(square) for square in dict.fromkeys(squares)]

    def _probe(self) -> None:
        """Try both ends of each arm that has only two lengths left, and learn from any that fails."""
        state = self.state
        for clue in state.clues:
            for index, arm in enumerate(clue.arms, clue.first):
                for black in (1, 0):
                    if state.lengths[index].bit_count() == 2:
                        state.decide(2 * arm[shortest(state.lengths[index])] + black)
                        self._propagate()
                        self._backtrack(0)

    def _fill(self) -> None:
        """Decide until every cell has a colour. Raises Conflict when no solution is left."""
        state, restarts = self.state, _luby()
        left = RESTART_AFTER * next(restarts)
        while len(state.trail) < state.size:
            state.decide(self._order.next_decision())
            left -= self._propagate()
            if left <= 0:
                left = RESTART_AFTER * next(restarts)
                self._backtrack(0)
                self._forget()

    def _block(self, decisions: list[int]) -> None:
        """Add a blocking nogood of the decisions that led to the solution on the trail. They are given newest first."""
        nogood = Nogood(decisions)
        if not decisions:
            raise Conflict(nogood)
        self._backjump(nogood)
        self._propagate()

    def _propagate(self) -> int:
        """Propagate, backjumping from each conflict, and return their number. Raises Conflict at one on level 0."""
        conflicts = 0
        while True:
            if self.work > self._allowance or monotonic() >= self._deadline:
                raise SearchAborted
            try:
                propagate(self.state)
            except Conflict as conflict:
                self._analyse(conflict)
                conflicts += 1
            else:
                return conflicts

    def _analyse(self, conflict: Conflict) -> None:
        """Trace a conflict back to its first UIP, learn the nogood, and backjump to where that denies the UIP."""
        state, trail_index = self.state, self.state.trail_index
        literals = conflicting(state, conflict)
        level = max(map(self._level, literals), default=0)
        if level == 0:
            raise conflict
        first_decision, last_decision = state.decisions[0][0], state.decisions[level - 1][0]
        nogood = Nogood([], [conflict.cause])
        visited: set[int] = set()
        recent, place = 0, len(state.trail)
        while True:
            for literal in literals:
                if trail_index[literal >> 1] < first_decision:
                    nogood.root_literals.add(literal)
                elif literal not in visited:
                    visited.add(literal)
                    if trail_index[literal >> 1] < last_decision:
                        nogood.literals.append(literal)
                    else:
                        recent += 1
            place -= 1
            while state.trail[place] not in visited:
                place -= 1
            uip = state.trail[place]
            recent -= 1
            if not recent:
                break
            nogood.sources.append(state.cause[uip >> 1])
            literals = antecedents(state, uip)

        nogood.literals = [uip, *sorted(nogood.literals, key=lambda literal: -trail_index[literal >> 1])]
        self._order.bump(visited)
        self._backjump(nogood)

    def _backjump(self, nogood: Nogood) -> None:
        """Backtrack to the lowest level at which all but the nogood's newest literal hold, and negate that one."""
        self._backtrack(self._level(nogood.literals[1]) if len(nogood.literals) > 1 else 0)
        if len(nogood.literals) > 1:
            self._attach(nogood)
        self.state.add(nogood.literals[0] ^ 1, nogood)

    def _level(self, literal: int) -> int:
        """How many decisions had been made when the literal came to hold."""
        return bisect_right(self.state.decisions, self.state.trail_index[literal >> 1], key=itemgetter(0))

    def _backtrack(self, keep: int) -> None:
        undone = self.state.backtrack(keep)
        self.work += len(undone)
        self._order.reopen(undone)

    def _attach(self, nogood: Nogood) -> None:
        self._nogoods.append(nogood)
        for literal in nogood.literals[:2]:
            self.state.watches.setdefault(literal, []).append(nogood)

    def _forget(self) -> None:
        """Drop the older long nogoods, but none that keeps a solution from being found twice."""
        long = [nogood for nogood in self._nogoods if len(nogood.literals) > SHORT_NOGOOD and nogood.sources]
        if len(long) > NOGOODS_KEPT:
            dropped = set(long[: -NOGOODS_KEPT // 2])
            kept = [nogood for nogood in self._nogoods if nogood not in dropped]
            self._nogoods.clear()
            self.state.watches.clear()
            for nogood in kept:
                self._attach(nogood)


class _DecisionOrder:
    """Move-to-front with phase saving: the open square that was last in a conflict, in the colour that it last had."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._squares = list(range(state.size))  # the most urgent last; an entry is stale unless `_rank` points at it
        self._rank = list(range(state.size))
        self._top = state.size - 1  # nothing above this is open
        self._saved_phase = list(range(0, 2 * state.size, 2))

    def next_decision(self) -> int:
        squares, rank, holds, top = self._squares, self._rank, self._state.holds, self._top
        while rank[square := squares[top]] != top or holds[2 * square] or holds[2 * square + 1]:
            top -= 1
        self._top = top
        return self._saved_phase[square]

    def bump(self, literals: Iterable[int]) -> None:
        for square in sorted((literal >> 1 for literal in literals), key=self._rank.__getitem__):
            self._rank[square] = len(self._squares)
            self._squares.append(square)
        if len(self._squares) > 2 * self._state.size:
            self._squares = sorted(range(self._state.size), key=self._rank.__getitem__)
            for rank, square in enumerate(self._squares):
                self._rank[square] = rank
        self._top = len(self._squares) - 1

    def reopen(self, literals: Iterable[int]) -> None:
        for literal in literals:
            self._saved_phase[literal >> 1] = literal
        self._top = len(self._squares) - 1


def _luby() -> Iterator[int]:
    """1, 1, 2, 1, 1, 2, 4, ..."""
    run, term = 1, 1
    while True:
        yield term
        run, term = (run + 1, 1) if run & -run == term else (run, 2 * term)
