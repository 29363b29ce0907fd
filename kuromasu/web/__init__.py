"""The web page and its API: an upload in; records, a picture or a report out.

A request passes guard > app > admission > dispatch, and a worker of the pool does one of the `jobs` for it.
"""

PORT = 8765
