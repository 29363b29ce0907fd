"""The web page and its server. A request passes `guard`, `app`, `uploads` and `dispatch`, and a worker runs its job.

`jobs` is part of the core: it needs no server, thread or process. The static site shares it, `protocol` and `cache`.
"""

PORT = 8765


def preload() -> None:
    """A new worker runs this, so that its first photo need not wait for the imports."""
    import pytesseract  # noqa: F401

    import vision.io.images.document  # noqa: F401
