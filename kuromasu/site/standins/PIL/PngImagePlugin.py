class PngInfo:
    """The browser writes no chunks of ours."""
