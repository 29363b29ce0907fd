"""Reads the system's clipboard: copied files, or else a spreadsheet's cells, a picture or a text."""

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

Content = bytes | str | list[str]  # a picture as PNG, a text, or the names of copied files


def paste() -> Content:
    """Reads it in a worker process, since the libraries have no time-out."""
    Image.init()  # In the worker, its many imports would count against the time-out.
    seconds = PATIENCE if can_fork() else PATIENCE + START
    with closing(Pool(1)) as pool:
        try:
            (content,) = pool.submit(Job(once(_paste), seconds=seconds))
        except TimeoutError as error:
            raise ToolError("clipboard-hung", seconds=seconds) from error
    return _png(content) if isinstance(content, Image.Image) else content


def _png(picture: Image.Image) -> bytes:
    exif, dpi = picture.getexif(), picture.info.get("dpi")
    picture.save(file := BytesIO(), "PNG", compress_level=1, exif=exif, dpi=dpi)
    return file.getvalue()


def _paste() -> Image.Image | str | list[str]:
    try:
        content: Image.Image | str | list[str] = _finder_files() or _picture() or _text()
        if isinstance(content, Image.Image):
            content = _spreadsheet_cells() or content
    except UnicodeError as error:
        raise InputError("clipboard-empty") from error
    except (NotImplementedError, OSError, pyperclip.PyperclipException) as error:
        raise ToolError("clipboard-tool") from error
    if not content:
        raise InputError("clipboard-empty")
    return content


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
    Image.MAX_IMAGE_PIXELS = MAX_PIXELS // 2  # Pillow refuses a picture of twice this size.
    try:
        content = ImageGrab.grabclipboard()
    except UnidentifiedImageError:  # xclip hands over its text whatever is asked for
        return None
    except Image.DecompressionBombError as error:
        raise LimitError("too-many-pixels", limit=MAX_PIXELS // 10**6) from error
    # Only a plain copy can pass between processes.
    return content.copy() if isinstance(content, Image.Image) else content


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
