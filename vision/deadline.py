"""A time limit on work that was not written to expect one."""

import ctypes
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from math import inf
from time import monotonic
from traceback import walk_stack
from typing import TypeVar

T = TypeVar("T")

WAKE = 0.2  # seconds: on Windows, Ctrl-C does not break an endless wait
GRACE = 0.25  # seconds for the work to end the programs that it started, which it does at the deadline itself

_deadlines: dict[threading.Thread, float] = {}


class OutOfTime(Exception):
    pass


class _Stop(BaseException):
    """Raised inside the work. Like KeyboardInterrupt, it passes through `except Exception`."""


def within(seconds: float, work: Callable[[], T]) -> T:
    """What the work returns, or OutOfTime. It runs on another thread, so the caller always sees a signal.

    A library call that is under way is finished first, so that no two threads ever share a decoder or a network.
    """
    results: list[T] = []
    errors: list[BaseException] = []

    def run() -> None:
        try:
            results.append(work())
        except BaseException as error:
            errors.append(error)

    thread = threading.Thread(target=run, daemon=True)
    deadline = _deadlines[thread] = monotonic() + seconds
    try:
        thread.start()
        while thread.is_alive() and (left := deadline + GRACE - monotonic()) > 0:
            thread.join(min(left, WAKE))
        _stop(thread)
        while thread.is_alive():
            thread.join(WAKE)
    except KeyboardInterrupt:
        _stop(thread)
        raise
    finally:
        del _deadlines[thread]
    if monotonic() >= deadline:
        raise OutOfTime
    if errors:
        raise errors.pop()
    return results.pop()


def start_within(seconds: float, work: Callable[[], T]) -> Future[T]:
    """`within`, while the caller goes on."""
    beside = ThreadPoolExecutor(1)
    future = beside.submit(within, seconds, work)
    beside.shutdown(wait=False)
    return future


def seconds_left() -> float:
    """Of this thread's work, for those who wait on another program."""
    return max(_deadlines.get(threading.current_thread(), inf) - monotonic(), 0)


def _stop(thread: threading.Thread) -> None:
    while thread.is_alive() and _is_importing(thread):  # half an import cannot always be done again
        thread.join(WAKE / 10)
    if thread.is_alive() and thread.ident:
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread.ident), ctypes.py_object(_Stop))


def _is_importing(thread: threading.Thread) -> bool:
    frame = sys._current_frames().get(thread.ident or 0)
    return frame is not None and any("importlib._bootstrap" in f.f_code.co_filename for f, _ in walk_stack(frame))
