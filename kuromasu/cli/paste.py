"""What is on the system's clipboard: copied files, or else a spreadsheet's cells, a picture or a text."""

import os
import subprocess
import sys
from contextlib import closing, suppress
from io import BytesIO
from urllib.parse import unquote, urlsplit

import pyperclip
from PIL import Image, ImageGrab, UnidentifiedImageError

from kuromasu.cli.clipboard import PATIENCE
from kuromasu.errors import InputError, LimitError, ToolError
from kuromasu.workers.pool import Job, Pool
from kuromasu.workers.worker import can_fork, once
from vision.io.formats import EXTENSIONS, MAX_PIXELS

START = 5  # seconds more, for a worker that cannot be forked
MAC_FILE = "if (clipboard info for «class furl») is not {} then POSIX path of (the clipboard as «class furl»)"

Held = bytes | str | list[str]  # a picture as PNG, a text, or the names of copied files


def paste() -> Held:
    """In a worker, since the libraries would wait for ever."""
    Image.init()  # here, or its many imports would count against the clipboard's time
    seconds = PATIENCE if can_fork() else PATIENCE + START
    with closing(Pool(1)) as pool:
        try:
            (held,) = pool.submit(Job(once(_paste), seconds=seconds))
        except TimeoutError as error:
            raise ToolError("clipboard-hung", seconds=seconds) from error
    return _png(held) if isinstance(held, Image.Image) else held


def _png(picture: Image.Image) -> bytes:
    exif, dpi = picture.getexif(), picture.info.get("dpi")
    picture.save(file := BytesIO(), "PNG", compress_level=1, exif=exif, dpi=dpi)
    return file.getvalue()


def _paste() -> Image.Image | str | list[str]:
    try:
        held: Image.Image | str | list[str] = _finder_files() or _picture() or _text()
        if isinstance(held, Image.Image):
            held = _spreadsheet_cells() or held
    except UnicodeError as error:
        raise InputError("clipboard-empty") from error
    except (NotImplementedError, OSError, pyperclip.PyperclipException) as error:
        raise ToolError("clipboard-tool") from error
    if not held:
        raise InputError("clipboard-empty")
    return held


def _finder_files() -> list[str]:
    """Pillow would give the icon of a file that was copied on a Mac."""
    if sys.platform == "darwin":
        return (
            os.fsdecode(subprocess.run(["osascript", "-e", MAC_FILE], capture_output=True).stdout).strip().splitlines()
        )
    return []


def _picture() -> Image.Image | list[str] | None:
    """On Windows, copied files come this way too."""
    Image.init()
    Image.ID[:] = [name for name in Image.ID if name in EXTENSIONS]  # PostScript text must not start Ghostscript
    Image.MAX_IMAGE_PIXELS = MAX_PIXELS // 2  # it refuses twice this
    try:
        held = ImageGrab.grabclipboard()
    except UnidentifiedImageError:  # xclip hands over its text whatever is asked for
        return None
    except Image.DecompressionBombError as error:
        raise LimitError("too-many-pixels", limit=MAX_PIXELS // 10**6) from error
    return held.copy() if isinstance(held, Image.Image) else held  # the pixels alone can pass between processes


def _spreadsheet_cells() -> str:
    """A spreadsheet offers copied cells both as a picture and as text with tabs. The text is exact."""
    with suppress(UnicodeError, OSError, pyperclip.PyperclipException):  # Most pictures come with no text.
        text: str = pyperclip.paste()
        if "\t" in text and "\0" not in text:
            return text
    return ""


def _text() -> str | list[str]:
    text: str = pyperclip.paste()
    return text.strip() and (_files_named(text) or text)


def _files_named(text: str) -> list[str]:
    """On Linux, copied files come as text: a path or a file: address on each line."""
    lines = text.splitlines()
    addressed = [
        unquote(urlsplit(line).path, errors="surrogateescape") for line in lines if line.startswith("file:///")
    ]
    return addressed or (lines if all(os.path.isabs(line) and os.path.exists(line) for line in lines) else [])
