"""How often a typed grid with empty outer rows or columns is solved, asked about, or solved at a wrong size.

python -m tests.benchmarks.typed_sizes ../shared
"""

import json
import random
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import solver
from kuromasu.errors import InputError
from kuromasu.options import Options
from kuromasu.pipeline.edges import with_true_edges
from solver.formats import parse

LARGEST = 150  # cells: a larger grid hardly ever has an empty outer row


def puzzles(shared):
    labels = (json.loads(path.read_text(encoding="utf-8")) for path in sorted(shared.glob("cases/*/*.json")))
    entries = [puzzle for label in labels for puzzle in label.get("puzzles", [])]
    entries += map(json.loads, (shared / "puzzles/published.jsonl").read_text(encoding="utf-8").splitlines())
    grids = dict.fromkeys(tuple(entry["clues"]) for entry in entries if entry.get("count") == 1)
    return [rows for grid in grids if len(rows := [row.split() for row in grid]) * len(rows[0]) <= LARGEST]


def has_empty_edge(grid):
    return any(set(line) == {"."} for line in (grid[0], grid[-1], [r[0] for r in grid], [r[-1] for r in grid]))


def mistyped(grid, dice):
    row, col = dice.choice([(r, c) for r, line in enumerate(grid) for c, clue in enumerate(line) if clue.isdigit()])
    changed = [list(line) for line in grid]
    changed[row][col] = str(max(int(grid[row][col]) + dice.choice((-2, -1, 1, 2)), 2))
    return changed


def outcome(grid, *, before=0, after=0, workbook=False):
    """`before` and `after` are spare columns. A workbook holds nothing past its last clue."""
    rows = [["."] * before + row + ["."] * after for row in grid]
    while workbook and set(rows[-1]) == {"."}:
        rows = rows[:-1]
    while workbook and {row[-1] for row in rows} == {"."}:
        rows = [row[:-1] for row in rows]
    typed = replace(parse("\n".join(",".join(row).replace(".", "") for row in rows)), open_ended=workbook)
    try:
        sized = with_true_edges(typed, Options(), may_change=True)
    except InputError:
        return "refused"
    if sized.sizes:
        return "asked" if (len(grid), len(grid[0])) in sized.sizes else "asked, without the true size"
    if solver.solve(solver.Puzzle.from_rows(sized.grid.clues), explain=False).count != 1:
        return "not solved"
    return "solved" if list(map(list, sized.grid.clues)) == grid else "WRONG"


def main(shared):
    dice, grids = random.Random(0), puzzles(shared)
    edged = [grid for grid in grids if has_empty_edge(grid)]
    slips = [mistyped(grid, dice) for grid in edged for _ in range(3)]
    some = dice.sample(grids, min(len(grids), 280))
    trials = {
        "CSV, an empty outer line": (outcome(grid) for grid in edged),
        "CSV, an empty outer line and a mistyped clue": (outcome(grid) for grid in slips),
        "CSV, a spare column": (outcome(grid, after=1) for grid in some),
        "Workbook with no borders": (outcome(grid, workbook=True) for grid in some),
        "Workbook with no borders, from column B": (outcome(grid, before=1, workbook=True) for grid in some),
        "Workbook with no borders, a mistyped clue": (outcome(mistyped(grid, dice), workbook=True) for grid in some),
        "The same with an empty outer line": (outcome(grid, workbook=True) for grid in slips),
    }
    for name, outcomes in trials.items():
        print(f"{name}: {dict(Counter(outcomes).most_common())}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
