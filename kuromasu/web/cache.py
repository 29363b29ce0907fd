"""The grids read of late, in the server's memory, so that a tap costs no upload and no reading in any worker.

It only saves time: for a ticket that is gone, the page sends its file again. Only a worker opens its pickles.
"""

import asyncio
from collections.abc import Mapping

from cachetools import TTLCache

from kuromasu.source import MB

MOST_BYTES = 100 * MB  # some five grids of 12-megapixel photos
SECONDS = 15 * 60  # from a ticket's last use
VIEWFINDER_BYTES, VIEWFINDER_SECONDS = 50 * MB, 20  # what the viewfinders have seen, from each one's last frame


def new_cache(most_bytes: int = MOST_BYTES, seconds: float = SECONDS) -> TTLCache[str, bytes]:
    """A grid that is larger than all of it stays alone."""
    return TTLCache(most_bytes, seconds, getsizeof=lambda grid: min(len(grid), most_bytes))


def hold(cache: TTLCache[str, bytes], grids: Mapping[str, bytes]) -> None:
    cache.update(grids)
    asyncio.get_running_loop().call_later(cache.ttl + 0.1, cache.expire)  # or an idle server would keep the pixels
