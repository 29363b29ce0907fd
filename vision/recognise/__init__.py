"""A lattice in, evidence out: what each cell may hold, and how the ink on it looks.

    crops         each cell, seen from straight above
    network       looks at one cell at a time; `orientation` and `headers` turn and trim the grid by what it says
    context       reads the cells together, with their `appearance`
    digits        looks closely at the numbers that a pen has written or struck
    glyphs        printed numbers are lifted out for `tesseract`, the independent witness
    decode        all of that becomes one `CellEvidence` a cell; `quality` judges the picture itself

`readers` runs these in turn.
"""
