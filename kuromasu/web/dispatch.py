"""Runs a request's job in a worker, and cancels it if the client leaves."""

import asyncio
from collections import deque

import anyio.to_thread
from starlette.requests import ClientDisconnect, Request

from kuromasu.web import preload
from kuromasu.web.jobs.query import Reply
from kuromasu.workers.pool import Job, Pool
from kuromasu.workers.worker import once

GRACE_SECONDS = 1  # A job whose client has left may run on for this long, as a new worker would take as long to start.
WARM_UP = Job(once(preload))


async def reply_to(request: Request, pool: Pool, job: Job[Reply | None]) -> Reply:
    """Raises ClientDisconnect, and whatever the job raises."""
    handle, own_thread = pool.submit(job), anyio.CapacityLimiter(1)  # The shared threads serve the page's files.
    last_item = anyio.to_thread.run_sync(lambda: deque(handle, 1)[0], abandon_on_cancel=True, limiter=own_thread)
    working, leaving = asyncio.create_task(last_item), asyncio.create_task(_client_left(request))
    try:
        await asyncio.wait((working, leaving), return_when=asyncio.FIRST_COMPLETED)
        if not (reply := working.done() and working.result()):
            raise ClientDisconnect
    except (ClientDisconnect, TimeoutError):
        pool.submit(WARM_UP)  # This starts a replacement for the worker that is stopped.
        raise
    finally:
        handle.cancel()
        working.cancel()
        leaving.cancel()
    return reply


async def _client_left(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
    await asyncio.sleep(GRACE_SECONDS)
