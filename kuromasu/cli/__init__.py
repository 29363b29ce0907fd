"""The command line. It parses arguments, calls the core, and prints.

`program` runs what `parser` selects. For the commands on puzzles, `batch` lists the `inputs`, plans their `targets`,
has `work` done on each, and prints the results. `debug`, `train`, `serve` and `completion` have their own modules.
"""

import gc
import os
import signal

INTERRUPTED = 128 + signal.SIGINT


def main() -> None:
    """While the program is loading there is nothing to clean up, so Ctrl-C simply ends it."""
    usual = signal.getsignal(signal.SIGINT)
    if usual is signal.default_int_handler:
        signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))
    gc.disable()  # Imports make no garbage. `run_and_exit` enables it again.
    from kuromasu.cli.program import run_and_exit

    run_and_exit(on_interrupt=usual)
