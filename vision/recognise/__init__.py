"""Reads the cells of a lattice into evidence: what each may hold, and how the ink on it looks.

    crops      rectifies each cell, after `oblong` has made it square
    network    classifies one cell at a time; `orientation` and `headers` turn and trim the grid by its output
    context    reads the cells together, with their `appearance`
    peers      amends a cell that the rest of its grid contradicts; `twins` finds cells with the same pixels
    digits     reads the hard numbers again, magnified
    ocr        lays out the printed numbers that `glyphs` isolates, and has `tesseract` read them independently
    text_layer finds the numbers of a PDF's own text, which are one more witness
    decode     makes one `CellEvidence` for each cell; `quality` judges the picture itself

`readers` runs these in order.
"""
