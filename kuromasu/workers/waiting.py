"""Waits for a job from within an event loop."""

from collections import deque
from typing import TypeVar

import anyio.to_thread

from kuromasu.workers.job import Job
from kuromasu.workers.pool import Pool

T = TypeVar("T")


async def last_item(pool: Pool, job: Job[T]) -> T:
    """If this is cancelled, so is the job. Raises what the job's Handle does."""
    handle = pool.submit(job)
    own_thread = anyio.CapacityLimiter(1)  # the shared ones serve the page's files
    try:
        (item,) = await anyio.to_thread.run_sync(lambda: deque(handle, 1), abandon_on_cancel=True, limiter=own_thread)
    finally:
        handle.cancel()
    return item
