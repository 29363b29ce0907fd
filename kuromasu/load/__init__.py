"""The edge to the user's files. `sources` reads them into a Source, and `codecs` decodes that for the core."""
