"""Trains the networks from nothing and a seed. This is `make train`.

    pages        draws simulated pictures, with OpenCV and with a browser
    examples     cuts them into labelled examples for each network
    recipes      names each network's `models`, `losses`, examples and hyperparameters
    loop         trains one network, and `export` writes it out
    validation   tries the networks together, on typefaces and handwriting that were held out
    run          does all of that in order

`tuning` is apart from these: it adapts the shipped cell network to a user's pictures, for `kuromasu train`.
"""
