"""A seed in, a simulated picture of a puzzle out, with the truth about every cell.

`design` picks a style; `ruling`, `numbers`, `marks`, `furniture`, `clutter`, `blemishes` and `covers` draw in it on a
`draft`; `camera` takes the picture and `retouch` spoils it; `scene` joins them.
"""
