"""A job is the work on one input."""

import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Job(Generic[T]):
    """Its time limits hold only in the pool, and the wait for a free worker does not count."""

    run: Callable[[], Iterable[T]]  # it and what it yields are pickled
    tidy: Callable[[int], None] | None = None  # if it is killed, this gets its process's ID, to remove what that left
    seconds: float = inf  # for all of it
    seconds_each: float = inf  # from one item to the next
    light: bool = False  # it is all Python, so a signal stops it even in this process


def can_fork() -> bool:
    """Forking is quickest, but safe only before any library has started its threads."""
    return sys.platform == "linux" and "numpy" not in sys.modules and threading.active_count() == 1


def once(call: Callable[[], T]) -> Callable[[], Iterator[T]]:
    """A plain call as a job's `run`."""
    return partial(_once, call)


def _once(call: Callable[[], T]) -> Iterator[T]:
    yield call()
