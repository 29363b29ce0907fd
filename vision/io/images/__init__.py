"""Picture files, through Pillow.

`decoder` opens a file, with `salvage` for a damaged one and `colour_modes` for an unusual one. `document` makes pages
of it, and `animation` frames. `paint` draws shapes, and `save`, `gif` and `tiff` encode the result.
"""
