"""Puts a picture on the system's clipboard. Another program owns it and may hang, so every call has a time-out."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from kuromasu.errors import ToolError
from vision.io.programs import clean_library_path

PATIENCE = 5  # seconds
MAC_COPY = "on run {path_}\nset the clipboard to (read (POSIX file path_) as «class PNGf»)\nend run"
WINDOWS_COPY = (
    "Add-Type -AssemblyName System.Windows.Forms, System.Drawing; "
    "$file = [IO.MemoryStream]::new(); [Console]::OpenStandardInput().CopyTo($file); "
    "[Windows.Forms.Clipboard]::SetImage([Drawing.Image]::FromStream($file))"
)


def copy(png: bytes) -> None:
    """The tool reads the picture from a file, since a write to a pipe has no time-out on Windows.

    On Linux the tool keeps running to serve the clipboard, so it must not inherit any of our pipes.
    """
    clean_library_path()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        (path := Path(folder, "picture.png")).write_bytes(png)
        command, quiet = _copier(path), subprocess.DEVNULL
        try:
            with path.open("rb") as file:
                subprocess.run(
                    command,
                    stdin=file,
                    stdout=quiet,
                    stderr=quiet,
                    timeout=PATIENCE,
                    start_new_session=True,
                    check=True,
                )
        except subprocess.TimeoutExpired as error:
            raise ToolError("clipboard-hung", seconds=PATIENCE) from error
        except (subprocess.CalledProcessError, OSError) as error:
            raise ToolError("clipboard-refused", tool=command[0]) from error


def check_tool() -> None:
    """Reports a missing tool before the work is done, and not after it."""
    _copier(Path())


def _copier(png: Path) -> list[str]:
    if sys.platform in ("darwin", "win32"):
        mac, windows = ["osascript", "-e", MAC_COPY, str(png)], ["powershell", "-NoProfile", "-STA", "-Command"]
        return mac if sys.platform == "darwin" else [*windows, WINDOWS_COPY]
    if shutil.which("wl-copy") and (os.environ.get("WAYLAND_DISPLAY") or not shutil.which("xclip")):
        return ["wl-copy", "--type", "image/png"]
    if shutil.which("xclip"):
        return ["xclip", "-selection", "clipboard", "-in", "-target", "image/png"]
    raise ToolError("clipboard-tool")
