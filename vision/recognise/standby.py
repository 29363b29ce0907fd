"""A program that is started before its input exists, so that it loads while that is made."""

import subprocess
from collections.abc import Sequence
from contextlib import suppress

NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)


class Standby:
    """It waits on its standard input, so it also ends if this process is killed. Any thread may use or dismiss it."""

    def __init__(self) -> None:
        self.started = False
        self._waiting: list[subprocess.Popen[bytes]] = []

    def start(self, command: Sequence[str]) -> None:
        self.started, pipe = True, subprocess.PIPE
        with suppress(OSError):
            self._waiting.append(
                subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, creationflags=NO_WINDOW)
            )

    def answer(self, content: bytes, timeout: float) -> bytes | None:
        """Its output; None if none is waiting, or it fails. Raises `subprocess.TimeoutExpired`."""
        try:
            process = self._waiting.pop()
        except IndexError:
            return None
        with process:
            try:
                output, _ = process.communicate(content, timeout)
            finally:
                process.kill()
        return None if process.returncode else output

    def dismiss(self) -> None:
        with suppress(IndexError), self._waiting.pop() as process:
            process.kill()
