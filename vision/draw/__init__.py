"""Draws results.

An `overlay` says what to draw on which cells, and a `look` says how. `layers` turns them into shapes, from `figures`
and the `typeface`, and `notes` adds the user's own. Those modules belong to the core. `sheets` lays out whole
pictures, and `render` turns a sheet into pixels, SVG or PDF.
"""
