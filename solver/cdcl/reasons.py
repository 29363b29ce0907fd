"""Finds the earlier literals that a literal follows from. Reasons are built on demand, for the search and for hints."""

from solver.cdcl.lengths import sums
from solver.cdcl.state import Cause, Clue, Conflict, Nogood, SimpleCause, State


def antecedents(state: State, literal: int) -> list[int]:
    """The literals that implied this one, which must be on the trail."""
    return reason(state, state.cause[literal >> 1], literal, state.trail_index[literal >> 1])


def conflicting(state: State, conflict: Conflict) -> list[int]:
    """Literals on the trail that cannot all hold."""
    if conflict.literal is None:
        return reason(state, conflict.cause, None, len(state.trail))
    return [*reason(state, conflict.cause, conflict.literal, len(state.trail)), conflict.literal ^ 1]


def reason(state: State, cause: Cause, literal: int | None, before: int) -> list[int]:
    """The literals among the first `before` by which the cause implies `literal`, or fails if that is None."""
    if isinstance(cause, Clue):
        return _in_sight(state, cause, literal, before)
    if isinstance(cause, Nogood):
        return [other for other in cause.literals if other ^ 1 != literal]
    assert literal is not None
    if cause is SimpleCause.NEIGHBOURS:
        blacks = [side for side in state.sides[literal >> 1] if state.holds[2 * side + 1]]
        return [2 * min(blacks, key=state.trail_index.__getitem__) + 1]
    if cause is SimpleCause.PASSAGE:
        return [2 * square + 1 for square in loop_through(state, literal >> 1, before)]
    return []


def loop_through(state: State, gap: int, before: int) -> list[int]:
    """The black squares of a short loop that the gap would close, with or without the border."""
    holds, trail_index, border = state.holds, state.trail_index, state.border

    def wall_neighbours(square: int) -> list[int]:
        return [at for at in state.corners[square] if at == border or (holds[2 * at + 1] and trail_index[at] < before)]

    frontier = wall_neighbours(gap)
    paths: dict[int, tuple[int, int]] = {start: (start, gap) for start in frontier}  # each square's origin and parent

    def path_back(square: int) -> list[int]:
        path = []
        while square != gap:
            path.append(square)
            square = paths[square][1]
        return path

    for square in frontier:
        for onward in wall_neighbours(square) if square != border else ():
            if onward == gap:
                continue
            if onward not in paths:
                paths[onward] = (paths[square][0], square)
                frontier.append(onward)
            elif paths[onward][0] != paths[square][0]:
                return [member for member in path_back(square)[::-1] + path_back(onward) if member != border]
    return []  # In a single row or column, the border alone makes the loop.


def _in_sight(state: State, clue: Clue, literal: int | None, before: int) -> list[int]:
    """A minimal set of literals on the clue's arms which, with the negation of `literal`, make its sum impossible."""
    holds, trail_index = state.holds, state.trail_index
    denied = -1 if literal is None else literal >> 1
    bounds, holes, known = [], [], []  # of each arm: the lengths up to its black cell, and those that end on a white
    for index, arm in enumerate(clue.arms):
        bound, hole, length = (2 << len(arm)) - 1, 0, 1
        for square in arm:
            if square == denied:
                if literal == 2 * square:
                    bound = 2 * length - 1
                    break
                hole |= length
            elif holds[2 * square]:
                if trail_index[square] < before:
                    hole |= length
                    known.append((trail_index[square], 2 * square, index, length))
            elif holds[2 * square + 1] and trail_index[square] < before:
                bound = 2 * length - 1
                known.append((trail_index[square], 2 * square + 1, index, length))
                break
            length *= 2
        bounds.append(bound)
        holes.append(hole)

    needed = []
    for _, other, index, length in sorted(known, reverse=True):  # Try to drop the newest literals first.
        bound, hole = bounds[index], holes[index]
        if other & 1:
            bounds[index] = (2 << len(clue.arms[index])) - 1
        else:
            holes[index] ^= length
        vertical = sums(bounds[0] & ~holes[0], bounds[2] & ~holes[2])
        if sums(vertical, sums(bounds[1] & ~holes[1], bounds[3] & ~holes[3])) & clue.totals:
            bounds[index], holes[index] = bound, hole
            needed.append(other)
    return needed
