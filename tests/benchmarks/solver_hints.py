"""Walk `hint --all` over a .jsonl file of puzzles with one solution, and compare every step with that solution.

    python tests/benchmarks/solver_hints.py PUZZLES.jsonl [--searches N] [--cited]

Exits 1 unless every walk agrees and reaches the end, and at most N puzzles need a search.
"""

import argparse
import json
import sys
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

from kuromasu.coach.advice import Advice, Coach
from solver import Puzzle, solve


def finishes(puzzle: Puzzle, advice: Advice, solution: list[str]) -> bool:
    if advice.status == "complete":
        return len(puzzle.clues) == puzzle.rows * puzzle.cols
    told = [(cell, "#") for step in advice.steps for cell in step.black]
    told += [(cell, ".") for step in advice.steps for cell in step.white]
    cells = [((r, c), colour) for r, row in enumerate(solution) for c, colour in enumerate(row)]
    return advice.status == "hint" and sorted(told) == [entry for entry in cells if entry[0] not in puzzle.clues]


def follows(puzzle: Puzzle, advice: Advice) -> bool:
    """With only the cited clues and the marks so far, a cell's other colour must leave no solution."""
    black, white = [], list(puzzle.clues)
    for step in advice.steps:
        cited = replace(puzzle, clues={cell: puzzle.clues[cell] for cell in step.because if cell in puzzle.clues})
        denials = [([], [cell]) for cell in step.black] + [([cell], []) for cell in step.white]
        if any(solve(cited, black=black + b, white=white + w, explain=False).count != 0 for b, w in denials):
            return False
        black, white = [*black, *step.black], [*white, *step.white]
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("puzzles", type=Path)
    parser.add_argument("--searches", type=int, default=5, metavar="N")
    parser.add_argument("--cited", action="store_true", help="also prove each step from what it cites (slow)")
    options = parser.parse_args()
    cases = [json.loads(line) for line in options.puzzles.read_text(encoding="utf-8").splitlines()]
    cases = [case for case in cases if case["count"] == 1]

    steps, puzzles, times, agreeing = Counter(), Counter(), [], 0
    for case in cases:
        puzzle = Puzzle.from_rows([row.split() for row in case["clues"]])
        start = time.process_time()
        advice = Coach(puzzle, ["." * puzzle.cols] * puzzle.rows).hint(None)
        times.append((time.process_time() - start, case["name"]))
        if finishes(puzzle, advice, case["solution"]) and (not options.cited or follows(puzzle, advice)):
            agreeing += 1
        else:
            print(f"{case['name']}: {advice.status}, and the steps do not follow, or do not make up the solution")
        steps.update(step.rule for step in advice.steps)
        puzzles.update({step.rule for step in advice.steps})

    for rule, count in steps.most_common():
        print(f"{rule:11} {count:6} steps in {puzzles[rule]:4} puzzles")
    print(f"{agreeing} of {len(cases)} finished and agree; {len(cases) - puzzles['search']} with no search")
    print(f"{sum(seconds for seconds, _ in times):.1f} s CPU; slowest {max(times)[1]}, {max(times)[0]:.1f} s")
    sys.exit(agreeing < len(cases) or puzzles["search"] > options.searches)


if __name__ == "__main__":
    main()
