import re
from pathlib import Path

from browser import recognise
from pyodide.ffi import to_js

tesseract_cmd = "tesseract"


class RecognitionError(RuntimeError):
    message = "the picture was not recognised"


class TesseractNotFoundError(OSError):
    pass


TesseractError = RecognitionError


def run_tesseract(given: str, output_base: str, extension: str, lang: str, config: str, timeout: float) -> None:
    """The call cannot be interrupted. If it hangs, the request's own time limit ends the worker."""
    assert (extension, lang) == ("hocr", "eng")
    spelt_out = config.replace("--psm ", "tessedit_pageseg_mode=").replace("--dpi ", "user_defined_dpi=")
    variables = "".join(f"{name} {value}\n" for name, value in re.findall(r"(\w+)=(\S+)", spelt_out))
    paths = Path(given).read_text().splitlines() if given.endswith(".txt") else [given]  # A text file lists pictures.
    pages = [recognise(to_js(Path(path).read_bytes()), variables) for path in paths]
    if not all(pages):
        raise RecognitionError
    Path(f"{output_base}.hocr").write_text(f"<body>{''.join(pages)}</body>", encoding="utf-8")
