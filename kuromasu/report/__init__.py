"""The debug report, which shows the values that `solve` computed and computes none of its own.

`builder` makes a `Case` of one input, `render` makes it HTML, and `run` and `folder` write many to disk.
"""
