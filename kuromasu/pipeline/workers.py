"""Calls in worker processes, for the report and the web page. A call that is cancelled ends its process."""

import os
import signal
import tempfile
import warnings
from collections.abc import Callable
from typing import TypeVar

import anyio
import anyio.to_process

from kuromasu.errors import KuromasuError

T = TypeVar("T")

SAFE_PATH = "PYTHONSAFEPATH"  # workers start with -m, and must import nothing from the current folder


class Workers:
    def __init__(self, count: int) -> None:
        self._was_safe = SAFE_PATH in os.environ
        os.environ.setdefault(SAFE_PATH, "1")
        self._turns = anyio.Semaphore(count)
        self._processes = anyio.CapacityLimiter(count)
        self._scratch = tempfile.TemporaryDirectory(prefix="kuromasu-", ignore_cleanup_errors=True)

    async def call(self, job: Callable[[], T], seconds: float | None = None) -> T:
        """The wait for a free worker does not count. Raises only KuromasuError and TimeoutError."""
        async with self._turns:
            try:
                with anyio.fail_after(seconds):
                    return await anyio.to_process.run_sync(
                        _in_worker, job, self._scratch.name, cancellable=True, limiter=self._processes
                    )
            except anyio.BrokenWorkerProcess as error:
                raise KuromasuError("worker-died") from error

    def close(self) -> None:
        self._scratch.cleanup()
        if not self._was_safe:
            os.environ.pop(SAFE_PATH, None)


def as_ours(error: Exception) -> KuromasuError:
    if isinstance(error, KuromasuError):
        return error
    if isinstance(error, MemoryError):
        return KuromasuError("memory")
    if os.environ.get("KUROMASU_TRACEBACK"):
        raise error
    return KuromasuError("internal", detail=" ".join(f"{type(error).__name__}: {error}".split()))


def _in_worker(job: Callable[[], T], scratch: str) -> T:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    warnings.simplefilter("ignore")
    tempfile.tempdir = scratch  # so that a stopped Tesseract's files are cleared away too
    try:
        return job()
    except Exception as error:
        raise as_ours(error) from None
