"""A simulated picture in, labelled examples out: a module for each network, and `store` to keep them on disk."""
