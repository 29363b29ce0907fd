"""The system's clipboard. Its owner is another program and may hang, so every call has a time-out."""

import os
import shutil
import subprocess
import sys
import tempfile
from base64 import b64decode
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote_to_bytes, urlsplit

from kuromasu.errors import InputError, ToolError

PATIENCE = 5  # seconds
FILE_LISTS = ("text/uri-list", "x-special/gnome-copied-files")
PICTURES = ("image/png", "image/jpeg", "image/webp", "image/tiff", "image/bmp", "image/gif", "application/pdf")
TEXTS = ("text/plain;charset=utf-8", "UTF8_STRING", "text/plain", "STRING")
WINDOWS_FORMS = "Add-Type -AssemblyName System.Windows.Forms, System.Drawing; $board = [Windows.Forms.Clipboard]; "


def paste() -> bytes | list[str]:
    """A picture's or a text's bytes, or the names of copied files. Files come first, as their icon may be there too."""
    board = _board()
    if held := board.files() or board.picture():
        return held
    if (text := board.text()).strip():
        return text
    raise InputError("clipboard-empty")


def copy(png: bytes) -> None:
    _board().copy(png)


def check_tool() -> None:
    """So that a missing tool is named before the work, not after it."""
    _board()


class _Linux:
    def __init__(self, offers: Sequence[str], paste: Sequence[str], copy: Sequence[str]) -> None:
        self._list, self._paste, self._copy = offers, paste, copy
        self._offers: list[str] | None = None

    def files(self) -> list[str]:
        addresses = (urlsplit(os.fsdecode(line.strip())) for line in self._first(FILE_LISTS).splitlines())
        local = (address for address in addresses if address.scheme == "file" and address.netloc in ("", "localhost"))
        return [os.fsdecode(unquote_to_bytes(os.fsencode(address.path))) for address in local]

    def picture(self) -> bytes:
        return self._first(PICTURES)

    def text(self) -> bytes:
        return self._first(TEXTS)

    def copy(self, png: bytes) -> None:
        _tell([*self._copy, "image/png"], png)

    def _first(self, kinds: Sequence[str]) -> bytes:
        if self._offers is None:
            self._offers = _ask(self._list).decode(errors="replace").splitlines()
        return next((_ask([*self._paste, kind]) for kind in kinds if kind in self._offers), b"")


class _Mac:
    def files(self) -> list[str]:
        script = "if (clipboard info for «class furl») is not {} then POSIX path of (the clipboard as «class furl»)"
        return os.fsdecode(_ask(["osascript", "-e", script])).strip().splitlines()

    def picture(self) -> bytes:
        told = _ask(["osascript", "-e", "the clipboard as «class PNGf»"]).decode(errors="replace")
        return bytes.fromhex(told.strip().removeprefix("«data PNGf").removesuffix("»"))

    def text(self) -> bytes:
        return _ask(["pbpaste"])

    def copy(self, png: bytes) -> None:
        script = "on run {path_}\nset the clipboard to (read (POSIX file path_) as «class PNGf»)\nend run"
        with tempfile.TemporaryDirectory() as folder:
            (file := Path(folder, "picture.png")).write_bytes(png)
            _tell(["osascript", "-e", script, str(file)], b"")


class _Windows:
    def files(self) -> list[str]:
        return (
            self._encoded('[Text.Encoding]::UTF8.GetBytes($board::GetFileDropList() -join "`n")').decode().splitlines()
        )

    def picture(self) -> bytes:
        return self._encoded(
            "$($file = [IO.MemoryStream]::new(); $board::GetImage().Save($file, 'Png'); $file.ToArray())"
        )

    def text(self) -> bytes:
        return self._encoded("[Text.Encoding]::UTF8.GetBytes($board::GetText())")

    def copy(self, png: bytes) -> None:
        script = (
            "$file = [IO.MemoryStream]::new(); [Console]::OpenStandardInput().CopyTo($file); "
            "$board::SetImage([Drawing.Image]::FromStream($file))"
        )
        _tell(self._command(script), png)

    def _encoded(self, expression: str) -> bytes:
        """PowerShell would re-encode raw bytes on their way out."""
        return b64decode(_ask(self._command(f"[Convert]::ToBase64String({expression})")))

    def _command(self, script: str) -> list[str]:
        return ["powershell", "-NoProfile", "-STA", "-Command", WINDOWS_FORMS + script]


def _board() -> _Linux | _Mac | _Windows:
    if sys.platform in ("darwin", "win32"):
        return _Mac() if sys.platform == "darwin" else _Windows()
    on_wayland, has_xclip = bool(os.environ.get("WAYLAND_DISPLAY")), shutil.which("xclip")
    if shutil.which("wl-paste") and (on_wayland or not has_xclip):
        return _Linux(["wl-paste", "--list-types"], ["wl-paste", "--no-newline", "--type"], ["wl-copy", "--type"])
    if has_xclip:
        xclip = ["xclip", "-selection", "clipboard"]
        return _Linux([*xclip, "-out", "-target", "TARGETS"], [*xclip, "-out", "-target"], [*xclip, "-in", "-target"])
    raise ToolError("clipboard-tool")


def _ask(command: Sequence[str]) -> bytes:
    """Nothing where it fails, which is how these tools say that the clipboard has no such thing."""
    done = _run(command, b"", subprocess.PIPE)
    return b"" if done.returncode else done.stdout


def _tell(command: Sequence[str], data: bytes) -> None:
    """On Linux the tool stays behind to hand the picture out, so it must hold none of our pipes."""
    if _run(command, data, subprocess.DEVNULL).returncode:
        raise ToolError("clipboard-refused", tool=command[0])


def _run(command: Sequence[str], data: bytes, output: int) -> "subprocess.CompletedProcess[bytes]":
    try:
        return subprocess.run(
            command, input=data, stdout=output, stderr=subprocess.DEVNULL, timeout=PATIENCE, start_new_session=True
        )
    except subprocess.TimeoutExpired as error:
        raise ToolError("clipboard-hung", seconds=PATIENCE) from error
    except OSError as error:
        raise ToolError("clipboard-tool") from error
