"""Sets the process up, runs one command, and turns what stops it into an exit code."""

import gc
import os
import signal
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NoReturn

from kuromasu.cli import INTERRUPTED
from kuromasu.cli.parser import language_asked, parse
from kuromasu.cli.terminal import prepare_streams, print_error
from kuromasu.errors import KuromasuError
from kuromasu.messages import locale_language, say, system_reason, word

PIPE_CLOSED = 141  # as if by SIGPIPE
GC_THRESHOLD = 20_000  # At the default of 700, importing the libraries sets off hundreds of collections.


def run_and_exit(on_interrupt: Any) -> NoReturn:
    """Calls `run` in a process that is ours to configure and to end. It restores the handler for Ctrl-C."""
    # The matrices here are small: a pool of BLAS threads costs more to start than it saves, and fights with --jobs.
    for name in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ.setdefault(name, "1")
    warnings.filterwarnings("ignore", module="PIL")  # Pillow warns of odd metadata, which we do not use.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, _hang_up)
    prepare_streams()
    gc.freeze()  # No collection need look at what has been imported so far.
    gc.set_threshold(GC_THRESHOLD)
    gc.enable()
    try:
        signal.signal(signal.SIGINT, on_interrupt)
        code = run(sys.argv[1:])
    except KeyboardInterrupt:  # It came just before `run` could catch it, or it is a second one.
        code = INTERRUPTED
    if code >= KuromasuError.exit_code:  # A normal exit would wait for threads, and flush a failed stream again.
        with suppress(OSError):
            sys.stdout.flush()
        os._exit(code)
    gc.freeze()  # This skips a slow garbage collection at exit.
    sys.exit(code)


def _hang_up(number: int, frame: object) -> None:
    """A closed terminal sends SIGHUP twice, and the second must not interrupt the clean-up."""
    signal.signal(number, signal.SIG_IGN)
    signal.raise_signal(signal.SIGTERM)


def run(argv: Sequence[str]) -> int:
    lang = language_asked(argv) or locale_language()
    try:
        args = parse(argv, lang)
        lang = getattr(args, "lang", None) or lang
        return int(args.run(args))
    except KuromasuError as error:
        print_error(word(error.text, lang))
        return error.exit_code
    except KeyboardInterrupt:
        with suppress(OSError):  # The terminal may be gone.
            print_error(say(lang, "cli.interrupted"))
        return INTERRUPTED
    except BrokenPipeError:
        return PIPE_CLOSED
    except OSError as error:  # Standard output may be on a full disk, for example.
        print_error(say(lang, "error.system", reason=system_reason(error)))
        return KuromasuError.exit_code
