"""A lattice in, a reading out: what each cell may hold, and the player's mark on it.

    crops         each cell, seen from straight above
    network       sorts every cell and names its number; `show_through` discounts print from the back
    headers       a row or column of labels is taken off
    glyphs        printed numbers are lifted out for `tesseract`, the independent witness
    likeness      each cell is held against the grid's others; `colours` judges flat fills, `quality` the picture
    decode        all of that becomes one `CellReading` a cell

`readers` runs these in turn, and `reread` takes the closer look at doubtful cells.
"""
