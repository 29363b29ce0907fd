"""Lays out whole pictures, as a `Sheet`.

A sheet starts as the user's picture (`views`) or as a `clean_grid`. `margins` adds coordinates and captions, and `key`
lays out the pages of an answer key.
"""
