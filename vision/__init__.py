"""Pixels, and no rules: load > locate > lattice > cells > readers; draw."""
