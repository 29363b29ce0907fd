"""A Reading in, a Verdict out. The one place where pixels meet rules.

candidates says what each cell may be, reconcile has the solver weigh that, and marks says what the player meant.
genre tells a Kuromasu from other grids.
"""
