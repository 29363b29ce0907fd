"""Decides what a result says and shows. It returns plain data, and `output` makes files of that.

describe, captions  the sentences about a verdict, and those below a picture
overlays, drawing   which cells to draw on, and on what
shapes              an overlay as outlines on the page
notes               the user's own notes, fitted to the puzzle
text                a grid for the terminal
"""
