"""Renders a PDF's pages in a worker, because PDFium can only be interrupted by killing its process."""

from contextlib import suppress
from functools import partial

import pypdfium2 as pdfium

from kuromasu.workers.worker import Worker, WorkerDied, once
from vision.deadline import OutOfTime, seconds_left
from vision.io.formats import FileError
from vision.io.pdf.render import Bitmap, Renderer

_renderer: Renderer  # This is set only in the worker.


class RendererProcess(Renderer):
    """The worker starts with the first page, and again after a page that ran out of time."""

    _worker: Worker | None = None

    def render(self, number: int, *, for_reading: bool) -> Bitmap:
        bitmap = None
        try:
            if not (self._worker and self._worker.is_alive()):
                self._worker = self._start()
            with suppress(WorkerDied):  # A damaged page can crash PDFium.
                (bitmap,) = self._worker.run(once(partial(_render, number, for_reading)), seconds_left())
        except TimeoutError:
            raise OutOfTime from None
        if bitmap is None:
            raise FileError("damaged", format="PDF")
        return bitmap

    def close(self) -> None:
        if self._worker:
            self._worker.stop()

    __del__ = close

    def _start(self) -> Worker:
        worker = Worker(libraries=[pdfium])
        try:
            list(worker.run(once(partial(_open, self.data)), seconds_left()))
        except WorkerDied as error:  # Python itself has failed, so the file is not to blame.
            raise ChildProcessError("the PDF renderer did not start") from error
        return worker


def _open(data: bytes) -> None:
    global _renderer
    _renderer = Renderer(data)


def _render(number: int, for_reading: bool) -> Bitmap | None:
    with suppress(Exception):
        return _renderer.render(number, for_reading=for_reading)
    return None
