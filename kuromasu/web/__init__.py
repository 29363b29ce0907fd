"""The web page and its API. A request passes guard > app > desk, and a worker does one of the `jobs` for it."""
