"""Bytes in, pages out; and pages with shapes on them in, files out."""
