"""Reads files into pages and frames, and writes pictures back to files.

A picture (`images`) and a PDF (`pdf`) each open as a `Document`. It gives a `Page` of RGB pixels for each page, as a
viewer shows it, and can paint shapes on it. `video` gives frames. Failures are a `FileError`, with a key and values.

`formats`, `page` and `frames` belong to the core, so they import no decoder.
"""
