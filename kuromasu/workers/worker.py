"""One child process that runs pickled jobs, and sends back what they yield.

`multiprocessing` does not fit. Its children import the caller's main script again, and cannot have children themselves.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from math import inf
from pathlib import Path
from queue import SimpleQueue
from types import ModuleType
from typing import IO, Any, NoReturn, TypeVar

from vision.io.programs import clean_library_path

T = TypeVar("T")

ITEM, END = "item", "end"  # A worker sends each item of a job, and then the job's error or None.
BOOTSTRAP = (
    "import sys; sys.path[:0] = [path for path in sys.argv[1:] if path not in sys.path]; "
    f"from {__name__} import serve_on_standard_streams as serve; serve()"
)


class WorkerDied(Exception):
    """The process ended before its job did."""


def can_fork() -> bool:
    """Forking is the quickest way to start, but it is only safe before any library has started a thread."""
    return sys.platform == "linux" and "numpy" not in sys.modules and threading.active_count() == 1


def once(function: Callable[[], T]) -> Callable[[], Iterable[T]]:
    """Makes a plain call into a job that yields one item."""
    return partial(_yield_result, function)


def _yield_result(function: Callable[[], T]) -> Iterator[T]:
    yield function()


class Worker:
    """The process leads its own process group, so that killing it also kills its Tesseract."""

    def __init__(self, *, fork: bool = False, libraries: Iterable[ModuleType] = ()) -> None:
        """A new interpreter is told where this package and the `libraries` are, and never gets our `sys.path`.

        That path may hold the current folder, and OpenCV changes it while it is being imported.
        """
        clean_library_path()
        self.killed = False
        self._wait: Callable[[], object] | None
        if fork:
            self.pid, self._jobs, self._replies = _fork()
            self._wait = partial(os.waitpid, self.pid, 0)
            return
        packages = [Path(__file__).parents[1], *(Path(str(library.__file__)).parent for library in libraries)]
        command = [sys.executable, "-P", "-c", BOOTSTRAP, *(os.path.abspath(package.parent) for package in packages)]
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)
        assert process.stdin and process.stdout
        self.pid, self._jobs, self._replies, self._wait = process.pid, process.stdin, process.stdout, process.wait

    def is_alive(self) -> bool:
        try:
            _send(self._jobs, None)  # Writing to a dead process fails, and a live one ignores this.
        except (OSError, ValueError):
            return False
        return not self.killed

    def run(self, job: Callable[[], Iterable[T]], seconds: float = inf) -> Iterator[T]:
        """Yields the job's items, and waits at most `seconds` for each.

        A failure of the job is raised as a KuromasuError, and the worker can be used again. After a TimeoutError or
        WorkerDied, it has been stopped.
        """
        try:
            with suppress(OSError):  # If the process is dead, receiving will say so.
                _send(self._jobs, pickle.dumps(job))
            while (reply := self._receive(seconds))[0] == ITEM:
                yield reply[1]
        except BaseException:
            self.stop()
            raise
        if error := reply[1]:
            raise error

    def kill(self) -> None:
        """This may be called from any thread."""
        if self.killed:
            return
        self.killed = True
        with suppress(OSError):
            if sys.platform == "win32":  # Windows has no process groups, but it can kill a tree of processes.
                subprocess.run(["taskkill", "/F", "/T", "/PID", str(self.pid)], capture_output=True, check=False)
            else:
                os.kill(self.pid, signal.SIGKILL)  # A fork that has only just begun leads no group yet.
                os.killpg(self.pid, signal.SIGKILL)

    def stop(self) -> None:
        """Kills the process, waits for it to end, and closes its pipes."""
        self.kill()
        wait, self._wait = self._wait, None
        for release in (wait, self._replies.close, self._jobs.close) if wait else ():
            with suppress(OSError):
                release()

    def _receive(self, seconds: float) -> Any:
        alarm = threading.Timer(seconds, self.kill)
        if timed := seconds < threading.TIMEOUT_MAX:
            alarm.start()
        try:
            return pickle.load(self._replies)
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            raise (TimeoutError if timed and self.killed else WorkerDied) from error
        finally:
            if timed:
                alarm.cancel()
                alarm.join()


def _send(pipe: IO[bytes], value: object) -> None:
    pipe.write(pickle.dumps(value))  # It is pickled first, so that a failure leaves no half of it in the pipe.
    pipe.flush()


def _fork() -> tuple[int, IO[bytes], IO[bytes]]:
    """Returns the child's process ID, the pipe for its jobs, and the pipe for its replies."""
    (jobs_out, jobs_in), (replies_out, replies_in) = os.pipe(), os.pipe()
    sys.stdout.flush()
    pid = os.fork()
    for other_end in (jobs_out, replies_in) if pid else (jobs_in, replies_out):
        os.close(other_end)
    if not pid:
        os.setsid()  # Ctrl-C now reaches only the parent.
        _serve(os.fdopen(jobs_out, "rb"), os.fdopen(replies_in, "wb"))
    return pid, os.fdopen(jobs_in, "wb"), os.fdopen(replies_out, "rb")


def configure(scratch: str, gc_threshold: int, one_core: bool) -> tuple[()]:
    """The first job of a pool's worker. The pool removes `scratch`, with whatever a killed Tesseract has left there."""
    tempfile.tempdir = scratch
    gc.set_threshold(gc_threshold)  # The command's own threshold makes a long search a fifth faster.
    if one_core:
        os.environ["OPENCV_FOR_THREADS_NUM"] = "1"
    return ()


def serve_on_standard_streams() -> NoReturn:
    """The pipes are moved off the standard streams, so that no library can read from them or print into them."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    jobs, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    _serve(jobs, replies)


def _serve(jobs: IO[bytes], replies: IO[bytes]) -> NoReturn:
    try:
        warnings.simplefilter("ignore")
        waiting: SimpleQueue[bytes] = SimpleQueue()
        threading.Thread(target=_listen, args=(jobs, waiting), daemon=True).start()
        while True:
            _send(replies, (END, _run_job(waiting.get(), replies)))
    except Exception as error:
        if not isinstance(error, BrokenPipeError):  # KUROMASU_TRACEBACK lets a job's own exception come this far.
            sys.excepthook(*sys.exc_info())
    finally:
        os._exit(1)  # A fork must never return into its parent's code.


def _run_job(job: bytes, replies: IO[bytes]) -> Exception | None:
    try:
        for item in pickle.loads(job)():
            _send(replies, (ITEM, item))
    except Exception as error:
        from kuromasu.errors import as_ours  # It is imported late, so that the PDF renderer starts quickly.

        return as_ours(error)
    return None


def _listen(jobs: IO[bytes], waiting: "SimpleQueue[bytes]") -> None:
    """Jobs are received on their own thread, which sees the pipe close if the parent dies in the middle of a job."""
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            if job := pickle.load(jobs):
                waiting.put(job)
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(1)
