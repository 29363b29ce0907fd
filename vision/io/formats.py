"""The kinds of file that hold pictures, and their limits.

It uses only the standard library, since text passes here too.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from vision.deadline import OutOfTime

MAX_PIXELS = 210_000_000
MAX_PIXELS_A_SIDE = 65_535
MAX_PAGES = 1000
MAX_MINUTES = 10  # of a video
HEAD = 1024  # This many bytes identify a file's format. A PDF's signature may lie anywhere in them.

# By Pillow's name for each format; the usual extension comes first.
EXTENSIONS = {
    "JPEG": (".jpg", ".jpeg", ".jpe", ".jfif"),
    "PNG": (".png",),
    "WEBP": (".webp",),
    "HEIF": (".heic", ".heif"),
    "AVIF": (".avif",),
    "GIF": (".gif",),
    "BMP": (".bmp",),
    "TIFF": (".tif", ".tiff"),
    "PDF": (".pdf",),
    "SVG": (".svg",),  # written, and never read
}
PAGED_FORMATS = ("PDF", "TIFF")
ANIMATED_FORMATS = ("GIF", "WEBP", "PNG")  # These may be animated.
VIDEO_EXTENSIONS = {"MP4": (".mp4", ".mov", ".m4v"), "WEBM": (".webm", ".mkv")}  # read, and never written

_SIGNATURES = {
    "JPEG": (b"\xff\xd8\xff",),
    "PNG": (b"\x89PNG",),
    "GIF": (b"GIF87a", b"GIF89a"),
    "TIFF": (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"),
    "WEBM": (b"\x1a\x45\xdf\xa3",),
}
_BRANDS = {"AVIF": {b"avif", b"avis"}, "HEIF": {b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1"}}

# Others, such as ValueError, also come out of the libraries' compiled code, which leaves no frame of its own.
_PROGRAMMING_ERRORS = (TypeError, AttributeError, NameError, LookupError, AssertionError, ZeroDivisionError)


class FileError(Exception):
    """A file that cannot be read or written. The caller puts `kind` and `details` into the user's words."""

    def __init__(self, kind: str, **details: object) -> None:
        super().__init__(kind)
        self.kind = kind  # such as damaged, password or too-many-pixels
        self.details = details


def check_size(width: int, height: int, most_pixels: int = MAX_PIXELS) -> None:
    if max(width, height) > MAX_PIXELS_A_SIDE:
        raise FileError("too-long-a-side", limit=MAX_PIXELS_A_SIDE)
    if width * height > most_pixels:
        raise FileError("too-many-pixels", limit=most_pixels // 10**6)


@contextmanager
def decoding(file_format: str | None) -> Iterator[None]:
    """Reports a library's failure on bad data as a FileError. An exception from our own code is a bug, and passes."""
    try:
        yield
    except (FileError, MemoryError, OutOfTime, ImportError):
        raise
    except Exception as error:  # On bad data, decoders raise anything from SyntaxError to ZeroDivisionError.
        if type(error).__name__ == "DecompressionBombError":  # It is Pillow's, which this module does not import.
            raise FileError("too-many-pixels", limit=MAX_PIXELS // 10**6) from error
        if isinstance(error, _PROGRAMMING_ERRORS) and _raised_by_us(error):
            raise
        raise FileError("damaged", format=file_format or "Pillow") from error


def _raised_by_us(error: Exception) -> bool:
    """A call with a wrong argument fails in the caller's frame, so that counts as ours too."""
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    return trace is not None and trace.tb_frame.f_globals["__name__"].partition(".")[0] in ("kuromasu", "vision")


def format_of(head: bytes) -> str | None:
    """The format of a file that starts with these bytes, or None if it is no picture, video or PDF."""
    for name, signatures in _SIGNATURES.items():
        if head.startswith(signatures):
            return name
    if head[:4] == b"RIFF" and head[8:12] == b"WEBP":
        return "WEBP"
    if head[:2] == b"BM" and head[15:18] == b"\0\0\0":  # These bytes of its header's size tell it from text.
        return "BMP"
    if head[4:8] == b"ftyp":
        brands = {head[at : at + 4] for at in range(8, min(int.from_bytes(head[:4]), HEAD), 4)}
        return next((name for name, known in _BRANDS.items() if brands & known), None if b"crx " in brands else "MP4")
    if head[4:8] in (b"moov", b"mdat", b"wide") and head[0] < 9:  # an old QuickTime file, and no text
        return "MP4"
    return "PDF" if b"%PDF-" in head[:HEAD] else None


def workbook_format(data: bytes) -> str | None:
    if data.startswith(b"PK\3\4"):
        return ".ods" if b"opendocument.spreadsheet" in data[:HEAD] else ".xlsx" if b"xl/workbook.xml" in data else None
    return ".xls" if data.startswith(b"\xd0\xcf\x11\xe0") and "Workbook".encode("utf-16-le") in data else None


def is_svg(head: bytes) -> bool:
    return bool(re.match(rb"(?:\xef\xbb\xbf)?\s*(?:<[?!][^>]*>\s*)*<(?:svg|!DOCTYPE svg)\b", head))


def format_named(extension: str) -> str | None:
    return next((name for name, known in EXTENSIONS.items() if extension.lower() in known), None)
