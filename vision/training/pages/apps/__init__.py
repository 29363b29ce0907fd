"""Screens of made-up puzzle apps, which a real browser draws from random CSS.

`board` writes the HTML of a grid, `marks` that of a player's marks, and `surroundings` that of the buttons, text and
overlays around it. `browser` renders the result, and returns a draft like those that are painted with OpenCV.
"""
