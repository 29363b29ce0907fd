"""The command line: arguments in; records, pictures and an exit code out. It only parses and prints.

parser > inputs, targets > batch, which has `work` done for each input and prints it.
`debug`, `train`, `serve` and `completion` stand apart.
"""

import gc
import os
import signal
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from kuromasu.cli.parser import language_asked, parse
from kuromasu.cli.terminal import complain, prepare_streams
from kuromasu.errors import KuromasuError
from kuromasu.messages import locale_language, say, system_reason, word

INTERRUPTED = 128 + signal.SIGINT
PIPE_CLOSED = 141  # as if by SIGPIPE
COLLECT_AFTER = 20_000  # new objects: at the usual 700, importing the libraries sets off hundreds of collections


def main() -> NoReturn:
    """The program: `run`, in a process that is ours to set up and to end."""
    # The matrices here are small: a pool of BLAS threads costs more to start than it saves, and fights with --jobs.
    for name in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ.setdefault(name, "1")
    warnings.filterwarnings("ignore", module="PIL")  # on odd metadata, which we do not use
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    prepare_streams()
    gc.set_threshold(COLLECT_AFTER)
    code = run(sys.argv[1:])
    if code >= KuromasuError.exit_code:  # a normal exit would wait for threads, and flush a failed stream again
        with suppress(OSError):
            sys.stdout.flush()
        os._exit(code)
    gc.freeze()  # or the interpreter would collect all that the libraries made, only to exit
    sys.exit(code)


def run(argv: Sequence[str]) -> int:
    lang = language_asked(argv) or locale_language()
    try:
        args = parse(argv, lang)
        lang = getattr(args, "lang", None) or lang
        return int(args.run(args))
    except KuromasuError as error:
        complain(word(error.text, lang))
        return error.exit_code
    except KeyboardInterrupt:
        complain(say(lang, "cli.interrupted"))
        return INTERRUPTED
    except BrokenPipeError:
        return PIPE_CLOSED
    except OSError as error:  # a full disk behind standard output, say
        complain(say(lang, "error.system", reason=system_reason(error)))
        return KuromasuError.exit_code
