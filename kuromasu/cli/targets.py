"""Where each input's picture goes. It is all settled before the work starts, so that no two workers collide."""

import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from kuromasu.cli.inputs import OUTPUT_TAGS, Input
from kuromasu.errors import UsageError
from kuromasu.output import walkthrough
from kuromasu.output.files import usual_format
from vision.draw.look import PLAIN, Look
from vision.io.formats import EXTENSIONS, format_named

STDOUT = "-"
LONGEST_STEM = 230  # bytes: with a number, a tag and an extension, a name stays within the usual 255


@dataclass(frozen=True)
class Target:
    name: str  # a file, or STDOUT; or the folder for a walkthrough's frames,
    stem: str | None = None  # which are then named after this


def is_folder(out: str, command: str) -> bool:
    if out == STDOUT:
        return False
    return walkthrough.is_folder(out) if command == "walkthrough" else out.endswith(("/", os.sep)) or os.path.isdir(out)


def plan(inputs: Sequence[Input], command: str, out: str | None, look: Look, *, json: bool) -> list[Target | None]:
    """A place for each input's picture, or None. `out` is None for the default: answers and walkthroughs, here."""
    if out is not None and not is_folder(out, command):
        if len(inputs) > 1:
            raise UsageError("one-output", name=out, count=len(inputs))
        if out == STDOUT and json:
            raise UsageError("json-and-picture")
        if out == STDOUT and sys.stdout.isatty():
            raise UsageError("picture-to-terminal")
        return [Target(out)]
    if out is None and command not in ("solve", "walkthrough"):
        return [None] * len(inputs)

    taken = {_identity(found.name) for found in inputs}
    targets: list[Target | None] = []
    for found in inputs:
        file_format = found.format()
        if not (file_format or out or command == "walkthrough" or look != PLAIN):
            targets.append(None)
            continue
        extension = ".gif" if command == "walkthrough" else _extension(found, usual_format(file_format, look))
        names = ((stem, os.path.join(out or "", f"{stem}.{OUTPUT_TAGS[command]}{extension}")) for stem in _stems(found))
        stem, name = next((stem, name) for stem, name in names if _identity(name) not in taken)
        taken.add(_identity(name))
        targets.append(Target(out, stem) if out and command == "walkthrough" else Target(name))
    return targets


def _extension(found: Input, file_format: str) -> str:
    """It stays as it was if it tells the truth."""
    extension = Path(found.name).suffix
    return extension if format_named(extension) == file_format else EXTENSIONS[file_format][0]


def _stems(found: Input) -> Iterator[str]:
    """NAME, then NAME-2 and so on."""
    stem = found.stem
    while len(os.fsencode(stem)) > LONGEST_STEM:
        stem = stem[:-1]
    return (f"{stem}-{n}" if n > 1 else stem for n in count(1))


def _identity(name: str) -> str:
    return os.path.realpath(name).casefold()  # some file systems ignore case
