"""The rules of Kuromasu, and no pixels. Standard library only.

In: a Puzzle, whose clues are sets of numbers. Out: an Outcome, with no solution, one or several.

`solve` tries `sweep`, which is quick and keeps no reasons, and then `cdcl`, which is complete. `checker`, written apart
from both, passes every answer. `explain` has a third propagator, whose steps are those that a player would take.
"""

from solver.checker import obeys_rules, seen
from solver.fixes import one_clue_fixes
from solver.puzzle import Cell, Puzzle, Solution, any_number
from solver.solve import Outcome, solve, some_solutions

__all__ = [
    "Cell",
    "Outcome",
    "Puzzle",
    "Solution",
    "any_number",
    "obeys_rules",
    "one_clue_fixes",
    "seen",
    "solve",
    "some_solutions",
]
