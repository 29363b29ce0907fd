"""An Overlay and a Lattice in, Shapes out; and the clean board of a typed puzzle.

overlay says what to draw, layers gives each meaning its figure and colour, and paint puts shapes on pixels.
"""
