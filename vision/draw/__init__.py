"""Draws results.

An `overlay` says what to draw on which cells, and a `look` says how. `layers` turns them into shapes, from `figures`
and the `typeface`. Those modules belong to the core. `notes` adds the user's own shapes, `sheets` lays out whole
pictures, and `render` turns a sheet into pixels, SVG or PDF.
"""
