"""The pool of workers that the commands, the report and the server share.

The standard pools do not fit. A job streams its items, a worker that dies must fail only its own job, and a time limit,
Ctrl-C or a client that has left must be able to kill one worker.
"""

import gc
import tempfile
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from math import inf
from queue import Empty, SimpleQueue
from typing import Any, Generic, TypeVar

from kuromasu.errors import KuromasuError
from kuromasu.workers.worker import Worker, WorkerDied, can_fork, configure

T = TypeVar("T")

POLL_SECONDS = 0.2  # On Windows, Ctrl-C does not interrupt a wait that has no time-out.
MAX_JOBS_AHEAD = 32  # For each worker, so many jobs may finish while an earlier, slow one holds back their items.


@dataclass(frozen=True)
class Job(Generic[T]):
    run: Callable[[], Iterable[T]]  # It is pickled, and so is what it yields.
    clean_up: Callable[[int], None] | None = None  # If the job is killed, this is called with its process ID.
    seconds: float = inf  # This limits the wait for each item, once a worker has taken the job.


@dataclass(frozen=True)
class Bundle(Generic[T]):
    """Several jobs that are quicker if one worker does them together."""

    parts: Sequence[Job[T]]
    run: Callable[[], Iterable[Iterable[T]]]  # It yields a list of each part's items.

    def clean_up(self, pid: int) -> None:
        for part in self.parts:
            if part.clean_up:
                part.clean_up(pid)


class Handle(Generic[T]):
    """A submitted job. Iterating waits for its items, and may raise KuromasuError, TimeoutError or CancelledError."""

    def __init__(self) -> None:
        self.events: SimpleQueue[tuple[T] | Exception | None] = SimpleQueue()
        self.cancelled = False
        self._worker: Worker | None = None
        self._lock = threading.Lock()

    def __iter__(self) -> Iterator[T]:
        while True:
            try:
                event = self.events.get(timeout=POLL_SECONDS)
            except Empty:
                continue
            if isinstance(event, Exception):
                raise CancelledError if self.cancelled else event
            if event is None:
                return
            yield event[0]

    def cancel(self) -> None:
        """Kills the job's worker if it is still running. This may be called from any thread."""
        with self._lock:
            self.cancelled = True
            if self._worker:
                self._worker.kill()

    def assign(self, worker: Worker | None) -> None:
        with self._lock:
            self._worker = worker
        if self.cancelled:
            self.cancel()


class Pool:
    """One thread waits on each busy worker. A server's workers start when they are needed, and may use every core."""

    def __init__(self, count: int, *, serving: bool = False) -> None:
        self._scratch = tempfile.TemporaryDirectory(prefix="kuromasu-", ignore_cleanup_errors=True)
        self._configure = partial(
            configure, self._scratch.name, gc.get_threshold()[0], one_core=count > 1 and not serving
        )
        self._handles: set[Handle[Any]] = set()
        # Forking is unsafe once the threads run, and a fork would also keep a server's socket open.
        self._idle = [Worker(fork=True) for _ in range(count)] if can_fork() and not serving else []
        self._threads = ThreadPoolExecutor(count)

    def submit(self, job: Job[T]) -> Handle[T]:
        handle: Handle[T] = Handle()
        self._handles.add(handle)
        self._threads.submit(self._supervise, job, handle)
        return handle

    def close(self) -> None:
        """Kills whatever is still running."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        for handle in self._handles.copy():
            handle.cancel()
        self._threads.shutdown()
        while self._idle:
            self._idle.pop().stop()
        self._scratch.cleanup()

    def _supervise(self, job: Job[T], handle: Handle[T]) -> None:
        try:
            if handle.cancelled:
                raise CancelledError
            self._run(job, handle, self._free_worker())
            handle.events.put(None)
        except Exception as error:
            handle.events.put(KuromasuError("worker-died") if isinstance(error, WorkerDied) else error)
        finally:
            self._handles.discard(handle)

    def _run(self, job: Job[T], handle: Handle[T], worker: Worker) -> None:
        handle.assign(worker)
        try:
            deque(worker.run(self._configure))
            for item in worker.run(job.run, job.seconds):
                handle.events.put((item,))
        finally:
            handle.assign(None)
            if worker.killed and job.clean_up:
                job.clean_up(worker.pid)
            self._idle.append(worker)

    def _free_worker(self) -> Worker:
        """Prefers the worker that ran last, because it has already loaded the libraries."""
        with suppress(IndexError):
            while not (worker := self._idle.pop()).is_alive():
                worker.stop()
            return worker
        try:
            return Worker()
        except OSError as error:
            raise WorkerDied from error


def in_order(jobs: Sequence[Job[T] | Bundle[T]], processes: int) -> Generator[Iterable[T], None, None]:
    """Runs the jobs side by side, and yields each one's items in turn. A job's error is raised from its own items.

    Even a single job goes to a worker if that can be forked, so that a signal can stop it inside any library call.
    """
    count = min(processes, len(jobs))
    if count <= 1 and not can_fork():
        for job in jobs:
            yield from job.run() if isinstance(job, Bundle) else [job.run()]
        return
    with closing(Pool(count)) as pool:
        started: deque[Iterable[Iterable[T]]] = deque()
        for job in jobs:
            if isinstance(job, Bundle):
                started.append(_outputs(pool, job, pool.submit(Job(job.run, job.clean_up))))
            else:
                started.append([pool.submit(job)])
            if len(started) >= MAX_JOBS_AHEAD * count:
                yield from started.popleft()
        while started:
            yield from started.popleft()


def _outputs(pool: Pool, bundle: Bundle[T], handle: Handle[Iterable[T]]) -> Iterator[Iterable[T]]:
    """If the worker dies, the parts that it has not done are run one by one, so that only the guilty one fails."""
    left = deque(bundle.parts)
    with suppress(KuromasuError):
        for items in handle:
            left.popleft()
            yield items
    yield from [pool.submit(part) for part in left]
