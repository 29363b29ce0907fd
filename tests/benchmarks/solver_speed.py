"""Time the solver beside puzzlekit on a .jsonl file of puzzles, and print the ratio.

    python tests/benchmarks/solver_speed.py PUZZLES.jsonl [--every N] [--need RATIO] [--alone]

Each line has `name`, `clues` (a string a row), `count` and, with one solution, `solution`. Both sides start from text
and take each puzzle in turn, in one process. We prove that the solution is the only one and check it; puzzlekit
(`pip install puzzlekit`; CP-SAT on its default settings) stops at its first. Imports are left out of both times.
"""

import argparse
import json
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from solver import Puzzle, solve


@dataclass
class Clock:
    wall: float = 0
    cpu: float = 0
    slowest: tuple[float, str] = (0, "")
    right: int = 0

    @contextmanager
    def timing(self, name: str) -> Iterator[None]:
        wall, cpu = time.perf_counter(), time.process_time()
        yield
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        self.wall, self.cpu, self.slowest = self.wall + wall, self.cpu + cpu, max(self.slowest, (cpu, name))

    def __str__(self) -> str:
        seconds, name = self.slowest
        return f"{self.right} right, {self.wall:.2f} s wall, {self.cpu:.2f} s CPU; slowest {name}, {seconds:.2f} s CPU"


def ours(case: dict) -> bool:
    outcome = solve(Puzzle.from_rows([row.split() for row in case["clues"]]))
    return outcome.count == case["count"] and (outcome.count != 1 or list(outcome.solution) == case["solution"])


def theirs(case: dict) -> bool:
    import puzzlekit

    size = f"{len(case['clues'])} {len(case['clues'][0].split())}"
    result = puzzlekit.solve("\n".join([size, *case["clues"]]).replace(".", "-"), "kuromasu")
    grid = result.solution_data.get("solution_grid")
    rows = ["".join("#" if cell == "x" else "." for cell in row) for row in grid.matrix] if grid else None
    return rows == case.get("solution")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("puzzles", type=Path)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth puzzle")
    parser.add_argument("--need", type=float, default=0, metavar="RATIO", help="exit 1 below this ratio of wall times")
    parser.add_argument("--alone", action="store_true", help="leave puzzlekit out")
    options = parser.parse_args()
    cases = [json.loads(line) for line in options.puzzles.read_text(encoding="utf-8").splitlines()][:: options.every]

    sides = {"solver": (ours, Clock())}
    if not options.alone:
        try:
            theirs({"clues": ["4 . .", ". . 2"]})  # it imports its solvers on first use
        except ModuleNotFoundError:
            sys.exit("The baseline is missing: run `pip install puzzlekit`, or pass --alone.")
        sides["puzzlekit"] = (theirs, Clock())
    for case in cases:
        for run, clock in sides.values():
            with clock.timing(case["name"]):
                clock.right += run(case)

    print(f"{len(cases)} puzzles")
    for name, (_, clock) in sides.items():
        print(f"{name:10} {clock}")
    mine = sides["solver"][1]
    failed = mine.right < len(cases)
    if not options.alone:
        other = sides["puzzlekit"][1]
        print(f"ratio      {other.wall / mine.wall:.1f} by wall time, {other.cpu / mine.cpu:.1f} by CPU time")
        failed |= other.wall / mine.wall < options.need
    sys.exit(failed)


if __name__ == "__main__":
    main()
