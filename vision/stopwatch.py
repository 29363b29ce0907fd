"""Times the stages for the debug report. It also checks the deadline before each."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from vision import deadline


class Stopwatch:
    def __init__(self) -> None:
        self.seconds: dict[str, float] = {}

    @contextmanager
    def __call__(self, stage: str) -> Iterator[None]:
        deadline.check()
        start = time.perf_counter()
        try:
            yield
        finally:
            self.seconds[stage] = self.seconds.get(stage, 0.0) + time.perf_counter() - start
