"""A seed in, the finder's and the reader's weights out: `make train`.

`pages` draws simulated pictures, `examples` cuts them up for each network, `models` has the layers, `loop` trains them,
and `report` tries the result on typefaces that were kept out.
"""
