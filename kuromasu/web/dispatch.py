"""Has a worker do a request's job, for as long as its client waits."""

import asyncio
from functools import partial

from starlette.requests import ClientDisconnect, Request

from kuromasu.web.reply import Reply, work
from kuromasu.workers.job import Job
from kuromasu.workers.pool import Pool
from kuromasu.workers.waiting import last_item

GRACE = 1  # seconds for a job whose client has left to end by itself: a new worker would take about as long to start
WARM_UP = Job(partial(work, "warm_up"))


async def reply_to(request: Request, pool: Pool, job: Job[Reply | None]) -> Reply:
    """Raises ClientDisconnect, and what the job does."""
    working, leaving = asyncio.create_task(last_item(pool, job)), asyncio.create_task(_left(request))
    try:
        await asyncio.wait((working, leaving), return_when=asyncio.FIRST_COMPLETED)
        if not (reply := working.done() and working.result()):
            raise ClientDisconnect
    except (ClientDisconnect, TimeoutError):
        pool.submit(WARM_UP)  # the worker that takes the place of the one that is stopped
        raise
    finally:
        working.cancel()
        leaving.cancel()
    return reply


async def _left(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
    await asyncio.sleep(GRACE)
