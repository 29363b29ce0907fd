"""Why a fact holds: the earlier facts that it follows from. Built on demand, for the search and for hints."""

from solver.board import Board, Cause, Clue, Conflict, Lesson, Plain
from solver.lengths import sums


def behind(board: Board, fact: int) -> list[int]:
    """The facts from which its cause drew a fact that is on the board."""
    return grounds(board, board.cause[fact >> 1], fact, board.age[fact >> 1])


def clashing(board: Board, conflict: Conflict) -> list[int]:
    """Facts on the board that cannot all hold."""
    if conflict.fact is None:
        return grounds(board, conflict.cause, None, len(board.trail))
    return [*grounds(board, conflict.cause, conflict.fact, len(board.trail)), conflict.fact ^ 1]


def grounds(board: Board, cause: Cause, fact: int | None, before: int) -> list[int]:
    """Those of the first `before` facts that make the cause call for `fact` or, without one, fail."""
    if isinstance(cause, Clue):
        return _in_sight(board, cause, fact, before)
    if isinstance(cause, Lesson):
        return [other for other in cause.facts if other ^ 1 != fact]
    assert fact is not None
    if cause is Plain.NEIGHBOURS:
        blacks = [side for side in board.sides[fact >> 1] if board.holds[2 * side + 1]]
        return [2 * min(blacks, key=board.age.__getitem__) + 1]
    if cause is Plain.PASSAGE:
        return [2 * square + 1 for square in loop_through(board, fact >> 1, before)]
    return []


def loop_through(board: Board, gap: int, before: int) -> list[int]:
    """The black squares of a short loop that the gap would close, with or without the border."""
    holds, age, border = board.holds, board.age, board.border

    def bricks_at(square: int) -> list[int]:
        return [at for at in board.corners[square] if at == border or (holds[2 * at + 1] and age[at] < before)]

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


def _in_sight(board: Board, clue: Clue, fact: int | None, before: int) -> list[int]:
    """Few facts on the clue's arms which, with the opposite of `fact`, leave it no way to add up."""
    holds, age = board.holds, board.age
    denied = -1 if fact is None else fact >> 1
    bounds, holes, known = [], [], []  # of each arm: the lengths up to its black cell, and those that end on a white
    for index, arm in enumerate(clue.arms):
        bound, hole, length = (2 << len(arm)) - 1, 0, 1
        for square in arm:
            if square == denied:
                if fact == 2 * square:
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
    for _, other, index, length in sorted(known, reverse=True):  # do without the newest facts where possible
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
