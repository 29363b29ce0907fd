"""Renders a PDF's pages in a child process, which is killed when the page's time is up.

It is no `Worker`: one of those may start it, and in Python the caller's own script must not be run again in the child.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import IO

import pypdfium2 as pdfium

from vision.deadline import OutOfTime, seconds_left
from vision.io.formats import FileError
from vision.io.pdf_render import Bitmap, Renderer
from vision.io.programs import mend_library_path


class RendererProcess(Renderer):
    """It starts with the first page, and again after a page that ran out of time."""

    _process: "subprocess.Popen[bytes] | None" = None

    def render(self, number: int, *, for_reading: bool) -> Bitmap:
        started = self._process is not None
        process = self._process = self._process or _start()
        assert process.stdin and process.stdout
        late = threading.Event()  # the exit code would not tell: on Windows a killed process ends as a failed one does

        def stop() -> None:
            late.set()
            process.kill()

        alarm = threading.Timer(min(seconds_left(), threading.TIMEOUT_MAX), stop)
        alarm.daemon = True
        alarm.start()
        try:
            if not started:
                started = pickle.load(process.stdout)
                _send(process.stdin, self.data)
            _send(process.stdin, (number, for_reading))
            bitmap: Bitmap | None = pickle.load(process.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError) as error:
            self.close()
            if late.is_set():
                raise OutOfTime from None
            if not started:  # Python's own failure, and no fault of the file
                raise ChildProcessError("the PDF renderer did not start") from error
            bitmap = None
        except BaseException:
            self.close()
            raise
        finally:
            alarm.cancel()
        if late.is_set():
            self.close()
        if bitmap is None:
            raise FileError("damaged", format="PDF")
        return bitmap

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()

    __del__ = close


def _start() -> "subprocess.Popen[bytes]":
    """It is told where we and PDFium lie. Our `sys.path` would not do: OpenCV changes that while it is imported."""
    homes = (os.path.abspath(path) for path in (Path(__file__).parents[2], Path(pdfium.__file__).parents[1]))
    code = (
        "import sys; sys.path[:0] = [path for path in sys.argv[1:] if path not in sys.path]; "
        f"from {__name__} import serve; serve()"
    )
    pipe = subprocess.PIPE
    mend_library_path()
    return subprocess.Popen(
        [sys.executable, "-P", "-c", code, *homes], stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL
    )


def _send(pipe: IO[bytes], value: object) -> None:
    pickle.dump(value, pipe)
    pipe.flush()


def serve() -> None:
    """A page is rendered on another thread, so that this one sees the pipe close when the parent dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        _send(sys.stdout.buffer, True)
        renderer = Renderer(pickle.load(sys.stdin.buffer))
        while True:
            threading.Thread(target=_reply, args=(renderer, *pickle.load(sys.stdin.buffer))).start()
    finally:
        os._exit(0)


def _reply(renderer: Renderer, number: int, for_reading: bool) -> None:
    bitmap = None
    with suppress(Exception):
        bitmap = renderer.render(number, for_reading=for_reading)
    _send(sys.stdout.buffer, bitmap)
