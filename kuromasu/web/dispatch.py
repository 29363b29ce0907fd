"""Has a worker do a request's job, for as long as its client waits."""

import anyio.to_thread
from starlette.requests import ClientDisconnect, Request

from kuromasu.web.jobs import Reply, warm_up
from kuromasu.workers.job import Job, once
from kuromasu.workers.pool import Pool

GRACE = 1  # seconds for a job whose client has left to end by itself: a new worker would take about as long to start


async def reply_to(request: Request, pool: Pool, job: Job[Reply | None]) -> Reply:
    """If this is cancelled, so is the job. Raises ClientDisconnect, and what the job's Handle does."""
    handle = pool.submit(job)
    outcome: Reply | Exception = ClientDisconnect()

    def last_item() -> Reply | Exception:
        try:
            *_, reply = handle
        except Exception as error:  # raised within the task group, it would be wrapped in a group
            return error
        assert reply
        return reply

    async def give_up_once_left(scope: anyio.CancelScope) -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        await anyio.sleep(GRACE)
        scope.cancel()

    try:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(give_up_once_left, tasks.cancel_scope)
            own_thread = anyio.CapacityLimiter(1)  # the shared ones serve the page's files
            outcome = await anyio.to_thread.run_sync(last_item, abandon_on_cancel=True, limiter=own_thread)
            tasks.cancel_scope.cancel()
    finally:
        handle.cancel()
    if isinstance(outcome, ClientDisconnect | TimeoutError):
        pool.submit(Job(once(warm_up)))  # the worker that takes the place of the one that was stopped
    if isinstance(outcome, Exception):
        raise outcome
    return outcome
