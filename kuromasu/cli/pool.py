"""Tasks in worker processes.

The standard pools do not fit: a task streams its records, a worker that dies must cost only its own input, and Ctrl-C
must stop workers and their Tesseracts in the middle of a call.
"""

import multiprocessing
import os
import signal
import sys
import tempfile
import threading
from collections import deque
from collections.abc import Generator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait

from kuromasu.cli.work import Note, Report, Task, failure, work
from kuromasu.errors import KuromasuError
from kuromasu.output.files import unfinished

LEAD = 32  # tasks a worker that may be finished ahead of a slow one, their records held back to keep the order

Event = Report | Note | None  # None ends a task


class _Worker:
    def __init__(self, scratch: str) -> None:
        # Forking is quickest, but safe only before any library has started its threads.
        bare = sys.platform == "linux" and "numpy" not in sys.modules and threading.active_count() == 1
        context = multiprocessing.get_context("fork") if bare else multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, scratch), daemon=True)
        self._process.start()
        theirs.close()
        self.task: Task | None = None
        self.events: deque[Event] = deque()

    def start(self, task: Task) -> deque[Event]:
        self.task, self.events = task, deque()
        with suppress(OSError):  # if it is dead, the next `receive` says so
            self.pipe.send(task)
        return self.events

    def receive(self) -> bool:
        """False if the worker has died."""
        assert self.task
        try:
            self.events.append(self.pipe.recv())
        except (EOFError, OSError):
            self.events.extend((failure(self.task, KuromasuError("worker-died")), None))
            return False
        if self.events[-1] is None:
            self.task = None
        return True

    def stop(self) -> None:
        pid = self._process.pid
        assert pid
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(pid, signal.SIGKILL)
        self._process.kill()
        self._process.join()
        self.pipe.close()
        if self.task and self.task.target:
            with suppress(OSError):
                unfinished(self.task.target, pid).unlink()


def in_workers(tasks: Sequence[Task], jobs: int) -> Generator[Event, None, None]:
    """Each task's events, in the order of the tasks."""
    waiting, started = deque(tasks), deque[deque[Event]]()
    workers: list[_Worker] = []
    with tempfile.TemporaryDirectory(prefix="kuromasu-", ignore_cleanup_errors=True) as scratch:
        try:
            while waiting or started:
                while waiting and len(workers) < jobs:
                    workers.append(_Worker(scratch))
                for worker in workers:
                    if waiting and not worker.task and len(started) < LEAD * jobs:
                        started.append(worker.start(waiting.popleft()))
                ready = wait([worker.pipe for worker in workers if worker.task])
                for worker in [worker for worker in workers if worker.pipe in ready]:
                    if not worker.receive():
                        workers.remove(worker)
                        worker.stop()
                while started and started[0]:
                    yield (event := started[0].popleft())
                    if event is None:
                        started.popleft()
        finally:
            for worker in workers:
                worker.stop()


def _serve(pipe: Connection, scratch: str) -> None:
    if sys.platform == "win32":
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    else:
        os.setsid()  # Ctrl-C then reaches only the parent, which can stop a worker and its children as one
    threading.Thread(target=_die_with_parent, daemon=True).start()
    os.environ["OPENCV_FOR_THREADS_NUM"] = "1"  # the other cores have workers of their own
    tempfile.tempdir = scratch  # so that a stopped Tesseract's files are cleared away too
    with suppress(EOFError, OSError, KeyboardInterrupt):
        while True:
            for event in work(pipe.recv()):
                pipe.send(event)
            pipe.send(None)


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(1)
