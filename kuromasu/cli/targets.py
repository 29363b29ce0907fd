"""Plans where each input's picture goes. No two inputs may choose the same name, so workers never compete."""

import os
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from kuromasu.cli.inputs import OUTPUT_TAGS, Input
from kuromasu.errors import UsageError
from kuromasu.output.files import Content, Guard, always, file_ids, make_folder, never
from kuromasu.output.names import Numbering, is_folder, shortened, usual_format
from vision.draw.look import PLAIN, Look
from vision.io.formats import EXTENSIONS, format_named

STDOUT = "-"


@dataclass(frozen=True)
class Target:
    name: str  # a file, STDOUT, or the folder for a walkthrough's frames
    guard: Guard
    numbering: Numbering | None = None  # It is set if the program chose the name.
    ending: str | None = None  # such as ".solved.jpg"; None for a walkthrough's frames

    @property
    def is_folder(self) -> bool:
        return self.numbering is not None and self.ending is None

    def of_puzzle(self, number: int) -> "Target":
        """The target for another picture from the same input, such as a video's second puzzle."""
        if self.numbering is None:
            raise UsageError("several-pictures", name=self.name)
        numbering = replace(self.numbering, stem=f"{shortened(self.numbering.stem, 12)}.puzzle-{number}")
        return replace(self, numbering=numbering, name=next(numbering.paths(self.ending)) if self.ending else self.name)

    def write(self, content: Content) -> str:
        """Returns the name that was written. If the program chose a name that is taken, it tries the next ones."""
        if self.name == STDOUT:
            self.guard.write_stream(sys.stdout.buffer, STDOUT, content)
            return STDOUT
        make_folder(os.path.dirname(self.name) or ".", self.name)
        others = islice(self.numbering.paths(self.ending), 1, None) if self.numbering and self.ending else None
        return self.guard.write(self.name, content, others)


def guard_for(inputs: Sequence[Input], also: Iterable[str | Path | None] = (), *, overwrite: bool = False) -> Guard:
    """`also` are the other files that the run reads."""
    files: list[str | Path | int] = [*(found.name for found in inputs), *filter(None, also)]
    if any(found.name == "-" for found in inputs):
        with suppress(OSError, ValueError):
            files.append(sys.stdin.fileno())
    return Guard(file_ids(files), always if overwrite else never)


def named(out: str, guard: Guard, *, json: bool) -> Target:
    """The one file that `-o` names."""
    if out == STDOUT and json:
        raise UsageError("json-and-picture")
    if out == STDOUT and sys.stdout.isatty():
        raise UsageError("picture-to-terminal")
    return Target(out, guard)


def plan(
    inputs: Sequence[Input],
    command: str,
    out: str | None,
    look: Look,
    guard: Guard,
    *,
    json: bool,
    together: bool = False,
) -> Sequence[Target | None]:
    """Returns a target for each input, or None. Without `out`, `read`, `check` and `hint` write no file."""
    if out is not None and (out == STDOUT or not is_folder(out, walkthrough=command == "walkthrough")):
        if len(inputs) > 1 and not together:
            raise UsageError("one-output", name=out, count=len(inputs))
        return [named(out, guard, json=json)] * len(inputs)
    if out is None and command not in ("solve", "walkthrough", "annotate"):
        return [None] * len(inputs)

    # A guard that replaces nothing cannot harm an input, so the workers need not be sent the list of inputs.
    guard = Guard() if guard.may_replace is never else guard
    endings = [_ending(found, command, look, asked=bool(out)) for found in inputs]
    kinds = [(shortened(found.stem) + ending).casefold() for found, ending in zip(inputs, endings, strict=True)]
    totals, seen, taken = Counter(kinds), Counter[str](), {_identity(found.name) for found in inputs}
    targets: list[Target | None] = []
    for found, ending, kind in zip(inputs, endings, kinds, strict=True):
        if not ending:
            targets.append(None)
            continue
        seen[kind] += 1
        numbering = Numbering(out or "", found.stem, seen[kind], totals[kind])
        while _identity(name := next(numbering.paths(ending))) in taken:
            numbering = replace(numbering, first=numbering.first + numbering.stride)
        taken.add(_identity(name))
        frames = out and command == "walkthrough"
        targets.append(Target(out, guard, numbering) if out and frames else Target(name, guard, numbering, ending))
    return targets


def _ending(found: Input, command: str, look: Look, *, asked: bool) -> str:
    """Such as ".solved.jpg", or "" if no picture is needed. The input's extension is kept if it fits the format."""
    if command == "walkthrough":
        return f".{OUTPUT_TAGS[command]}.gif"
    original = found.format()
    if not (original or asked or look != PLAIN or command == "annotate"):
        return ""
    extension, file_format = Path(found.name).suffix, usual_format(original, look)
    return (
        f".{OUTPUT_TAGS[command]}{extension if format_named(extension) == file_format else EXTENSIONS[file_format][0]}"
    )


def _identity(name: str) -> str:
    return os.path.realpath(name).casefold()  # Some file systems ignore case.
