"""Takes Evidence to a Verdict or a Question. This is the one place where what was seen meets the rules.

`join` combines several views, with `align` and `merge`. `answers` applies the user's clues, and `candidates` lists what
each cell may be. `reconcile` gives those to the solver, and `marks` gives each group of marks one meaning. `questions`
chooses what to ask about the doubts that are left. `genre` tells a Kuromasu from other grids, and `typed` gives the
verdict on a typed puzzle. `diagnosis` says where a puzzle with no solution, or several, needs mending.
"""
