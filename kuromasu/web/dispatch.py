"""Has a worker do a request's job, for as long as its client waits."""

import asyncio
from collections import deque

import anyio.to_thread
from starlette.requests import ClientDisconnect, Request

from kuromasu.web import preload
from kuromasu.web.jobs.query import Reply
from kuromasu.workers.pool import Job, Pool
from kuromasu.workers.worker import once

GRACE = 1  # seconds for a job whose client has left to end by itself: a new worker would take about as long to start
WARM_UP = Job(once(preload))


async def reply_to(request: Request, pool: Pool, job: Job[Reply | None]) -> Reply:
    """Raises ClientDisconnect, and what the job does."""
    handle, own_thread = pool.submit(job), anyio.CapacityLimiter(1)  # The shared threads serve the page's files.
    last_item = anyio.to_thread.run_sync(lambda: deque(handle, 1)[0], abandon_on_cancel=True, limiter=own_thread)
    working, leaving = asyncio.create_task(last_item), asyncio.create_task(_left(request))
    try:
        await asyncio.wait((working, leaving), return_when=asyncio.FIRST_COMPLETED)
        if not (reply := working.done() and working.result()):
            raise ClientDisconnect
    except (ClientDisconnect, TimeoutError):
        pool.submit(WARM_UP)  # the worker that takes the place of the one that is stopped
        raise
    finally:
        handle.cancel()
        working.cancel()
        leaving.cancel()
    return reply


async def _left(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
    await asyncio.sleep(GRACE)
