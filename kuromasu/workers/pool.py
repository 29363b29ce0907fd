"""The one pool of worker processes, for the commands, the report and the server.

The standard pools do not fit: a job streams its records, a worker that dies must cost only its own job, and a time
limit, Ctrl-C or a client that has left must stop one worker and its Tesseract in the middle of a call.
"""

import os
import tempfile
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from queue import Empty, SimpleQueue
from typing import Any, Generic, TypeVar

from kuromasu.errors import KuromasuError
from kuromasu.workers.job import Job, can_fork
from kuromasu.workers.worker import Worker, WorkerDied

T = TypeVar("T")

SAFE_PATH = "PYTHONSAFEPATH"  # a new worker must import nothing from the current folder
WAKE = 0.2  # seconds: on Windows, Ctrl-C does not break an endless wait


class Cancelled(Exception):
    pass


class Handle(Generic[T]):
    """A submitted job. Iterating waits for its items, and may raise KuromasuError, TimeoutError or Cancelled."""

    def __init__(self) -> None:
        self._events: SimpleQueue[tuple[T] | Exception | None] = SimpleQueue()
        self._lock = threading.Lock()
        self._worker: Worker | None = None
        self._cancelled = False

    def __iter__(self) -> Iterator[T]:
        while True:
            try:
                event = self._events.get(timeout=WAKE)
            except Empty:
                continue
            if isinstance(event, Exception):
                raise event
            if event is None:
                return
            yield event[0]

    def cancel(self) -> None:
        """From any thread. A job under way loses its worker; one that has ended is left alone."""
        with self._lock:
            self._cancelled = True
            if self._worker:
                self._worker.kill()

    def _check(self) -> None:
        if self._cancelled:
            raise Cancelled

    @contextmanager
    def _running_in(self, worker: Worker) -> Iterator[None]:
        with self._lock:
            self._check()
            self._worker = worker
        try:
            yield
        finally:
            with self._lock:
                self._worker = None
                self._check()  # the worker may have been killed just as it finished


class Pool:
    """A thread waits on each busy worker. A server's workers start as they are needed, and may use every core."""

    def __init__(self, count: int, *, serving: bool = False) -> None:
        self._was_safe = SAFE_PATH in os.environ
        os.environ.setdefault(SAFE_PATH, "1")
        self._scratch = tempfile.TemporaryDirectory(prefix="kuromasu-", ignore_cleanup_errors=True)
        self._one_core = count > 1 and not serving
        self._handles: set[Handle[Any]] = set()
        self._lock = threading.Lock()
        # Now or never: once the threads run, forking is unsafe. A fork would also hold a server's socket.
        self._idle = [self._new_worker(fork=True) for _ in range(count)] if can_fork() and not serving else []
        self._threads = ThreadPoolExecutor(count)

    def submit(self, job: Job[T]) -> Handle[T]:
        handle: Handle[T] = Handle()
        self._handles.add(handle)
        self._threads.submit(self._see_through, job, handle)
        return handle

    def close(self) -> None:
        """Kills what still runs."""
        handles = self._handles.copy()
        for handle in handles:  # all of them first, or a freed thread would start a worker for the next
            handle._cancelled = True
        for handle in handles:
            handle.cancel()
        self._threads.shutdown()
        while self._idle:
            self._idle.pop().stop()
        self._scratch.cleanup()
        if not self._was_safe:
            os.environ.pop(SAFE_PATH, None)

    def _see_through(self, job: Job[T], handle: Handle[T]) -> None:
        try:
            handle._check()
            with self._worker_for(job) as worker, handle._running_in(worker):
                for item in worker.run(job.run, job.seconds, job.seconds_each):
                    handle._events.put((item,))
            handle._events.put(None)
        except Exception as error:
            handle._events.put(KuromasuError("worker-died") if isinstance(error, WorkerDied) else error)
        finally:
            self._handles.discard(handle)

    @contextmanager
    def _worker_for(self, job: Job[Any]) -> Iterator[Worker]:
        worker = self._free_worker()
        try:
            yield worker
        except KuromasuError:
            self._idle.append(worker)
            raise
        except Exception:
            worker.stop()
            if job.tidy:
                job.tidy(worker.pid)
            raise
        self._idle.append(worker)

    def _free_worker(self) -> Worker:
        """The last to have worked, as it may still hold the page that is asked about."""
        with self._lock:
            while self._idle:
                if (worker := self._idle.pop()).alive:
                    return worker
                worker.stop()
            try:
                return self._new_worker(fork=False)
            except OSError as error:
                raise WorkerDied from error

    def _new_worker(self, *, fork: bool) -> Worker:
        return Worker(self._scratch.name, fork=fork, one_core=self._one_core)
