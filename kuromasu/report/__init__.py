"""The debug report: a Source in, HTML and images out. It shows the values that `solve` computed, and none of its own.

builder > Case > render: one input, stage by stage.    labels > judge > Totals: how a folder compares with its labels.
summary > compare: how a run compares with an earlier one.    notebook: the stages as Python objects.
"""
