"""Solves and explains Kuromasu puzzles, and reads their text formats. It uses only the standard library.

`solve` takes a Puzzle, whose clues are sets of numbers, and returns an Outcome: no solution, one or several.

It first tries `sweep`, which is fast but incomplete, and then `cdcl`, which is a complete search. `checker` shares no
code with either, and verifies every answer. `explain` finds the steps that a player would take.
"""

from solver.checker import obeys_rules, seen
from solver.fixes import one_clue_fixes, open_cells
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
    "open_cells",
    "seen",
    "solve",
    "some_solutions",
]
