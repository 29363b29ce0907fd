"""The edge to Tesseract: runs the program through pytesseract, and deblurs its input with scikit-image.

Both libraries are imported only when they are used, so the core can import this module without them.
"""

import os
import re
import shlex
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from xml.etree import ElementTree

import cv2
import numpy as np

from vision.arrays import Pixels
from vision.deadline import OutOfTime, seconds_left
from vision.io.programs import clean_library_path
from vision.reading import TesseractError
from vision.recognise import language_data

TIMEOUT, TIMEOUT_PER_NUMBER = 10.0, 0.05  # seconds
RETRY_SECONDS = 3600.0  # A Tesseract that hung is skipped for this long: all of a batch, but not a server's whole life.
CONFIG = "--psm 6 --dpi 300 -c tessedit_create_hocr=1 -c tessedit_do_invert=0 -c load_system_dawg=0 -c load_freq_dawg=0"
BLUR_SIGMA = 0.03  # In cells. This is about the blur at which digits begin to be misread.
DEBLUR_ITERATIONS = 8  # More would sharpen the noise too.

Box = tuple[int, int, int, int]  # left, top, right, bottom
Word = tuple[Box, str, float]  # where it lies, its text, and Tesseract's confidence from 0 to 1

_skip_until: dict[str | None, float] = {}  # by the program's path


def words(image: Pixels, count: int) -> list[Word]:
    """Reads an image of `count` numbers. Raises TesseractError or OutOfTime."""
    return words_of_each([image], count)[0]


def words_of_each(images: Sequence[Pixels], count: int) -> list[list[Word]]:
    """Reads several images with one start. They are pages to Tesseract, so none affects what it reads on another."""
    pages = _run(images, TIMEOUT + count * TIMEOUT_PER_NUMBER).findall(".//*[@class='ocr_page']")
    if len(pages) != len(images):
        raise TesseractError("failed", f"{len(pages)} / {len(images)}")
    return [list(_words_on(page)) for page in pages]


def _words_on(page: ElementTree.Element) -> Iterator[Word]:
    for element in page.iterfind(".//*[@class='ocrx_word']"):
        if title := re.match(r"bbox (\d+) (\d+) (\d+) (\d+); x_wconf (\d+)", element.get("title", "")):
            left, top, right, bottom, confidence = map(int, title.groups())
            text = "".join(element.itertext()).strip().translate(language_data.ORIGINAL_LETTERS)
            yield (left, top, right, bottom), text, confidence / 100


def deblurred(cell: Pixels) -> Pixels:
    """Sharpens the close-up of a cell, because Tesseract was trained only on sharp print."""
    from skimage.restoration import richardson_lucy

    light = cell if np.median(cell) >= cell.mean() else 255 - cell
    paper, kernel = float(light.max()) + 1, cv2.getGaussianKernel(11, BLUR_SIGMA * len(cell))
    ink = richardson_lucy(np.pad(1 - light / paper, 8, mode="edge"), kernel @ kernel.T, DEBLUR_ITERATIONS)[8:-8, 8:-8]
    return np.asarray(paper * (1 - ink)).clip(0, 255).astype(np.uint8)


def _run(images: Sequence[Pixels], timeout: float) -> ElementTree.Element:
    """Returns the hOCR. The files go in our own folder, as some characters in TMPDIR defeat pytesseract's clean-up."""
    from pytesseract import pytesseract

    program, allowed = shutil.which(pytesseract.tesseract_cmd), min(timeout, seconds_left())
    if monotonic() < _skip_until.get(program, 0):
        raise TesseractError("hung")
    os.environ.setdefault("OMP_THREAD_LIMIT", "1")  # Threads only slow down so small a job.
    clean_library_path()
    try:
        with TemporaryDirectory(prefix="kuromasu-", ignore_cleanup_errors=True) as folder:
            given, base = _written(images, folder), Path(folder, "read")
            config = CONFIG + _data_option(program, folder)
            # To pytesseract, a time-out of 0 means none.
            pytesseract.run_tesseract(str(given), str(base), "hocr", "eng", config, timeout=max(allowed, 0.01))
            hocr = base.with_suffix(".hocr").read_bytes()
        # hOCR repeats the image's path, which need not be UTF-8, nor even legal in XML.
        return ElementTree.fromstring(re.sub(rb"(?s)title='image .*?; bbox", b"title='bbox", hocr))
    except pytesseract.TesseractNotFoundError:
        raise TesseractError("missing") from None
    except pytesseract.TesseractError as error:
        kind = "no-language" if re.search("traineddata|loading language", str(error.message)) else "failed"
        raise TesseractError(kind, str(error.message)) from None
    except RuntimeError:  # This is how pytesseract reports its time-out.
        if allowed < timeout:
            raise OutOfTime from None
        if len(images) == 1:  # Otherwise one bad page may be to blame, and the others deserve a run of their own.
            _skip_until[program] = monotonic() + RETRY_SECONDS
        raise TesseractError("hung", f"{timeout:.0f} s") from None
    except (OSError, SystemExit, UnicodeError, ElementTree.ParseError) as error:
        raise TesseractError("failed", str(error)) from None


def _written(images: Sequence[Pixels], folder: str) -> Path:
    """Returns the file to give Tesseract: the one picture, or a list of them."""
    paths = [Path(folder, f"sheet-{number}.png") for number in range(len(images))]
    for path, image in zip(paths, images, strict=True):
        path.write_bytes(cv2.imencode(".png", image)[1].tobytes())
    if len(paths) == 1:
        return paths[0]
    (listing := Path(folder, "sheets.txt")).write_bytes(b"".join(os.fsencode(path) + b"\n" for path in paths))
    return listing


def _data_option(program: str | None, folder: str) -> str:
    """Puts the quick-starting English data in the folder. On Windows, pytesseract cannot pass a quoted path."""
    data = program and os.name == "posix" and language_data.quick_starting(program, os.environ.get("TESSDATA_PREFIX"))
    if not data:
        return ""
    Path(folder, language_data.NAME).write_bytes(data)
    return f" --tessdata-dir {shlex.quote(folder)}"
