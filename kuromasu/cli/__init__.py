"""The command line: arguments in; records, pictures and an exit code out. It only parses and prints.

program > parser > inputs, targets > batch, which has `work` done for each input and prints it.
`debug`, `train`, `serve` and `completion` stand apart.
"""

import os
import signal

INTERRUPTED = 128 + signal.SIGINT


def main() -> None:
    """While the program loads there is nothing to tidy, so Ctrl-C simply ends it."""
    usual = signal.getsignal(signal.SIGINT)
    if usual is signal.default_int_handler:
        signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))
    from kuromasu.cli.program import run_and_exit

    run_and_exit(on_interrupt=usual)
