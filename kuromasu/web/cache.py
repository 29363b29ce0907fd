"""The grids read of late, in the server's memory, so that a tap costs no upload and no reading in any worker.

It only saves time: for a ticket that is gone, the page sends its file again.
"""

import asyncio
from collections.abc import Mapping

from kuromasu.source import MB

MOST_BYTES = 100 * MB  # some five grids of 12-megapixel photos
SECONDS = 15 * 60  # from a ticket's last use


class Cache:
    """Its values are pickles that a worker made and only a worker opens, so the server never loads OpenCV."""

    def __init__(self, most_bytes: int = MOST_BYTES, seconds: float = SECONDS) -> None:
        self._most_bytes, self._seconds = most_bytes, seconds
        self._held: dict[str, tuple[bytes, asyncio.TimerHandle]] = {}  # the least recently used first

    def put(self, grids: Mapping[str, bytes]) -> None:
        """These stay, whatever their size: the page is about to ask for one of them."""
        for ticket, grid in grids.items():
            if ticket in self._held:
                self._take(ticket)
            self._held[ticket] = grid, asyncio.get_running_loop().call_later(self._seconds, self._take, ticket)
        while (
            len(self._held) > max(1, len(grids))
            and sum(len(grid) for grid, _ in self._held.values()) > self._most_bytes
        ):
            self._take(next(iter(self._held)))

    def get(self, ticket: str) -> bytes | None:
        if ticket not in self._held:
            return None
        self.put({ticket: (grid := self._held[ticket][0])})
        return grid

    def _take(self, ticket: str) -> bytes:
        grid, expiry = self._held.pop(ticket)
        expiry.cancel()
        return grid
