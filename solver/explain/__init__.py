"""The solver's reasoning in a form that a player can follow.

From a Puzzle and the player's marks it finds inferences, violations of the rules and wrong marks. All are data:
`kuromasu.coach` puts them into words.
"""

from solver.cdcl.search import SearchAborted
from solver.explain.misconceptions import Misconception, likely_misconception
from solver.explain.position import Position
from solver.explain.review import Mark, agrees, conflicting_marks, impossible_marks
from solver.explain.step import Inference, Rule, Violation, ViolationKind
from solver.explain.violations import violations
from solver.explain.walk import walk
from solver.explain.why import why

__all__ = [
    "Inference",
    "Mark",
    "Misconception",
    "Position",
    "Rule",
    "SearchAborted",
    "Violation",
    "ViolationKind",
    "agrees",
    "conflicting_marks",
    "impossible_marks",
    "likely_misconception",
    "violations",
    "walk",
    "why",
]
