"""Turns the command's arguments into inputs: it lists folders, and reads streams and the clipboard."""

import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from glob import glob
from pathlib import Path

from kuromasu import source
from kuromasu.cli.terminal import print_error
from kuromasu.errors import InputError, KuromasuError, UsageError
from kuromasu.load import codecs, sources
from kuromasu.messages import listed, say, system_reason
from kuromasu.output.names import FRAME_TAG
from kuromasu.source import CLIPBOARD, Source
from solver.formats import Typed
from vision.io.formats import HEAD, VIDEO_EXTENSIONS, format_named, format_of

OUTPUT_TAGS = {
    "solve": "solved",
    "read": "read",
    "hint": "hint",
    "check": "checked",
    "walkthrough": "walkthrough",
    "annotate": "annotated",
}
TEXT_EXTENSIONS = (".txt", ".csv", ".tsv", ".sav", ".pzprv3")
_OUR_OUTPUT = re.compile(rf"\.({'|'.join(OUTPUT_TAGS.values())}|marked|{FRAME_TAG}-[0-9]{{2,}})\.[^.]+$")


@dataclass(frozen=True)
class Input:
    name: str  # as it was given; in a folder, the folder's name and the file's
    stem: str  # for naming its output
    held: Source | KuromasuError | None = None  # None for an ordinary file, which is read when its turn comes
    optional: bool = False  # A folder's video may be about anything, so it is passed over if it gives no puzzle.

    def load(self) -> Source:
        if isinstance(self.held, KuromasuError):
            raise self.held
        return self.held or sources.from_file(self.name)

    def format(self) -> str | None:
        """The file's format, or None for text and for a file that cannot be read."""
        if self.held:
            return self.held.format if isinstance(self.held, Source) else None
        try:
            with open(self.name, "rb") as file:
                return format_of(file.read(HEAD))
        except OSError:
            return None


def gather(arguments: Sequence[str], *, clipboard: bool, lang: str) -> list[Input]:
    if not arguments and not clipboard:
        raise UsageError("no-input")
    if arguments.count("-") > 1:
        raise UsageError("stdin-twice")
    inputs = [found for argument in arguments for found in _expand(argument, lang)]
    return inputs + _pasted(lang) if clipboard else inputs


def _pasted(lang: str) -> list[Input]:
    """Copied files are inputs like any other, under their own names."""
    from kuromasu.cli.paste import paste  # It is imported late, since it loads Pillow and pyperclip.

    try:
        held = paste()
    except KuromasuError as error:
        return [Input(CLIPBOARD, CLIPBOARD, error)]
    if isinstance(held, list):
        return [found for name in held for found in _expand(name, lang)]
    if isinstance(held, str):
        return [_preloaded(CLIPBOARD, CLIPBOARD, lambda: source.from_text(CLIPBOARD, held))]
    return [_preloaded(CLIPBOARD, CLIPBOARD, lambda: source.from_bytes(CLIPBOARD, held))]


def _expand(argument: str, lang: str) -> Iterator[Input]:
    if argument == "-":
        yield _preloaded("-", "stdin", lambda: sources.from_stream("-", sys.stdin.buffer))
    elif source.is_link(argument):
        yield _preloaded(argument, "puzzle", lambda: source.from_text(argument, argument))
    elif os.path.isdir(argument):
        yield from _in_folder(argument, lang)
    elif sources.is_ordinary_file(argument):
        yield Input(argument, Path(argument).stem)
    elif sys.platform == "win32" and (matches := _globbed(argument)):  # its shells leave *.jpg to the program
        yield from (found for match in matches for found in _expand(match, lang))
    else:  # A pipe or a descriptor can be read only here, so it is read now. Anything else fails here.
        yield _preloaded(argument, Path(argument).stem, lambda: sources.from_file(argument))


def _globbed(pattern: str) -> list[str]:
    return sorted(match for match in glob(pattern) if match != pattern)


def _preloaded(name: str, stem: str, read: Callable[[], Source]) -> Input:
    try:
        return Input(name, stem, read())
    except KuromasuError as error:
        return Input(name, stem, error)


def _in_folder(folder: str, lang: str) -> list[Input]:
    try:
        names = sorted(os.listdir(folder), key=_natural_key)
    except OSError as error:
        return [Input(folder, "", InputError("unreadable", reason=system_reason(error)))]
    inputs, skipped = [], []
    for name in names:
        if name.startswith(".") or name.endswith(".json") or _OUR_OUTPUT.search(name):  # hidden, a label, or ours
            continue
        found = Input(os.path.join(folder, name), Path(name).stem)
        if os.path.isfile(found.name) and _meant_as_puzzle(found):
            inputs.append(found)
        else:
            skipped.append(name)
    if len(inputs) > 1:
        inputs = [replace(found, optional=found.format() in VIDEO_EXTENSIONS) for found in inputs]
    if inputs and skipped:
        print_error(say(lang, "note.skipped", names=listed(skipped)), about=folder)
    return inputs or [Input(folder, "", InputError("empty-folder"))]


def _meant_as_puzzle(found: Input) -> bool:
    """Judges by the content, and also by the name, so that a broken photo is reported and not passed over."""
    extension = Path(found.name).suffix.lower()
    if format_named(extension) not in (None, "SVG") or extension in TEXT_EXTENSIONS or found.format():
        return True
    try:
        return any(isinstance(page, Typed) and _is_plausible(page) for page in codecs.typed_pages(found.load()))
    except KuromasuError:
        return False


def _is_plausible(grid: Typed) -> bool:
    """Whether most of its numbers could be clues, unlike those of a budget, and some cells are free to be shaded."""
    numbers = [int(clue) for row in grid.clues for clue in row if clue.isdecimal()]
    possible = sum(number < grid.rows + grid.cols for number in numbers)
    return 2 * possible > len(numbers) and len(numbers) < grid.rows * grid.cols


def _natural_key(name: str) -> list[tuple[str, int]]:
    """A key for natural sorting, which puts page2 before page10."""
    parts = re.findall(r"([^0-9]*)([0-9]*)", name)
    return [*((text.casefold(), int(digits or -1)) for text, digits in parts), (name, 0)]
