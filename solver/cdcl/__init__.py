"""The complete search. Given a Puzzle and any assumed cells, it finds each solution, or the clues that clash.

`state` holds the trail of literals, `propagate` applies the rules, `reasons` explains a literal on demand, and `search`
learns nogoods from conflicts. `lengths` is the arithmetic of a clue's arms, and `clash` shrinks an unsatisfiable core.
"""
