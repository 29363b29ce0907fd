"""Checks a player's marks and gives hints. `advice` decides what to say, and `narrator` words it."""
