"""Compares results with labels, and with an earlier run.

labels, labelling    read and write what is truly in a picture; `examples` extracts the data for `train`
judge, blame         grade a result, and name the stage at which a miss began
totals, summary      add up a run's figures, and write summary.json
compare              finds what has got better or worse since an earlier summary
"""
