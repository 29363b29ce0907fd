"""PDF pages become pixels in a process of its own, since PDFium cannot be stopped in the middle of a page."""

import ctypes
import math
import os
import pickle
import signal
import subprocess
import sys
import threading
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from typing import IO, NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from vision.deadline import check, seconds_left
from vision.io.formats import FileError
from vision.io.pdfium import using_pdfium, with_forms
from vision.programs import mend_library_path

DPI = 200  # a 4 mm cell is then 31 pixels wide
LONGER_SIDE = (1600, 4000)  # in pixels, whatever size a page claims: a scan's is often absurd
LONG_PAGE = 1.6  # a page longer than this many widths is rendered as finely as one of that shape
MOST_PIXELS, MOST_ALONG = 25_000_000, 32_000  # the limits even then; OpenCV warps nothing longer
HAIRLINE = 3  # pixels: a fill may cover half of a line and one pixel more


class Bitmap(NamedTuple):
    pixels: bytes  # RGB
    width: int
    height: int
    stride: int  # bytes to a row
    longer_side: float  # of the page, in points


class Renderer:
    """Its process starts with the first page, and again after a page that ran out of time."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._process: subprocess.Popen[bytes] | None = None

    def render(self, number: int, *, for_reading: bool) -> Bitmap:
        data = None if self._process else self._data
        process = self._process = self._process or _start()
        assert process.stdin and process.stdout
        alarm = threading.Timer(min(seconds_left(), threading.TIMEOUT_MAX), process.kill)
        alarm.daemon = True
        alarm.start()
        try:
            _send(process.stdin, (data, number, for_reading))
            reply = pickle.load(process.stdout)
        except BaseException as error:  # it was killed, PDFium crashed, or we were interrupted
            if isinstance(error, EOFError | BrokenPipeError):
                process.wait()
            self.close()
            check()
            if process.returncode == 1:  # Python's own failure, and no fault of the file
                raise ChildProcessError("the PDF renderer did not start") from error
            if isinstance(error, EOFError | OSError | ValueError | pickle.UnpicklingError):
                raise FileError("damaged", format="PDF") from error
            raise
        finally:
            alarm.cancel()
        if reply is None:
            raise FileError("damaged", format="PDF")
        return Bitmap(*reply)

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
    data = b""
    try:
        while True:
            sent, number, for_reading = pickle.load(sys.stdin.buffer)
            data = sent or data
            threading.Thread(target=_reply, args=(data, number, for_reading)).start()
    finally:
        os._exit(0)


def _reply(data: bytes, number: int, for_reading: bool) -> None:
    reply = None
    with suppress(Exception):
        reply = tuple(_render(data, number, for_reading))
    _send(sys.stdout.buffer, reply)


_document = cache(with_forms)


def _render(data: bytes, number: int, for_reading: bool) -> Bitmap:
    with using_pdfium(), closing(_document(data)[number - 1]) as sheet:
        scale = _scale(*sorted(sheet.get_size()))
        if for_reading:
            _thicken_hairlines(sheet, scale)
        with closing(sheet.render(scale=scale, rev_byteorder=True, force_bitmap_format=raw.FPDFBitmap_BGR)) as bitmap:
            return Bitmap(bytes(bitmap.buffer), bitmap.width, bitmap.height, bitmap.stride, max(sheet.get_size()))


def _scale(shorter: float, longer: float) -> float:
    """Pixels to a point."""
    usual = min(max(DPI / 72, LONGER_SIDE[0] / longer), LONGER_SIDE[1] / min(longer, LONG_PAGE * shorter))
    return min(usual, math.sqrt(MOST_PIXELS / (shorter * longer)), MOST_ALONG / longer)


def _thicken_hairlines(sheet: pdfium.PdfPage, scale: float) -> None:
    """Only until the page is closed. PDFium rounds a filled cell out to whole pixels, which wipes out its outline."""
    scales, width = [scale], ctypes.c_float()  # pixels to a unit, at each depth of nested forms
    for item in sheet.get_objects(filter=[raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_FORM]):
        a, b, c, d, *_ = item.get_matrix().get()
        scales[item.level + 1 :] = [unit := scales[item.level] * abs(a * d - b * c) ** 0.5]
        if unit and raw.FPDFPageObj_GetStrokeWidth(item, width) and width.value * unit < HAIRLINE / 2:
            raw.FPDFPageObj_SetStrokeWidth(item, HAIRLINE / unit)
