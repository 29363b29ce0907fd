"""The debug report: a Source in, HTML and images out. It shows the values that `solve` computed, and none of its own.

builder > Case > render: one input, stage by stage. run and folder put many on disk.
"""
