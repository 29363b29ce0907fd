"""The fast first pass: constraint propagation and failed-literal probing, with no record of reasons.

It solves nearly every published puzzle, in a fraction of the time that it takes to set up a search. It uses only each
clue's smallest and largest number. If it cannot finish, `solver.cdcl` starts again from the clues.

A *place* is an index into the grid, which is padded with black cells so that no bounds checks are needed.
"""

from collections.abc import Iterable
from time import monotonic

from solver.puzzle import Cell, Puzzle, Solution

OPEN_BYTE, WHITE_BYTE, BLACK_BYTE = b"?.#"
OPEN_AS_BITS = bytes.maketrans(b"?.#", b"100")
LARGEST = 2500  # On a grid with more cells, the bit sets are too long to be fast.

Front = tuple[int, int]  # an arm's first place that is not known to be white, and the step to the next
Need = tuple[int, int, list[Front]]  # the least and the most that a clue has yet to see, and its open arms


class Contradiction(Exception):
    """The cells painted so far leave no solution."""


def sweep(puzzle: Puzzle, black: Iterable[Cell], white: Iterable[Cell], deadline: float) -> Solution | None:
    """The only possible solution, if deductions alone find it. The caller must still verify it."""
    has_suitable_size = min(puzzle.rows, puzzle.cols) > 1 and puzzle.rows * puzzle.cols <= LARGEST
    if not has_suitable_size or not all(puzzle.clues.values()) or monotonic() >= deadline:
        return None
    propagator = _Propagator(puzzle)
    try:
        for colour, cells in ((WHITE_BYTE, white), (BLACK_BYTE, black)):
            for cell in cells:
                propagator.paint(propagator.place(cell), colour)
        propagator.propagate()
        while OPEN_BYTE in propagator.grid:
            if monotonic() >= deadline or not propagator.probe():
                return None
    except Contradiction:
        return None
    text, width = propagator.grid.decode(), propagator.width
    return tuple(text[row * width + 1 : (row + 1) * width] for row in range(1, puzzle.rows + 1))


class _Propagator:
    def __init__(self, puzzle: Puzzle) -> None:
        rows, cols = puzzle.rows, puzzle.cols
        self.width = width = cols + 1  # One column of padding serves both sides.
        self.grid = grid = bytearray(b"#" * width + (b"#" + b"?" * cols) * rows + b"#" * (width + 1))
        # For each place, the bit sets of the clues to check again when it turns black, and when it turns white.
        self.on_black, self.on_white = [0] * len(grid), [0] * len(grid)
        self.needs: list[Need] = []
        for (row, col), numbers in sorted(puzzle.clues.items(), key=lambda item: max(item[1])):
            self._add_clue((row + 1) * width + col + 1, min(numbers) - 1, max(numbers) - 1)
        self.waiting = self.unmet = (1 << len(self.needs)) - 1  # bit sets of clues
        self.new_blacks: list[int] = []  # black places that are not yet part of a wall
        rim = "1" * cols + "0" + ("1" + "0" * (cols - 2) + "10") * (rows - 2) + "1" * cols + "0"
        self.walls = [int(rim, 2) << width]  # for each wall, the bit set of the places diagonally next to it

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
        waiting = self.waiting | (self.on_black if colour == BLACK_BYTE else self.on_white)[at]
        if colour == BLACK_BYTE:
            self.new_blacks.append(at)
            for side in (at - self.width, at + 1, at + self.width, at - 1):
                if grid[side] == OPEN_BYTE:
                    grid[side] = WHITE_BYTE
                    waiting |= self.on_white[side]
        self.waiting = waiting

    def propagate(self) -> None:
        """Check the waiting clues, smallest first. Connectivity costs more, so it is checked only when none is left."""
        while waiting := self.waiting & self.unmet or self._passages() & self.unmet:
            bit = waiting & -waiting
            self.waiting = waiting ^ bit
            self._sight(bit)

    def probe(self) -> bool:
        """Try both colours at the end of each open arm, and keep the other if one fails. Returns whether any did."""
        progress = False
        for _, _, fronts in self.needs:
            for at, _ in fronts:
                for colour, other in ((BLACK_BYTE, WHITE_BYTE), (WHITE_BYTE, BLACK_BYTE)):
                    if self.grid[at] == OPEN_BYTE and self._fails(at, colour):
                        self.paint(at, other)
                        self.propagate()
                        progress = True
        return progress

    def _add_clue(self, at: int, least: int, most: int) -> None:
        grid, on_black, bit = self.grid, self.on_black, 1 << len(self.needs)
        grid[at] = WHITE_BYTE
        fronts = [(at + step, step) for step in (-self.width, 1, self.width, -1)]
        self.needs.append((least, most, fronts))
        for front, step in fronts:
            for place in range(front, front + step * (most + 1), step):
                if grid[place] == BLACK_BYTE:
                    break
                on_black[place] |= bit

    def _sight(self, bit: int) -> None:
        """Close each arm that cannot grow, and extend each arm that the other three are too short without."""
        grid, on_white, index = self.grid, self.on_white, bit.bit_length() - 1
        least, most, arms = self.needs[index]
        seen, fronts = 0, []
        for arm in arms:
            at, step = arm
            if grid[at] == OPEN_BYTE:
                fronts.append(arm)
                continue
            while grid[at] == WHITE_BYTE:
                at += step
                seen += 1
            if grid[at] == OPEN_BYTE:
                fronts.append((at, step))
        least, most = least - seen, most - seen
        self.needs[index] = (least, most, fronts)
        if most < 0:
            raise Contradiction
        if most == 0 or (least <= 0 and not fronts):  # The clue has reached its number.
            for front, _ in fronts:
                self.paint(front, BLACK_BYTE)
            self.unmet ^= bit
            return

        spare, reaches = -least, []
        for front, step in fronts:
            end, furthest = front, front + step * most  # Find the furthest non-white cell at which the arm can end.
            while end != furthest and grid[end] != BLACK_BYTE:
                end += step
            while grid[end] == WHITE_BYTE:
                end -= step
            on_white[front] |= bit  # A white cell between these two changes nothing for the arm.
            on_white[end] |= bit
            reaches.append((front, step, reach := (end - front) // step))
            spare += reach
        if spare < 0:
            raise Contradiction

        for front, step, reach in reaches:
            if not reach:
                self.paint(front, BLACK_BYTE)
            elif reach > spare:
                for at in range(front, front + step * (reach - spare), step):
                    if grid[at] == OPEN_BYTE:
                        grid[at] = WHITE_BYTE
                        self.waiting |= on_white[at]

    def _passages(self) -> int:
        """Join the new black cells to the walls. A place that touches one wall twice is white, or it closes a loop."""
        gaps, corners = 0, 0b101 | 0b101 << 2 * self.width
        for at in self.new_blacks:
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
        self.new_blacks = []
        if gaps:
            gaps &= int(self.grid[::-1].translate(OPEN_AS_BITS), 2)
        while gaps:
            at = gaps.bit_length() - 1
            gaps ^= 1 << at
            self.paint(at, WHITE_BYTE)
        return self.waiting

    def _fails(self, at: int, colour: int) -> bool:
        before = self.grid, self.needs, self.walls, self.unmet
        self.grid, self.needs = self.grid.copy(), self.needs.copy()
        try:
            self.paint(at, colour)
            self.propagate()
        except Contradiction:
            return True
        finally:
            self.grid, self.needs, self.walls, self.unmet = before
            self.waiting, self.new_blacks = 0, []
        return False
