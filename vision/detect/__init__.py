"""A page's pixels in, a lattice for each grid out.

    view       the picture in grey, at halving sizes
    centres    a network marks cell centres and borders
    assemble   centres are joined into pieces of grid (`frames` sizes a border that holds no lines)
    fit        a second network moves a piece's crossings onto the lines, and it grows
    borders    says where its cells stop, and has a third network judge whether each side is seen to end
    locate     the best of the fits that overlap is kept

`manual` starts from a size or corners that the user gave, and `counting` counts the lines between those.
"""
