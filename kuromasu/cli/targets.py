"""Where each input's picture goes. It is all settled before the work starts, so that no two workers collide."""

import os
import sys
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from kuromasu.cli.inputs import OUTPUT_TAGS, Input
from kuromasu.errors import UsageError
from vision.io.formats import EXTENSIONS, format_named, format_returned

STDOUT = "-"
LONGEST_STEM = 230  # bytes: with a number, a tag and an extension, a name stays within the usual 255


def is_folder(out: str) -> bool:
    return out != STDOUT and (out.endswith(("/", os.sep)) or os.path.isdir(out))


def plan(inputs: Sequence[Input], command: str, out: str | None, *, json: bool) -> list[str | None]:
    """A name for each input's picture, or None. `out` is None for the default: solved pictures, here."""
    if out is not None and not is_folder(out):
        if len(inputs) > 1:
            raise UsageError("one-output", name=out, count=len(inputs))
        if out == STDOUT and json:
            raise UsageError("json-and-picture")
        if out == STDOUT and sys.stdout.isatty():
            raise UsageError("picture-to-terminal")
        return [out]
    if out is None and command != "solve":
        return [None] * len(inputs)

    taken = {_identity(found.name) for found in inputs}
    targets: list[str | None] = []
    for found in inputs:
        file_format = found.format()
        names = (os.path.join(out or "", name) for name in _names(found, file_format, OUTPUT_TAGS[command]))
        target = next(name for name in names if _identity(name) not in taken) if file_format or out else None
        if target:
            taken.add(_identity(target))
        targets.append(target)
    return targets


def _names(found: Input, file_format: str | None, tag: str) -> Iterator[str]:
    """NAME.solved.EXT, then NAME-2.solved.EXT and so on. The extension stays as it was if it tells the truth."""
    returned, extension = format_returned(file_format), Path(found.name).suffix
    if format_named(extension) != returned:
        extension = EXTENSIONS[returned][0]
    stem = found.stem
    while len(os.fsencode(stem)) > LONGEST_STEM:
        stem = stem[:-1]
    return (f"{stem}{f'-{n}' if n > 1 else ''}.{tag}{extension}" for n in count(1))


def _identity(name: str) -> str:
    return os.path.realpath(name).casefold()  # some file systems ignore case
