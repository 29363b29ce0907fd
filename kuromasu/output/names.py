"""The names that the program gives its files, and the formats that names ask for."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from kuromasu.errors import OutputError
from vision.draw.look import PLAIN, Look
from vision.io.formats import EXTENSIONS, PAGED_FORMATS, format_named, format_returned

LONGEST_STEM = 225  # With a number, a tag and an extension added, a name stays within the usual 255 bytes.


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


def usual_format(original: str | None, look: Look = PLAIN) -> str:
    """The format in which an input comes back. A clean grid would gain nothing but blur from a photo's."""
    return format_returned(None if look.view == "clean" and original not in PAGED_FORMATS else original)


def format_for(name: str, original: str | None, look: Look = PLAIN) -> str:
    """The format that a name asks for; with no extension, the usual one."""
    if not (extension := Path(name).suffix):
        return usual_format(original, look)
    if file_format := format_named(extension):
        return file_format
    raise OutputError("extension", name=name, known=" ".join(known[0] for known in EXTENSIONS.values()))
