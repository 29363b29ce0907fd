"""Compares results with labels, and with an earlier run.

labels, labelling    read and write what is truly in a picture; `examples` extracts the data for `train`
claims, judge        hold what a run said about each puzzle, and grade it
blame                names the fault at which a miss began
totals, summary      add up a run's figures, and write summary.json
compare              finds what has got better or worse since an earlier summary
"""
