"""Change one clue of each puzzle in a .jsonl file, and time the search for its fixes or its open cells.

    python -m tests.benchmarks.solver_fixes PUZZLES.jsonl [--every N] [--timeout S]

Each puzzle is tried twice: with another number in one clue, and with clues left out until it has several solutions.
Exits 1 if a finished search for fixes lacks the number that was printed.
"""

import argparse
import json
import sys
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median, quantiles

from solver import Puzzle, any_number, one_clue_fixes, open_cells, solve


def timed(search):
    """The CPU seconds, and all that the search yields, or None if its time runs out."""
    start = time.process_time()
    try:
        found = list(search)
    except TimeoutError:
        found = None
    return time.process_time() - start, found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("puzzles", type=Path)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="only every Nth puzzle")
    parser.add_argument("--timeout", type=float, default=30, metavar="S")
    options = parser.parse_args()
    cases = [json.loads(line) for line in options.puzzles.read_text(encoding="utf-8").splitlines()]

    runs, missed = defaultdict(list), 0
    for case in [case for case in cases if case["count"] == 1][:: options.every]:
        puzzle, random = Puzzle.from_rows([row.split() for row in case["clues"]]), Random(case["name"])
        cells = random.sample(sorted(puzzle.clues), len(puzzle.clues))
        cell, printed = cells[0], min(puzzle.clues[cells[0]])
        near = [n for n in sorted(any_number(puzzle.rows, puzzle.cols)) if 0 < abs(n - printed) <= 3 and n > 1]
        changed = replace(puzzle, clues={**puzzle.clues, cell: frozenset({random.choice(near)})})
        count = solve(changed, explain=False).count
        if count == 0:
            seconds, fixes = timed(one_clue_fixes(changed, options.timeout))
            runs["fixes, one clue changed"].append((seconds, fixes, case["name"]))
            missed += fixes is not None and (cell, printed) not in fixes
        elif count == 2:
            runs["open, one clue changed"].append((*timed(open_cells(changed, options.timeout)), case["name"]))
        while solve(puzzle, explain=False).count == 1:
            cells.pop()
            puzzle = replace(puzzle, clues={at: puzzle.clues[at] for at in cells})
        runs["open, clues left out"].append((*timed(open_cells(puzzle, options.timeout)), case["name"]))

    for name, results in sorted(runs.items()):
        times = [seconds for seconds, _, _ in results]
        sizes = [len(found) for _, found, _ in results if found is not None]
        most, _, slowest = max(results, key=lambda result: result[0])
        p95 = quantiles(times, n=20, method="inclusive")[-1] if len(times) > 1 else most
        print(f"{name}: {len(sizes)} of {len(results)} finished; found: median {median(sizes):g}, most {max(sizes)}")
        print(f"  CPU seconds: median {median(times):.3f}, 95% {p95:.2f}, most {most:.2f} ({slowest})")
    print(f"fixes that lack the printed number: {missed}")
    sys.exit(missed > 0)


if __name__ == "__main__":
    main()
