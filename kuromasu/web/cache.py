"""Holds recent boards and viewfinders in the server's memory, so that a tap needs no upload and no reading.

It only saves time. If a ticket is gone, the page sends its file again. Only a worker unpickles the entries.
"""

import asyncio
from collections.abc import Mapping

from cachetools import TTLCache

from kuromasu.source import MB

MOST_BYTES = 100 * MB  # This is the limit for all boards together.
SECONDS = 15 * 60  # A board is held for this long after its last use.
VIEWFINDER_BYTES, VIEWFINDER_SECONDS = 50 * MB, 20  # These are the same limits for viewfinders.


def new_cache(most_bytes: int = MOST_BYTES, seconds: float = SECONDS) -> TTLCache[str, bytes]:
    """An entry that is larger than the whole cache is still kept, alone."""
    return TTLCache(most_bytes, seconds, getsizeof=lambda entry: min(len(entry), most_bytes))


def hold(cache: TTLCache[str, bytes], entries: Mapping[str, bytes]) -> None:
    cache.update(entries)
    # Otherwise an idle server would never drop them.
    asyncio.get_running_loop().call_later(cache.ttl + 0.1, cache.expire)
