"""The time limit of the current page. Long work calls `check` as it goes, and a program gets `seconds_left`."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from time import monotonic

_deadline = ContextVar("deadline", default=inf)


class OutOfTime(Exception):
    pass


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raises OutOfTime at the first `check` past the limit, or else at the end of a block that overran."""
    token = _deadline.set(min(_deadline.get(), monotonic() + seconds))
    try:
        yield
        check()
    finally:
        _deadline.reset(token)


def seconds_left() -> float:
    return max(_deadline.get() - monotonic(), 0)


def check() -> None:
    if not seconds_left():
        raise OutOfTime
