"""Pixels, and no rules. Bytes in (`io`), a reading of each grid out (`scan`); and an overlay drawn back (`draw`).

`scan` runs `detect`, which gives a `lattice`, and `recognise`, which gives a `reading`. `training` makes the networks.
"""
