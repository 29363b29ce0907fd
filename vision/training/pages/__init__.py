"""A seed in, a simulated picture of a puzzle out, with the truth about every cell.

`look` picks a style; `ruling`, `numbers`, `marks`, `clutter` and `covers` draw in it; `camera` takes the picture;
`scene` joins them.
"""
