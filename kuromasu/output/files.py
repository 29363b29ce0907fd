"""Every file that the program writes or removes goes through a `Guard`.

Writes are atomic. A file is written under a hidden name and then hard-linked to its real one, which the system refuses
if that name is taken. So a file that appears between a check and the write is never lost.
"""

from __future__ import annotations

import filecmp
import os
import shutil
import stat
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from io import BytesIO, TextIOBase
from pathlib import Path
from typing import BinaryIO

from kuromasu.errors import OutputError
from kuromasu.messages import system_reason
from kuromasu.source import Source

Content = bytes | Callable[[BinaryIO], object]  # the bytes, or a function that writes them
FileId = tuple[int, int]  # device and inode: the same under every name and link
UNFINISHED = ".kuromasu-{process}-{tag}.part"  # It omits the real name, which may be at the length limit.


def never(_: str) -> bool:
    return False


def always(_: str) -> bool:
    return True


@dataclass(frozen=True)
class Guard:
    """Decides what may be written: a free name, or one that `may_replace` allows, but never an input."""

    inputs: frozenset[FileId] = frozenset()
    may_replace: Callable[[str], bool] = never
    piped: tuple[bytes, ...] = field(default=(), repr=False)  # inputs with no name, whose files are known by content

    def protecting(self, source: Source) -> Guard:
        sources = source.origins or source.shots or (source,)
        piped = tuple(one.content for one in sources if isinstance(one.content, bytes) and not _is_file(one.path))
        return replace(self, inputs=self.inputs | file_ids(one.path for one in sources if one.path), piped=piped)

    def is_input(self, name: str) -> bool:
        return bool(self.inputs & file_ids([name])) or any(_has_content(name, data) for data in self.piped)

    def refuse_input(self, name: str) -> None:
        if self.is_input(name):
            raise OutputError("is-input", name=name)

    def is_free(self, name: str) -> bool:
        """Whether anything may be written there. This is only for planning, since `write` checks again."""
        return not os.path.lexists(name) or (self._replaces(name) and not os.path.isdir(name))

    def write(self, name: str, content: Content, otherwise: Iterable[str] | None = None) -> str:
        """Returns the name that was used. If the program chose the name, `otherwise` gives the alternatives."""
        with _write_errors(name):
            if otherwise is None:
                self.refuse_input(name)
                if os.path.exists(name) and not os.path.isfile(name):  # a pipe or a device is written to
                    with open(name, "wb") as stream:
                        self.write_stream(stream, name, content)
                    return name
            replacing = self._replaces(name) and (os.path.isfile(name) or not os.path.exists(name))
            place = os.path.realpath(name) if replacing else name
            with _temporary_file(content, place, inherit=replacing) as part:
                if _claim_name(part, place) and not self.is_input(place):
                    return name
                if replacing and self._replaces(place):
                    os.replace(part, place)
                    return name
                for other in otherwise or ():
                    if _claim_name(part, other) and not self.is_input(other):
                        return other
        raise OutputError("exists", name=name)

    def write_set(self, choices: Iterable[Sequence[str]], contents: Sequence[bytes]) -> Sequence[str]:
        """Files that belong together take the first set of names that suits them all."""
        guard = self
        for names in choices:
            files = list(zip(names, contents, strict=True))
            if all(
                guard.is_free(name) or (_has_content(name, data) and not self.is_input(name)) for name, data in files
            ):
                try:
                    return [guard.write(name, data, otherwise=()) for name, data in files]
                except OutputError as error:
                    if error.key != "exists":  # or else another program has just taken it
                        raise
            guard = replace(self, may_replace=never)
        raise AssertionError("the choices never run out")

    def write_stream(self, stream: BinaryIO, name: str, content: Content) -> None:
        """Writes to an open stream through a buffer, since some formats seek, and none may be left half written."""
        if isinstance(stream, TextIOBase) or not hasattr(stream, "write"):
            raise OutputError("not-a-binary-file", kind=type(stream).__name__)
        name = name or type(stream).__name__
        with suppress(AttributeError, OSError, ValueError):  # it may have no descriptor
            if _is_file(stream.fileno()) and self.inputs & file_ids([stream.fileno()]):
                raise OutputError("is-input", name=name)
        _fill(buffer := BytesIO(), content)
        try:
            with _write_errors(name):
                stream.write(buffer.getvalue())
                stream.flush()
        except ValueError as error:  # it is closed
            raise OutputError("unwritable", name=name, reason=str(error)) from error

    def remove(self, name: str) -> None:
        """Removes a file, but only if the guard would allow replacing it."""
        if self._replaces(name):
            with suppress(OSError):
                os.remove(name)

    def _replaces(self, name: str) -> bool:
        return self.may_replace(name) and not self.is_input(name)


def file_ids(files: Iterable[str | Path | int]) -> frozenset[FileId]:
    """The identities of those files that exist. Each is given by its name or its descriptor."""
    found = set()
    for file in files:
        with suppress(OSError, ValueError):
            status = os.stat(file)
            found.add((status.st_dev, status.st_ino))
    return frozenset(found)


def make_folder(folder: str | Path, name: str | None = None) -> None:
    """Creates a folder and its parents if they are missing. An error names `name`, the file that needs it."""
    with _write_errors(name or str(folder)):
        with suppress(FileExistsError):
            os.makedirs(folder)
        os.stat(os.path.join(folder, "."))


def remove_unfinished(name: str, process: int) -> None:
    """Removes the temporary files that a killed process left for this file, or in this folder."""
    for folder in (Path(name), Path(name).parent, Path(os.path.realpath(name)).parent):
        with suppress(OSError):
            for part in folder.glob(UNFINISHED.format(process=process, tag="*")):
                part.unlink()


@contextmanager
def _temporary_file(content: Content, name: str, *, inherit: bool) -> Iterator[str]:
    """Writes the content to a new file beside `name`. With `inherit`, it first gets that file's permissions."""
    part = os.path.join(os.path.dirname(name), UNFINISHED.format(process=os.getpid(), tag=os.urandom(4).hex()))
    try:
        with open(part, "x+b") as file:
            if inherit and os.path.isfile(name):
                with suppress(AttributeError, OSError):  # not every system or user can
                    os.chown(part, os.stat(name).st_uid, os.stat(name).st_gid)
                with suppress(OSError):
                    shutil.copystat(name, part)
            _fill(file, content)
        yield part
    finally:
        with suppress(OSError):
            os.remove(part)


def _claim_name(part: str, name: str) -> bool:
    """Gives the file this name if it is free. Returns whether the name now has the file's bytes."""
    try:
        try:
            os.link(part, name)
        except FileExistsError:
            raise
        except OSError:  # A memory card has no hard links, but creating a file is still exclusive there.
            open(name, "x").close()
            os.replace(part, name)
    except FileExistsError:
        return os.path.isfile(name) and os.access(name, os.R_OK) and filecmp.cmp(part, name, shallow=False)
    return True


def _fill(file: BinaryIO, content: Content) -> None:
    if isinstance(content, bytes):
        file.write(content)
    else:
        content(file)


def _is_file(file: Path | int | None) -> bool:
    with suppress(OSError):
        return file is not None and stat.S_ISREG(os.stat(file).st_mode)
    return False


def _has_content(name: str, data: bytes) -> bool:
    with suppress(OSError, ValueError):
        return os.path.isfile(name) and os.path.getsize(name) == len(data) and Path(name).read_bytes() == data
    return False


@contextmanager
def _write_errors(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OutputError("unwritable", name=name, reason=system_reason(error)) from error
