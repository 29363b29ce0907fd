"""What follows at once from what is known.

    4 . .     1. A numbered cell is white, and counts the white cells that it sees in its row and column, itself once.
    . # 2     2. Sight ends at a black cell or the edge.
              3. Black cells never share a side.
              4. The white cells form one area, joined by sides.

Each deduction adds facts to the board, or raises Conflict. None builds its reason: `solver.reasons` does, on demand.
"""

from collections.abc import Iterable

from solver.board import NO_WALL, Board, Clue, Conflict, Plain
from solver.lengths import fitting
from solver.puzzle import Cell


def begin(board: Board, black: Iterable[Cell] = (), white: Iterable[Cell] = ()) -> None:
    """Enter what needs no thought: the clues' own cells, and those that are assumed."""
    for cell in board.puzzle.clues:
        board.add(2 * board.square(cell), Plain.CLUE_CELL)
    for cell in white:
        board.add(2 * board.square(cell), Plain.ASSUMED)
    for cell in black:
        board.add(2 * board.square(cell) + 1, Plain.ASSUMED)
    for square in lone_passages(board):
        board.add(2 * square, Plain.PASSAGE)


def lone_passages(board: Board) -> range:
    """The squares that are passages with no wall near: all but the ends of a single row or column, or an only cell."""
    if board.size == 1:
        return range(1)
    return range(1, board.size - 1) if 1 in (board.puzzle.rows, board.puzzle.cols) else range(0)


def neighbours(board: Board, square: int) -> None:
    """The cells beside a black cell are white."""
    for side in board.sides[square]:
        if not board.holds[2 * side]:
            board.add(2 * side, Plain.NEIGHBOURS)


def passage(board: Board, square: int) -> None:
    """A cell that touches one wall twice is white: if black it would close a loop, with white cells on both sides."""
    wall, corners, holds = board.wall, board.corners, board.holds
    for brick in board.build(square):
        for gap in corners[brick]:
            if wall[gap] == NO_WALL and not holds[2 * gap]:
                touched = [wall[corner] for corner in corners[gap]]
                if touched.count(wall[brick]) > 1:
                    board.add(2 * gap, Plain.PASSAGE)


def sight(board: Board, clue: Clue) -> None:
    """A clue's arms add up to its number: the cells that an arm needs are white, and one that has reached is closed."""
    lengths, holds, first = board.lengths, board.holds, clue.first
    fits = fitting(clue.totals, *lengths[first : first + 4])
    if not fits[0]:
        raise Conflict(clue)
    for index, arm in enumerate(clue.arms, first):
        fit = fits[index - first]
        if fit != lengths[index]:
            board.length_trail.append((index, lengths[index]))
            lengths[index] = fit
        if fit & 1 and fit != 1:
            continue
        needed = (fit & -fit).bit_length() - 1
        for square in arm[:needed]:
            if not holds[2 * square]:
                board.add(2 * square, clue)
        if fit >> needed == 1 and needed < len(arm) and not holds[2 * arm[needed] + 1]:
            board.add(2 * arm[needed] + 1, clue)


def remember(board: Board, fact: int) -> None:
    """Where all the facts of a lesson hold but one, the opposite of that one holds."""
    holds, lessons = board.holds, board.lessons
    concerned, kept = lessons[fact], []
    try:
        while concerned:
            lesson = concerned.pop()
            facts = lesson.facts
            other = facts[0] if facts[1] == fact else facts[1]
            if holds[other ^ 1]:
                kept.append(lesson)
                continue
            for place in range(2, len(facts)):
                spare = facts[place]
                if not holds[spare]:
                    facts[0], facts[1], facts[place] = other, spare, fact
                    lessons.setdefault(spare, []).append(lesson)
                    break
            else:
                kept.append(lesson)
                board.add(other ^ 1, lesson)
    finally:
        concerned += kept


def propagate(board: Board) -> None:
    """Make deductions, the cheapest first, until none is left."""
    trail, lengths, waiting, length_trail = board.trail, board.lengths, board.waiting, board.length_trail
    while True:
        while board.followed < len(trail):
            fact = trail[board.followed]
            board.followed += 1
            square, black = fact >> 1, fact & 1
            if black:
                neighbours(board, square)
                passage(board, square)
            for index, ending_here, clue in board.watchers[square]:
                before = lengths[index]
                ruled_out = before & (-2 * ending_here if black else ending_here)
                if ruled_out:
                    length_trail.append((index, before))
                    lengths[index] = before ^ ruled_out
                    if not clue.waiting:
                        clue.waiting = True
                        waiting.append(clue)
            if fact in board.lessons:
                remember(board, fact)
        if not waiting:
            return
        clue = waiting.popleft()
        clue.waiting = False
        sight(board, clue)
