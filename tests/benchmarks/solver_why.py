"""Explain a few cells of each puzzle in a .jsonl file, prove every step, and compare the length with the walkthrough's.

    python -m tests.benchmarks.solver_why PUZZLES.jsonl [--cells N] [--every N]

Exits 1 unless every step follows from what it cites, and every last step settles its cell as the solution has it.
"""

import argparse
import json
import sys
import time
from collections import Counter
from math import inf
from pathlib import Path
from random import Random
from statistics import median

from kuromasu.coach.advice import Advice
from solver import Puzzle
from solver.explain import walk, why
from tests.benchmarks.solver_hints import follows


def steps_up_to(puzzle: Puzzle) -> dict:
    """A cell beside a shaded one counts as settled one step after that, though the walkthrough says so last."""
    found = {}
    for number, step in enumerate(walk(puzzle, (), (), inf), 1):
        beside = [(r + dr, c + dc) for r, c in step.black for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0))]
        found = dict.fromkeys(beside, number + 1) | dict.fromkeys((*step.black, *step.white), number) | found
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("puzzles", type=Path)
    parser.add_argument("--cells", type=int, default=3, metavar="N", help="of each puzzle; the first is a shaded one")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="only every Nth puzzle")
    options = parser.parse_args()
    cases = [json.loads(line) for line in options.puzzles.read_text(encoding="utf-8").splitlines()]
    cases = [case for case in cases if case["count"] == 1][:: options.every]

    lengths, times, rules, failed = [], [], Counter(), 0
    for case in cases:
        puzzle, random = Puzzle.from_rows([row.split() for row in case["clues"]]), Random(case["name"])
        colours = {(r, c): sign for r, row in enumerate(case["solution"]) for c, sign in enumerate(row)}
        shaded, walked = random.choice([cell for cell in colours if colours[cell] == "#"]), steps_up_to(puzzle)
        for cell in [shaded, *random.sample(sorted(colours.keys() - puzzle.clues.keys()), options.cells - 1)]:
            start = time.process_time()
            steps = why(puzzle, (), (), cell, inf)
            times.append(time.process_time() - start)
            settles = cell in (steps[-1].black if colours[cell] == "#" else steps[-1].white)
            if not (settles and follows(puzzle, Advice("hint", "", steps=tuple(steps)))):
                failed += 1
                print(f"{case['name']}: the steps for {cell} do not follow")
            lengths.append((len(steps), walked[cell]))
            rules.update({step.rule.value for step in steps})

    own, whole = zip(*lengths, strict=True)
    print(f"{len(own) - failed} of {len(own)} cells of {len(cases)} puzzles proved")
    print(f"steps: median {median(own):g}, mean {sum(own) / len(own):.1f}, most {max(own)}")
    print(
        f"the walkthrough up to the cell: median {median(whole):g}, mean {sum(whole) / len(own):.1f}, most {max(whole)}"
    )
    print(f"longer than the walkthrough: {sum(a > b for a, b in lengths)}; cells that need each rule: {dict(rules)}")
    print(f"CPU seconds: median {median(times):.3f}, most {max(times):.1f}")
    sys.exit(failed > 0)


if __name__ == "__main__":
    main()
