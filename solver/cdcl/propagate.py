"""The propagators, which draw the immediate consequences of the rules.

    4 . .     1. A numbered cell is white, and counts the white cells that it sees in its row and column, itself once.
    . # 2     2. Sight ends at a black cell or the edge.
              3. Black cells never share a side.
              4. The white cells form one area, joined by sides.

Each deduction adds literals to the trail, or raises Conflict. None builds its reason: `reasons` does, on demand.
"""

from collections.abc import Iterable

from solver.cdcl.lengths import fitting
from solver.cdcl.state import NO_WALL, Clue, Conflict, SimpleCause, State
from solver.puzzle import Cell


def add_givens(state: State, black: Iterable[Cell] = (), white: Iterable[Cell] = ()) -> None:
    """Add the initial literals: the clues' own cells are white, and the assumed cells have their colours."""
    for cell in state.puzzle.clues:
        state.add(2 * state.square(cell), SimpleCause.CLUE_CELL)
    for cell in white:
        state.add(2 * state.square(cell), SimpleCause.ASSUMED)
    for cell in black:
        state.add(2 * state.square(cell) + 1, SimpleCause.ASSUMED)
    for square in forced_white_squares(state):
        state.add(2 * square, SimpleCause.PASSAGE)


def forced_white_squares(state: State) -> range:
    """The squares that the grid's shape makes white: the inner cells of a single row or column, or a lone cell."""
    if state.size == 1:
        return range(1)
    return range(1, state.size - 1) if 1 in (state.puzzle.rows, state.puzzle.cols) else range(0)


def neighbours(state: State, square: int) -> None:
    """The cells beside a black cell are white."""
    for side in state.sides[square]:
        if not state.holds[2 * side]:
            state.add(2 * side, SimpleCause.NEIGHBOURS)


def passage(state: State, square: int) -> None:
    """A cell that touches one wall twice is white: if black it would close a loop, with white cells on both sides."""
    wall, corners, holds = state.wall, state.corners, state.holds
    for member in state.join_walls(square):
        for gap in corners[member]:
            if wall[gap] == NO_WALL and not holds[2 * gap]:
                touched = [wall[corner] for corner in corners[gap]]
                if touched.count(wall[member]) > 1:
                    state.add(2 * gap, SimpleCause.PASSAGE)


def sight(state: State, clue: Clue) -> None:
    """A clue's arms add up to its number. The cells that an arm needs are white, and a full arm is closed."""
    lengths, holds, first = state.lengths, state.holds, clue.first
    fits = fitting(clue.totals, *lengths[first : first + 4])
    if not fits[0]:
        raise Conflict(clue)
    for index, arm in enumerate(clue.arms, first):
        fit = fits[index - first]
        if fit != lengths[index]:
            state.length_trail.append((index, lengths[index]))
            lengths[index] = fit
        if fit & 1 and fit != 1:
            continue
        needed = (fit & -fit).bit_length() - 1
        for square in arm[:needed]:
            if not holds[2 * square]:
                state.add(2 * square, clue)
        if fit >> needed == 1 and needed < len(arm) and not holds[2 * arm[needed] + 1]:
            state.add(2 * arm[needed] + 1, clue)


def watch(state: State, literal: int) -> None:
    """Unit propagation by two watched literals: where all of a nogood holds but one literal, that one is false."""
    holds, watches = state.holds, state.watches
    watching, kept = watches[literal], []
    try:
        while watching:
            nogood = watching.pop()
            literals = nogood.literals
            other = literals[0] if literals[1] == literal else literals[1]
            if holds[other ^ 1]:
                kept.append(nogood)
                continue
            for place in range(2, len(literals)):
                replacement = literals[place]
                if not holds[replacement]:
                    literals[0], literals[1], literals[place] = other, replacement, literal
                    watches.setdefault(replacement, []).append(nogood)
                    break
            else:
                kept.append(nogood)
                state.add(other ^ 1, nogood)
    finally:
        watching += kept


def propagate(state: State) -> None:
    """Make deductions, the cheapest first, until none is left."""
    trail, lengths, waiting, length_trail = state.trail, state.lengths, state.waiting, state.length_trail
    while True:
        while state.propagated < len(trail):
            literal = trail[state.propagated]
            state.propagated += 1
            square, black = literal >> 1, literal & 1
            if black:
                neighbours(state, square)
                passage(state, square)
            for index, ending_here, clue in state.arms_through[square]:
                before = lengths[index]
                ruled_out = before & (-2 * ending_here if black else ending_here)
                if ruled_out:
                    length_trail.append((index, before))
                    lengths[index] = before ^ ruled_out
                    if not clue.waiting:
                        clue.waiting = True
                        waiting.append(clue)
            if literal in state.watches:
                watch(state, literal)
        if not waiting:
            return
        clue = waiting.popleft()
        clue.waiting = False
        sight(state, clue)
