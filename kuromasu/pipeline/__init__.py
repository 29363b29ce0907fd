"""A source and options in, results out, page by page."""
