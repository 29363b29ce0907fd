"""The edge to Tesseract: runs the program through pytesseract, and deblurs its input with scikit-image.

Both libraries are imported only when they are used, so the core can import this module without them.
"""

import os
import re
import shutil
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
    found = []
    for element in _run(image, TIMEOUT + count * TIMEOUT_PER_NUMBER).iter():
        title = re.match(r"bbox (\d+) (\d+) (\d+) (\d+); x_wconf (\d+)", element.get("title", ""))
        if title and element.get("class") == "ocrx_word":
            left, top, right, bottom, confidence = map(int, title.groups())
            found.append(((left, top, right, bottom), "".join(element.itertext()).strip(), confidence / 100))
    return found


def deblurred(cell: Pixels) -> Pixels:
    """Sharpens the close-up of a cell, because Tesseract was trained only on sharp print."""
    from skimage.restoration import richardson_lucy

    light = cell if np.median(cell) >= cell.mean() else 255 - cell
    paper, kernel = float(light.max()) + 1, cv2.getGaussianKernel(11, BLUR_SIGMA * len(cell))
    ink = richardson_lucy(np.pad(1 - light / paper, 8, mode="edge"), kernel @ kernel.T, DEBLUR_ITERATIONS)[8:-8, 8:-8]
    return np.asarray(paper * (1 - ink)).clip(0, 255).astype(np.uint8)


def _run(image: Pixels, timeout: float) -> ElementTree.Element:
    """Returns the hOCR. The files go in our own folder, as some characters in TMPDIR defeat pytesseract's clean-up."""
    from pytesseract import pytesseract

    program, allowed = shutil.which(pytesseract.tesseract_cmd), min(timeout, seconds_left())
    if monotonic() < _skip_until.get(program, 0):
        raise TesseractError("hung")
    os.environ.setdefault("OMP_THREAD_LIMIT", "1")  # Threads only slow down so small a job.
    clean_library_path()
    try:
        with TemporaryDirectory(prefix="kuromasu-", ignore_cleanup_errors=True) as folder:
            png, base = Path(folder, "sheet.png"), Path(folder, "read")
            png.write_bytes(cv2.imencode(".png", image)[1].tobytes())
            # To pytesseract, a time-out of 0 means none.
            pytesseract.run_tesseract(str(png), str(base), "hocr", "eng", CONFIG, timeout=max(allowed, 0.01))
            hocr = base.with_suffix(".hocr").read_bytes()
        # hOCR repeats the image's path, which need not be UTF-8, nor even legal in XML.
        return ElementTree.fromstring(re.sub(rb"(?s)title='image .*?; bbox", b"title='bbox", hocr, count=1))
    except pytesseract.TesseractNotFoundError:
        raise TesseractError("missing") from None
    except pytesseract.TesseractError as error:
        kind = "no-language" if re.search("traineddata|loading language", str(error.message)) else "failed"
        raise TesseractError(kind, str(error.message)) from None
    except RuntimeError:  # This is how pytesseract reports its time-out.
        if allowed < timeout:
            raise OutOfTime from None
        _skip_until[program] = monotonic() + RETRY_SECONDS
        raise TesseractError("hung", f"{timeout:.0f} s") from None
    except (OSError, SystemExit, UnicodeError, ElementTree.ParseError) as error:
        raise TesseractError("failed", str(error)) from None
