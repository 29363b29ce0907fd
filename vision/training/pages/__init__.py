"""Draws a simulated picture of a puzzle from a seed, with the ground truth about every cell.

`design` chooses a style. `ruling`, `numbers`, `marks`, `furniture`, `clutter`, `blemishes` and `covers` paint in that
style on a `draft`, and `apps` has a browser draw one instead. `camera` takes the picture, `retouch` spoils it, and
`scene` calls them all in order.
"""
