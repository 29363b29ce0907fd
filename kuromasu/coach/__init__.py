"""A Puzzle and a player's marks in, Advice out: a check or a hint. No pixels here.

advice judges the marks and picks the steps; narrator makes messages of them.
"""
