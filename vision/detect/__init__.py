"""Finds the lattice of each grid in a page's pixels. The modules, in the order in which they run:

    view       makes the grey image pyramid
    centres    has the centre network mark cell centres and borders
    assemble   joins the centres into pieces of grid, while `frames` sizes a border that has no inner lines
    fit        has the edge network move a piece's crossings onto the lines, and grows the piece
    borders    finds where the cells stop, and has the side network judge whether each side is the border
    locate     keeps the best of the fits that overlap
    ruling     checks each fit against the grid's own lines, in colour

`manual` starts from a size or corners that the user gave, and `counting` counts the lines between those corners.
"""
