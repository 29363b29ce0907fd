"""A lattice in, a reading out: what each cell may hold, and the player's mark on it."""
