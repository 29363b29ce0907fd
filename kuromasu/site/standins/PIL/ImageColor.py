def getrgb(name: str) -> tuple[int, ...]:
    """The browser knows the same CSS colours as Pillow."""
    from browser import cssColour

    if not (spelt := cssColour(name)).startswith("#"):
        raise ValueError(name)
    return tuple(bytes.fromhex(spelt[1:]))
