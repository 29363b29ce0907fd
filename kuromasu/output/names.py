"""The names that the program gives its files, and the formats that names ask for."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from kuromasu.errors import OutputError
from kuromasu.present.drawing import Drawing
from vision.draw.look import Look
from vision.io.formats import EXTENSIONS, PAGED_FORMATS, VIDEO_EXTENSIONS

LONGEST_STEM = 225  # With a number, a tag and an extension added, a name stays within the usual 255 bytes.
FRAME_TAG = "step"  # A walkthrough's frames are NAME.step-01.png and so on.
PICTURE_FORMATS = {extension: name for name, extensions in EXTENSIONS.items() for extension in extensions}
WALKTHROUGH_FORMATS = {".gif": "GIF", ".pdf": "PDF", ".html": "HTML", ".htm": "HTML"}


@dataclass(frozen=True)
class Numbering:
    """Generates NAME, NAME-2 and so on. Inputs with the same name take the numbers in turn, so they never collide."""

    folder: str
    stem: str
    first: int = 1
    stride: int = 1

    def paths(self, ending: str = "") -> Iterator[str]:
        return (self.path(number, ending) for number in count(self.first, self.stride))

    def path(self, number: int, ending: str) -> str:
        return os.path.join(self.folder, shortened(self.stem) + f"-{number}" * (number > 1) + ending)


def shortened(stem: str, spare: int = 0) -> str:
    while len(os.fsencode(stem)) > LONGEST_STEM - spare:
        stem = stem[:-1]
    return stem


def is_folder(name: str, *, walkthrough: bool) -> bool:
    """Whether the name means a folder. For a walkthrough, so does a new name that gives no format."""
    has_no_format = walkthrough and not (Path(name).suffix or os.path.exists(name))
    return name.endswith(("/", os.sep)) or os.path.isdir(name) or has_no_format


def usual_format(original: str | None, look: Look) -> str:
    """The format in which an input comes back. A clean grid would gain nothing but blur from a photo's."""
    if original is None or (look.view == "clean" and original not in PAGED_FORMATS):
        return "PNG"
    return "JPEG" if original == "HEIF" or original in VIDEO_EXTENSIONS else original  # Few programs open HEIF.


def format_for(name: str, drawing: Drawing, look: Look) -> str:
    """The format that a file's name asks for, or the usual one if it has no extension."""
    if not (extension := Path(name).suffix.lower()):
        return "GIF" if drawing.slides else usual_format(drawing.source.format, look)
    if file_format := (WALKTHROUGH_FORMATS if drawing.slides else PICTURE_FORMATS).get(extension):
        return file_format
    if drawing.slides:
        raise OutputError("walkthrough-extension", name=name)
    raise OutputError("extension", name=name, known=" ".join(known[0] for known in EXTENSIONS.values()))
