"""A progress bar. It is shown only on a terminal, and only for more than one item."""

import sys
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from kuromasu.messages import say


class Progress:
    def __init__(self, count: int, lang: str, unit: str = "file") -> None:
        self._bar: Any = None
        if count > 1 and sys.stderr.isatty():
            from tqdm import tqdm

            tqdm.monitor_interval = 0  # Otherwise it starts a thread, and workers could not be forked.
            self._bar = tqdm(total=count, unit=say(lang, f"cli.{unit}"), leave=False, dynamic_ncols=True)

    def advance(self) -> None:
        if self._bar:
            self._bar.update()

    def aside(self) -> AbstractContextManager[Any]:
        """Takes the bar off the screen while something else is printed."""
        return self._bar.external_write_mode() if self._bar else nullcontext()

    def close(self) -> None:
        if self._bar:
            self._bar.close()
