"""What the clipboard holds: a picture, a copied file, or a link or grid as text."""

import shutil
import subprocess
from contextlib import suppress
from dataclasses import replace

from kuromasu import source
from kuromasu.errors import InputError, ToolError
from kuromasu.source import Source

NAME = "clipboard"
PATIENCE = 5  # seconds: the clipboard's owner is another program, and may hang

# Pillow pastes pictures only.
TEXT_COMMANDS = (
    ("pbpaste",),
    ("wl-paste", "--no-newline"),
    ("xclip", "-selection", "clipboard", "-out"),
    ("powershell", "-NoProfile", "-Command", "Get-Clipboard"),
)


def paste() -> Source:
    from PIL import ImageGrab

    try:
        held = ImageGrab.grabclipboard()
    except NotImplementedError as error:
        raise ToolError("clipboard-tool") from error
    except OSError:  # how xclip and wl-paste say that there is no picture
        held = None
    if held:
        return replace(source.from_file(held[0]) if isinstance(held, list) else source.from_python(held), name=NAME)
    for command in TEXT_COMMANDS:
        if shutil.which(command[0]):
            with suppress(OSError, subprocess.SubprocessError):
                text = subprocess.run(command, capture_output=True, timeout=PATIENCE, check=True).stdout
                if text.strip():
                    return source.from_bytes(NAME, text)
    raise InputError("clipboard-empty")
