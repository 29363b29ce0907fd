"""The report on disk: DIR/index.html, and a folder of images for each input."""

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from urllib.parse import quote

from kuromasu.errors import OutputError
from kuromasu.evaluate.summary import SUMMARY, is_summary
from kuromasu.messages import system_reason
from kuromasu.output.files import whole_file
from kuromasu.report.case import STAGES
from kuromasu.report.render import GENERATOR

INDEX = "index.html"
LONGEST_NAME = 60  # characters, so within 255 bytes
_OUR_IMAGE = re.compile(rf"(\d-({'|'.join(STAGES)})(-[a-z0-9-]+)?\.png|thumbnail\.jpg)")


@dataclass(frozen=True)
class CaseFolder:
    """Where one input's files go."""

    root: Path
    name: str
    alone: bool  # the only input: its report is the index

    @property
    def address(self) -> str:
        return f"{quote(self.name)}/"

    def clear(self) -> None:
        """Images of an earlier run would pass for this one's."""
        make_folder(self.root / self.name)
        for path in (self.root / self.name).iterdir():
            if _OUR_IMAGE.fullmatch(path.name) or (path.name == INDEX and _is_ours(path)):
                with suppress(OSError):
                    path.unlink()

    def store(self, file_name: str, data: bytes) -> str:
        write(self.root / self.name / file_name, data)
        return self.address + file_name if self.alone else file_name

    def write_page(self, page: bytes) -> None:
        write(self.root / INDEX if self.alone else self.root / self.name / INDEX, page)


def case_folders(root: Path, stems: Sequence[str], inputs: Iterable[str]) -> list[CaseFolder]:
    """A folder for each stem. None is shared, holds an input, or holds anything but a report."""
    make_folder(root)
    if (root / INDEX).exists() and not _is_ours(root / INDEX):
        raise OutputError("not-a-report", name=root / INDEX)
    if os.path.lexists(root / SUMMARY) and not is_summary(root / SUMMARY):
        raise OutputError("not-a-report", name=root / SUMMARY)
    taken = {os.path.dirname(os.path.realpath(name)).casefold() for name in inputs}
    found = []
    for stem in stems:
        plain = re.sub(r"[\W]+", "-", stem).strip("-")[:LONGEST_NAME] or "input"
        for name in (plain if n == 1 else f"{plain}-{n}" for n in count(1)):
            if (identity := os.path.realpath(root / name).casefold()) not in taken and _is_free(root / name):
                taken.add(identity)
                found.append(CaseFolder(root, name, alone=len(stems) == 1))
                break
    return found


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OutputError("unwritable", name=path, reason=system_reason(error)) from error


def write(path: Path, data: bytes) -> None:
    with whole_file(str(path)) as file:
        file.write(data)


def _is_free(path: Path) -> bool:
    if not os.path.lexists(path):
        return True
    try:
        files = [file for file in path.iterdir() if not file.name.startswith(".")]
    except OSError:
        return False
    return all(_OUR_IMAGE.fullmatch(file.name) or (file.name == INDEX and _is_ours(file)) for file in files)


def _is_ours(page: Path) -> bool:
    with suppress(OSError), open(page, "rb") as file:
        return f'content="{GENERATOR}'.encode() in file.read(500)
    return False
