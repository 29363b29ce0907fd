"""Whole processes, timed side by side: in turn, so that a machine whose speed drifts is fair to all."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

Command = Sequence[object]

KUROMASU = Path(sys.executable).with_name("kuromasu")
CPU_TIME = bool(os.environ.get("CPU_TIME"))  # On a busy machine, CPU time stands in for the time on one idle core.
PEAK_UNIT = 1 if sys.platform == "darwin" else 1024  # bytes, of ru_maxrss


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float  # the peak of its largest process

    def __str__(self) -> str:
        return f"{self.seconds:.3f} s, {self.megabytes:.0f} MB"


def measure(command: Command, allowed: Sequence[int] = (0,), *, cpu: bool = CPU_TIME) -> Cost:
    """A run that fails is no measurement. A child's peak starts from ours, so this process must stay small."""
    with tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen([str(word) for word in command], stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = usage.ru_utime + usage.ru_stime if cpu else time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in allowed:
            errors.seek(0)
            sys.exit(f"{' '.join(map(str, command))} ended with {process.returncode}\n{errors.read().decode()}")
    return Cost(seconds, usage.ru_maxrss * PEAK_UNIT / 1e6)


def side_by_side(*commands: Command, runs: int, allowed: Sequence[int] = (0,)) -> list[Cost]:
    """Each command's median time and highest peak. With several runs, one more goes first to warm the caches."""
    rounds = [[measure(command, allowed) for command in commands] for _ in range(runs + (runs > 1))][-runs:]
    return [
        Cost(median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))
        for costs in zip(*rounds, strict=True)
    ]
