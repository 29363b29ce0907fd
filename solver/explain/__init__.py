"""The solver's reasoning in a form that a player can follow.

In: a Puzzle and the player's marks. Out: Inferences, Breaches of the rules and wrong marks, but no words.
"""

from solver.cdcl.search import GaveUp
from solver.explain.breaches import breaches
from solver.explain.position import Position
from solver.explain.review import Mark, agrees, at_odds, impossible
from solver.explain.slips import Slip, likely_slip
from solver.explain.step import Breach, Flaw, Inference, Rule
from solver.explain.walk import walk
from solver.explain.why import why

__all__ = [
    "Breach",
    "Flaw",
    "GaveUp",
    "Inference",
    "Mark",
    "Position",
    "Rule",
    "Slip",
    "agrees",
    "at_odds",
    "breaches",
    "impossible",
    "likely_slip",
    "walk",
    "why",
]
