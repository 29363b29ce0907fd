"""One worker process. It leads a process group, so that it and its Tesseract can be stopped as one."""

import multiprocessing
import os
import signal
import subprocess
import sys
import tempfile
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection
from time import monotonic
from typing import Any

from kuromasu.errors import KuromasuError, as_ours
from vision.io.programs import mend_library_path

ITEM, END = "item", "end"  # what a worker sends: each thing that its job yields, then None or the job's error
LONGEST_WAIT = 3600.0  # seconds: `poll` overflows on a very long one


class WorkerDied(Exception):
    pass


class Worker:
    def __init__(self, scratch: str, *, fork: bool, one_core: bool) -> None:
        context = multiprocessing.get_context("fork") if fork else multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, scratch, one_core), daemon=True)
        mend_library_path()
        self._process.start()
        theirs.close()
        assert self._process.pid
        self.pid = self._process.pid

    @property
    def alive(self) -> bool:
        return self._process.is_alive()

    def run(self, job: Callable[[], Iterable[Any]], seconds: float, seconds_each: float) -> Iterator[Any]:
        """What the job yields. After a KuromasuError the worker is still good; after any other error it is not."""
        deadline = monotonic() + seconds
        try:
            self._pipe.send(job)
            while self._wait(min(deadline, monotonic() + seconds_each)):
                kind, value = self._pipe.recv()
                if kind == ITEM:
                    yield value
                elif isinstance(value, KuromasuError):
                    raise value
                else:
                    return
        except (EOFError, OSError) as error:
            raise WorkerDied from error
        raise TimeoutError

    def kill(self) -> None:
        """From any thread, even in the middle of a library's call."""
        with suppress(OSError):
            if sys.platform != "win32":
                os.killpg(self.pid, signal.SIGKILL)
            elif self.alive:  # Windows has no process groups to kill, but it knows a process's children
                subprocess.run(["taskkill", "/F", "/T", "/PID", str(self.pid)], capture_output=True, check=False)
        self._process.kill()

    def stop(self) -> None:
        self.kill()
        self._process.join()
        self._pipe.close()

    def _wait(self, deadline: float) -> bool:
        while (left := deadline - monotonic()) > 0:
            if self._pipe.poll(min(left, LONGEST_WAIT)):
                return True
        return False


def _serve(pipe: Connection, scratch: str, one_core: bool) -> None:
    if sys.platform == "win32":
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    else:
        os.setsid()  # Ctrl-C then reaches only the parent
    threading.Thread(target=_die_with_parent, daemon=True).start()
    if one_core:
        os.environ["OPENCV_FOR_THREADS_NUM"] = "1"
    warnings.simplefilter("ignore")
    tempfile.tempdir = scratch  # so that a stopped Tesseract's files are cleared away too
    with suppress(EOFError, OSError, KeyboardInterrupt):
        while True:
            pipe.send((END, _do(pipe.recv(), pipe)))


def _do(job: Callable[[], Iterable[Any]], pipe: Connection) -> KuromasuError | None:
    try:
        for item in job():
            pipe.send((ITEM, item))
    except Exception as error:
        return as_ours(error)
    return None


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(1)
