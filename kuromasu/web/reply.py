"""What the server asks of a worker, and what it gets back. The server itself never loads OpenCV."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from importlib import import_module


@dataclass(frozen=True)
class Reply:
    body: bytes
    media_type: str = "application/json"
    headers: Mapping[str, str] = field(default_factory=dict)
    grids: Mapping[str, bytes] = field(default_factory=dict)  # pickled, for the cache, by their tickets
    viewers: Mapping[str, bytes] = field(default_factory=dict)  # the same, for the viewfinders


Work = Iterator[Reply | None]  # the last item is the reply. A None before it, for each page done, earns more time


def work(job: str, *arguments: object) -> Work:
    """Does the function of that name in `jobs`. This is the door to the heavy libraries, which only a worker opens."""
    yield from getattr(import_module("kuromasu.web.jobs"), job)(*arguments)
