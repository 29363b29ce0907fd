"""How the solver's time and memory grow with the number of cells, on random grids.

    python tests/benchmarks/solver_growth.py [--grids N]

Each grid is a random legal shading with a share of its white cells numbered. Such grids nearly always have several
solutions, so the figures are for finding two. A misread one has one clue changed by one.
"""

import argparse
import random
import statistics
import time
import tracemalloc

from solver import Puzzle, seen, solve
from solver.cdcl.propagate import propagate
from solver.cdcl.state import State

SIDES = (10, 32, 100)  # ten times the cells at each step
BLACK_SHARE = 0.25  # of the cells that are free to be black when their turn comes


def random_puzzle(side: int, share: float, rng: random.Random) -> Puzzle:
    state = State(Puzzle(side, side, {}))
    for square in rng.sample(range(state.size), state.size):
        if state.is_open(square):
            state.decide(2 * square + (rng.random() < BLACK_SHARE))
            propagate(state)
    solution = state.solution()
    whites = [(r, c) for r in range(side) for c in range(side) if solution[r][c] == "."]
    return Puzzle(side, side, {cell: frozenset({seen(solution, cell)}) for cell in whites if rng.random() < share})


def misread(puzzle: Puzzle, rng: random.Random) -> Puzzle:
    cell = rng.choice(list(puzzle.clues))
    return Puzzle(puzzle.rows, puzzle.cols, {**puzzle.clues, cell: frozenset({min(puzzle.clues[cell]) + 1})})


def measure(puzzles: list[Puzzle]) -> str:
    times, timeouts = [], 0
    for puzzle in puzzles:
        start = time.process_time()
        timeouts += solve(puzzle).count is None
        times.append(time.process_time() - start)
    middle = statistics.median_low(times)
    tracemalloc.start()
    solve(puzzles[times.index(middle)], timeout=20 * middle + 1)  # tracing slows it down
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{middle:9.4f} {max(times):9.4f} {peak / 1e6:8.2f} {timeouts:9}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--grids", type=int, default=3, metavar="N", help="of each size and kind")
    parser.add_argument("--shares", type=float, nargs="+", default=[0.6], help="of the white cells that are clues")
    parser.add_argument("--sides", type=int, nargs="+", default=SIDES)
    options = parser.parse_args()
    print("kind     clues   cells  median s   worst s  peak MB  timeouts   (CPU time; memory of the median grid)")
    for share in options.shares:
        for side in options.sides:
            rng = random.Random(side)
            sound = [random_puzzle(side, share, rng) for _ in range(options.grids)]
            for kind, puzzles in (("sound", sound), ("misread", [misread(puzzle, rng) for puzzle in sound])):
                print(f"{kind:8} {share:5.0%} {side * side:7} {measure(puzzles)}", flush=True)


if __name__ == "__main__":
    main()
