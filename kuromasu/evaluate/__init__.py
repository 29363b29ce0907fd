"""Results held against the truth, and against an earlier run.

labels, labelling    read and write what is truly in a picture; `lessons` takes grids from it for `train`
judge, blame         grade a result, and name the stage at which a miss began
totals, summary      what a run adds up to, and summary.json
compare              what got better and worse since an earlier summary
"""
