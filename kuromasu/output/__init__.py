"""A result in; words, a drawing or a file out."""
