"""Trains the finder's and the reader's networks. This is `make train`.

`pages` draws simulated pictures, and `examples` cuts them up for each network. `models` has the layers, `loop` trains
them, and `report` tries the result on typefaces that were held out. `tuning` is apart from these: it adapts the shipped
cell network to a user's pictures, for `kuromasu train`.
"""
