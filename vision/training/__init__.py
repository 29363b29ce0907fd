"""Trains the network that reads cells: `make train`. Nothing here is needed to use the program."""
