"""The quick first pass: propagation and probing that keep no reasons.

Nearly every published puzzle falls to it, in a fraction of the time that it takes to set up a search. It knows a
clue only by its least and its greatest number. Whatever it cannot finish goes to `solver.cdcl`, from the start.

A *place* is an index into the grid, which has a frame of black cells round it, so that no arm needs to mind the edge.
"""

from collections.abc import Iterable
from time import monotonic

from solver.puzzle import Cell, Puzzle, Solution

OPEN_BYTE, WHITE_BYTE, BLACK_BYTE = b"?.#"
OPEN_AS_BITS = bytes.maketrans(b"?.#", b"100")
LARGEST = 2500  # cells; beyond, the sets that are kept as bits grow too long to be quick

Front = tuple[int, int]  # an arm's first place that is not known to be white, and the step to the next
Need = tuple[int, int, list[Front]]  # the least and the most that a clue has yet to see, and its open arms


class Contradiction(Exception):
    """The cells painted so far leave no solution."""


def sweep(puzzle: Puzzle, black: Iterable[Cell], white: Iterable[Cell], deadline: float) -> Solution | None:
    """The only filling that could be a solution, if deductions alone find it. It has yet to pass the checker."""
    suits = min(puzzle.rows, puzzle.cols) > 1 and puzzle.rows * puzzle.cols <= LARGEST and all(puzzle.clues.values())
    if not suits or monotonic() >= deadline:
        return None
    painter = _Painter(puzzle)
    try:
        for colour, cells in ((WHITE_BYTE, white), (BLACK_BYTE, black)):
            for cell in cells:
                painter.paint(painter.place(cell), colour)
        painter.propagate()
        while OPEN_BYTE in painter.grid:
            if monotonic() >= deadline or not painter.probe():
                return None
    except Contradiction:
        return None
    text, width = painter.grid.decode(), painter.width
    return tuple(text[row * width + 1 : (row + 1) * width] for row in range(1, puzzle.rows + 1))


class _Painter:
    def __init__(self, puzzle: Puzzle) -> None:
        rows, cols = puzzle.rows, puzzle.cols
        self.width = width = cols + 1  # one column of the frame serves both sides
        self.grid = grid = bytearray(b"#" * width + (b"#" + b"?" * cols) * rows + b"#" * (width + 1))
        self.needs: list[Need] = []
        for (row, col), numbers in sorted(puzzle.clues.items(), key=lambda item: max(item[1])):
            at = (row + 1) * width + col + 1
            grid[at] = WHITE_BYTE
            fronts = [(at - width, -width), (at + 1, 1), (at + width, width), (at - 1, -1)]
            self.needs.append((min(numbers) - 1, max(numbers) - 1, fronts))
        self.concerned = [0] * len(grid)  # the clues that care about each place, as bits
        self.waiting = (1 << len(self.needs)) - 1
        self.unbuilt: list[int] = []  # black places that are not yet part of a wall
        rim = "1" * cols + "0" + ("1" + "0" * (cols - 2) + "10") * (rows - 2) + "1" * cols + "0"
        self.walls = [int(rim, 2) << width]  # each as the places that it touches at a corner, as bits

    def place(self, cell: Cell) -> int:
        return (cell[0] + 1) * self.width + cell[1] + 1

    def paint(self, at: int, colour: int) -> None:
        """Give a place its colour, and a black one its white neighbours."""
        grid = self.grid
        if grid[at] != OPEN_BYTE:
            if grid[at] != colour:
                raise Contradiction
            return
        grid[at] = colour
        waiting = self.waiting | self.concerned[at]
        if colour == BLACK_BYTE:
            self.unbuilt.append(at)
            for side in (at - self.width, at + 1, at + self.width, at - 1):
                if grid[side] == OPEN_BYTE:
                    grid[side] = WHITE_BYTE
                    waiting |= self.concerned[side]
        self.waiting = waiting

    def propagate(self) -> None:
        """Go round the waiting clues in turn, and look for passages only when none is left."""
        bit = 1
        while self.waiting or self._passages():
            ahead = self.waiting & -bit or self.waiting
            bit = ahead & -ahead
            self.waiting ^= bit
            self._sight(bit)

    def probe(self) -> bool:
        """Try both colours where each open arm ends, keep the other wherever one fails, and say if any did."""
        progress = False
        for _, _, fronts in self.needs:
            for at, _ in fronts:
                for colour, other in ((BLACK_BYTE, WHITE_BYTE), (WHITE_BYTE, BLACK_BYTE)):
                    if self.grid[at] == OPEN_BYTE and self._fails(at, colour):
                        self.paint(at, other)
                        self.propagate()
                        progress = True
        return progress

    def _sight(self, bit: int) -> None:
        """An arm that cannot grow is closed off, and one that the others cannot make up for is stretched."""
        grid, concerned, index = self.grid, self.concerned, bit.bit_length() - 1
        least, most, arms = self.needs[index]
        seen, fronts = 0, []
        for at, step in arms:
            while grid[at] == WHITE_BYTE:
                at += step
                seen += 1
            if grid[at] == OPEN_BYTE:
                fronts.append((at, step))
        most -= seen
        self.needs[index] = (least - seen, most, fronts)

        spare, reaches = seen - least, []
        for front, step in fronts:
            at, reach = front, 0  # the reach is the most that the arm can grow by, and end on a cell that is not white
            for length in range(most + 1):
                if grid[at] == OPEN_BYTE:
                    reach = length
                    concerned[at] |= bit
                elif grid[at] == BLACK_BYTE:
                    reach = length
                    break
                at += step
            reaches.append((front, step, reach))
            spare += reach
        if most < 0 or spare < 0:
            raise Contradiction

        for front, step, reach in reaches:
            if not reach:
                self.paint(front, BLACK_BYTE)
            elif reach > spare:
                for at in range(front, front + step * (reach - spare), step):
                    if grid[at] == OPEN_BYTE:
                        grid[at] = WHITE_BYTE
                        self.waiting |= concerned[at]

    def _passages(self) -> int:
        """Join the new black cells to the walls: a place that two joined walls both touch is white."""
        gaps, corners = 0, 0b101 | 0b101 << 2 * self.width
        for at in self.unbuilt:
            bit, joined, apart = 1 << at, corners << at - self.width - 1, []
            if gaps & bit:
                raise Contradiction
            for wall in self.walls:
                if wall & bit:
                    gaps |= joined & wall
                    joined |= wall
                else:
                    apart.append(wall)
            apart.append(joined)
            self.walls = apart
        self.unbuilt = []
        if gaps:
            gaps &= int(self.grid[::-1].translate(OPEN_AS_BITS), 2)
        while gaps:
            at = gaps.bit_length() - 1
            gaps ^= 1 << at
            self.paint(at, WHITE_BYTE)
        return self.waiting

    def _fails(self, at: int, colour: int) -> bool:
        before = self.grid, self.needs, self.walls
        self.grid, self.needs = self.grid.copy(), self.needs.copy()
        try:
            self.paint(at, colour)
            self.propagate()
        except Contradiction:
            return True
        finally:
            self.grid, self.needs, self.walls = before
            self.waiting, self.unbuilt = 0, []
        return False
