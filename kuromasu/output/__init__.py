"""A Verdict and an Overlay in; messages (describe), terminal lines (text) or a picture (drawing) out.

files writes whole files, and never over an input.
"""
