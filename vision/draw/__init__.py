"""An Overlay, a Lattice and a Look in; Shapes, or a whole Sheet, out.

overlay says what to draw and look how. layers gives each meaning its figure and colour. A sheet is one description of
a picture: board or views begin it, margins adds coordinates and a caption, and raster, svg and pdf each render it.
"""
