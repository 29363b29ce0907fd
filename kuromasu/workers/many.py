"""Many jobs, side by side in the pool. Even one alone goes there, where a signal can stop it in any call."""

from collections import deque
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from typing import TypeVar

from kuromasu.workers.job import Job, can_fork

T = TypeVar("T")

LEAD = 32  # jobs a worker that may be finished ahead of a slow one, their items held back to keep the order


def in_order(jobs: Sequence[Job[T]], processes: int) -> Generator[Iterable[T], None, None]:
    """Each job's items as they come. A job's error is raised from its own items, and costs the others nothing."""
    count = min(processes, len(jobs))
    if count <= 1 and (all(job.light for job in jobs) or not can_fork()):
        yield from (job.run() for job in jobs)
        return
    from kuromasu.workers.pool import Handle, Pool  # a typed puzzle alone needs no multiprocessing

    with closing(Pool(count)) as pool:
        started: deque[Handle[T]] = deque()
        for job in jobs:
            started.append(pool.submit(job))
            if len(started) >= LEAD * count:
                yield started.popleft()
        while started:
            yield started.popleft()
