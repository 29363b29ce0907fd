"""Proofs by contradiction: suppose a cell's colour, and find the shortest chain of deductions that breaks a rule."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from time import monotonic

from solver.cdcl.propagate import propagate
from solver.cdcl.reasons import antecedents, conflicting
from solver.cdcl.search import SearchAborted
from solver.cdcl.state import Clue, Conflict, SimpleCause, State
from solver.explain.position import Position
from solver.explain.rules import FROM_A_CLUE, fitting_lengths
from solver.explain.step import Inference, Rule, Violation, ViolationKind
from solver.explain.violations import cut_off, miscounted, touching
from solver.puzzle import Cell

Link = tuple[int, Clue | SimpleCause]  # a literal, and its cause


@dataclass(frozen=True)
class Refutation:
    supposed: int
    links: list[Link]
    end: Conflict
    premises: list[int]  # the earlier literals that it rests on

    @property
    def length(self) -> tuple[int, int]:
        """The number of clauses in its sentence, and then the number of cells, for comparing refutations."""
        return sum(1 for _ in groupby(cause for _, cause in self.links)), len(self.links)


def shortest(state: State, deadline: float) -> Refutation | None:
    """The shortest refutation of any open cell's colour. The state must be fully propagated."""
    best = None
    for refutation in refutations(state, range(state.size), deadline):
        if best is None or refutation.length < best.length:
            best = refutation
        if best.length <= (1, 1):  # None can be shorter, since a chain with no links is a direct deduction.
            break
    return best


def refutations(state: State, squares: Iterable[int], deadline: float) -> Iterator[Refutation]:
    consistent: set[int] = set()  # If a literal leads to no conflict, nor does any literal that it implies.
    for square in filter(state.is_open, squares):
        if monotonic() > deadline:
            raise SearchAborted
        for supposed in (2 * square + 1, 2 * square):
            if supposed in consistent:
                continue
            state.decide(supposed)
            try:
                propagate(state)
            except Conflict as conflict:
                refutation = _refutation(state, supposed, conflict)
                state.backtrack(0)
                yield refutation
            else:
                consistent.update(state.backtrack(0))


def _refutation(state: State, supposed: int, conflict: Conflict) -> Refutation:
    """Collects the links: the literals after the supposed one that the conflict depends on, oldest first."""
    start = state.trail_index[supposed >> 1]
    needed: dict[int, Clue | SimpleCause] = {}
    literals = conflicting(state, conflict)
    for literal in literals:
        cause = state.cause[literal >> 1]
        if state.trail_index[literal >> 1] > start and literal not in needed and isinstance(cause, Clue | SimpleCause):
            needed[literal] = cause
            literals += antecedents(state, literal)
    links = sorted(needed.items(), key=lambda link: state.trail_index[link[0] >> 1])
    premises = [literal for literal in literals if state.trail_index[literal >> 1] < start]
    return Refutation(supposed, links, conflict, premises)


def as_inference(position: Position, refutation: Refutation) -> Inference:
    """Replay the chain on the player's own position, so that they can verify each link there."""
    state = position.state
    state.decide(refutation.supposed)
    chain: list[Inference] = []
    for literal, cause in refutation.links:
        if isinstance(cause, Clue) and (violation := _failure(position, state.cell(cause.square))):
            break
        _extend(chain, _link(position, literal, cause))
        state.add(literal, SimpleCause.ASSUMED)
    else:
        violation = _ending(position, refutation.end)
    state.backtrack(0)

    cited = {cell for link in chain for cell in link.because}.union(violation.cells)
    because = tuple(sorted(cell for cell in cited if not position.is_open(cell)))
    clues = [clue for clue in because if clue in position.puzzle.clues]
    sight = {cell for clue in clues for arm in position.view(clue).arms for cell in arm.cells}
    black, white = _coloured(state, refutation.supposed ^ 1)
    return Inference(Rule.SUPPOSE, black, white, because, tuple(sorted(sight)), chain=tuple(chain), violation=violation)


def _link(position: Position, literal: int, cause: Clue | SimpleCause) -> Inference:
    state = position.state
    cell, (black, white) = state.cell(literal >> 1), _coloured(state, literal)
    if isinstance(cause, Clue):
        steps = (step for deduction in FROM_A_CLUE for step in deduction(position, state.cell(cause.square)))
        return replace(next(step for step in steps if cell in (*step.black, *step.white)), black=black, white=white)
    if cause is SimpleCause.NEIGHBOURS:
        return Inference(
            Rule.NEIGHBOURS, white=white, because=(next(filter(position.is_black, position.beside(cell))),)
        )
    return Inference(Rule.PASSAGE, white=white, because=position.loop_through(cell))


def _extend(chain: list[Inference], link: Inference) -> None:
    """Add a link, or fold it into the last one if that says the same of other cells."""
    if chain and replace(chain[-1], black=(), white=(), sight=()) == replace(link, black=(), white=(), sight=()):
        last = chain[-1]
        chain[-1] = replace(
            link, black=last.black + link.black, white=last.white + link.white, sight=last.sight + link.sight
        )
    else:
        chain.append(link)


def _ending(position: Position, end: Conflict) -> Violation:
    state = position.state
    if isinstance(end.cause, Clue):
        violation = _failure(position, state.cell(end.cause.square))
        assert violation is not None
        return violation
    return next(touching(position), None) or next(cut_off(position))


def _failure(position: Position, clue: Cell) -> Violation | None:
    view = position.view(clue)
    if all(fitting_lengths(view)):
        return None
    no_total = Violation(ViolationKind.NO_TOTAL, (clue,), choices=view.choices, sight=view.in_reach)
    return next(miscounted(position, clue), no_total)


def _coloured(state: State, literal: int) -> tuple[tuple[Cell, ...], tuple[Cell, ...]]:
    """A literal as the black cells and the white cells of a step."""
    cells = (state.cell(literal >> 1),)
    return (cells, ()) if literal & 1 else ((), cells)
