"""A page's pixels in, a lattice for each grid out."""
