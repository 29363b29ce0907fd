"""A reading in, a verdict out. The one place where pixels meet rules."""
