"""The debug report. It shows the values that `solve` computed, and computes none of its own.

study > Case > render: one input, stage by stage.    labels > judge > Totals: how a folder compares with its labels.
"""
