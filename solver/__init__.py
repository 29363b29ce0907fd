"""The rules of Kuromasu, and no pixels. Standard library only."""

from solver.checker import obeys_rules, seen
from solver.outcome import Outcome, solve
from solver.puzzle import Cell, Puzzle, Solution, any_number

__all__ = ["Cell", "Outcome", "Puzzle", "Solution", "any_number", "obeys_rules", "seen", "solve"]
