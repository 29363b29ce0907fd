"""Cuts simulated pages into labelled examples. There is a module for each network, and `store` keeps them on disk."""
