"""Why a literal holds: the earlier literals that it follows from. Built on demand, for the search and for hints."""

from solver.cdcl.lengths import sums
from solver.cdcl.state import Cause, Clue, Conflict, Nogood, Plain, State


def antecedents(state: State, literal: int) -> list[int]:
    """The literals from which its cause drew a literal that is on the trail."""
    return reason(state, state.cause[literal >> 1], literal, state.age[literal >> 1])


def conflicting(state: State, conflict: Conflict) -> list[int]:
    """Literals on the trail that cannot all hold."""
    if conflict.literal is None:
        return reason(state, conflict.cause, None, len(state.trail))
    return [*reason(state, conflict.cause, conflict.literal, len(state.trail)), conflict.literal ^ 1]


def reason(state: State, cause: Cause, literal: int | None, before: int) -> list[int]:
    """Those of the first `before` literals that make the cause call for `literal` or, without one, fail."""
    if isinstance(cause, Clue):
        return _in_sight(state, cause, literal, before)
    if isinstance(cause, Nogood):
        return [other for other in cause.literals if other ^ 1 != literal]
    assert literal is not None
    if cause is Plain.NEIGHBOURS:
        blacks = [side for side in state.sides[literal >> 1] if state.holds[2 * side + 1]]
        return [2 * min(blacks, key=state.age.__getitem__) + 1]
    if cause is Plain.PASSAGE:
        return [2 * square + 1 for square in loop_through(state, literal >> 1, before)]
    return []


def loop_through(state: State, gap: int, before: int) -> list[int]:
    """The black squares of a short loop that the gap would close, with or without the border."""
    holds, age, border = state.holds, state.age, state.border

    def bricks_at(square: int) -> list[int]:
        return [at for at in state.corners[square] if at == border or (holds[2 * at + 1] and age[at] < before)]

    frontier = bricks_at(gap)
    ways: dict[int, tuple[int, int]] = {start: (start, gap) for start in frontier}  # where each began, and came from

    def way_back(square: int) -> list[int]:
        way = []
        while square != gap:
            way.append(square)
            square = ways[square][1]
        return way

    for square in frontier:
        for onward in bricks_at(square) if square != border else ():
            if onward == gap:
                continue
            if onward not in ways:
                ways[onward] = (ways[square][0], square)
                frontier.append(onward)
            elif ways[onward][0] != ways[square][0]:
                return [brick for brick in way_back(square)[::-1] + way_back(onward) if brick != border]
    return []  # in a single row or column, the border alone makes the loop


def _in_sight(state: State, clue: Clue, literal: int | None, before: int) -> list[int]:
    """Few literals on the clue's arms which, with the opposite of `literal`, leave it no way to add up."""
    holds, age = state.holds, state.age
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
                if age[square] < before:
                    hole |= length
                    known.append((age[square], 2 * square, index, length))
            elif holds[2 * square + 1] and age[square] < before:
                bound = 2 * length - 1
                known.append((age[square], 2 * square + 1, index, length))
                break
            length *= 2
        bounds.append(bound)
        holes.append(hole)

    needed = []
    for _, other, index, length in sorted(known, reverse=True):  # do without the newest literals where possible
        bound, hole = bounds[index], holes[index]
        if other & 1:
            bounds[index] = (2 << len(clue.arms[index])) - 1
        else:
            holes[index] ^= length
        upright = sums(bounds[0] & ~holes[0], bounds[2] & ~holes[2])
        if sums(upright, sums(bounds[1] & ~holes[1], bounds[3] & ~holes[3])) & clue.totals:
            bounds[index], holes[index] = bound, hole
            needed.append(other)
    return needed
