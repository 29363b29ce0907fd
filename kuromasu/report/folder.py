"""The report on disk: DIR/index.html, and a folder of images for each input.

Each file that a report writes leaves a receipt in DIR: an empty file, named by a hash of that file's name and content.
Only a file that has one is ever replaced or removed, so one that the user has added or edited stays.
"""

import os
import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from itertools import count
from pathlib import Path
from urllib.parse import quote

from kuromasu.errors import OutputError
from kuromasu.evaluate.summary import SUMMARY, is_summary
from kuromasu.output.files import Guard, always, make_folder
from kuromasu.report.render import GENERATOR

INDEX = "index.html"
RECEIPTS = ".receipts-1"
LONGEST_NAME = 60  # This many characters fit in 255 bytes.


@dataclass(frozen=True)
class ReportFolder:
    root: Path

    def write(self, name: str, data: bytes) -> None:
        """`name` is relative to the root, with / between its parts."""
        old, new = self._receipt_of(name), self._receipt(name, data)
        Guard().write(str(new), b"")
        try:
            self._guard(name).write(str(self.root / name), data, otherwise=())
        except OutputError as error:
            raise OutputError("not-a-report", name=self.root / name) if error.key == "exists" else error from None
        if old and old != new:
            Guard(may_replace=always).remove(str(old))

    def remove(self, name: str) -> None:
        if receipt := self._receipt_of(name):
            self._guard(name).remove(str(self.root / name))
            Guard(may_replace=always).remove(str(receipt))

    def wrote(self, name: str) -> bool:
        return self._receipt_of(name) is not None

    def prepare(self) -> None:
        """Makes the folder. An old report with no receipts gets them for the two files that identify themselves."""
        make_folder(self.root)
        known = {INDEX: _is_report_page, SUMMARY: is_summary} if not (self.root / RECEIPTS).exists() else {}
        present = [name for name in (INDEX, SUMMARY) if os.path.lexists(self.root / name)]
        for name in present:
            if not (
                self.wrote(name) or (name in known and _is_file(self.root / name) and known[name](self.root / name))
            ):
                raise OutputError("not-a-report", name=self.root / name)
        make_folder(self.root / RECEIPTS)
        for name in present:
            Guard().write(str(self._receipt(name, (self.root / name).read_bytes())), b"")

    def _guard(self, name: str) -> Guard:
        return Guard(may_replace=lambda _: self.wrote(name))

    def _receipt(self, name: str, data: bytes) -> Path:
        return self.root / RECEIPTS / sha256(os.fsencode(name) + b"\0" + data).hexdigest()

    def _receipt_of(self, name: str) -> Path | None:
        with suppress(OSError):
            if _is_file(path := self.root / name) and (receipt := self._receipt(name, path.read_bytes())).exists():
                return receipt
        return None


@dataclass(frozen=True)
class CaseFolder:
    """Where one input's files go."""

    report: ReportFolder
    name: str
    alone: bool  # It is the only input, so its report is the index.

    @property
    def path(self) -> Path:
        return self.report.root / self.name

    @property
    def address(self) -> str:
        return f"{quote(self.name)}/"

    def clear(self) -> None:
        """Removes the images of an earlier run, which would be mistaken for this one's."""
        make_folder(self.path)
        for file_name in os.listdir(self.path):
            self.report.remove(f"{self.name}/{file_name}")

    def store(self, file_name: str, data: bytes) -> str:
        self.report.write(f"{self.name}/{file_name}", data)
        return self.address + file_name if self.alone else file_name

    def write_page(self, page: bytes) -> None:
        self.report.write(INDEX if self.alone else f"{self.name}/{INDEX}", page)


def case_folders(report: ReportFolder, stems: Sequence[str], guard: Guard) -> list[CaseFolder]:
    """Chooses a folder for each stem. None is shared, and none holds an input or anything but a report."""
    for name in (INDEX, SUMMARY):
        guard.refuse_input(str(report.root / name))
    report.prepare()
    numbers: dict[str, count[int]] = defaultdict(partial(count, 1))
    taken, found = set(), []
    for stem in stems:
        safe_name = re.sub(r"[\W]+", "-", stem).strip("-")[:LONGEST_NAME] or "input"
        for number in numbers[safe_name.casefold()]:
            folder = CaseFolder(report, safe_name + f"-{number}" * (number > 1), alone=len(stems) == 1)
            if folder.name.casefold() not in taken and _is_free(folder, guard):
                taken.add(folder.name.casefold())
                found.append(folder)
                break
    return found


def _is_free(folder: CaseFolder, guard: Guard) -> bool:
    if not os.path.lexists(folder.path):
        return True
    if folder.path.is_symlink():
        return False
    try:
        names = [name for name in os.listdir(folder.path) if not name.startswith(".")]
    except OSError:
        return False
    return all(
        folder.report.wrote(f"{folder.name}/{name}") and not guard.is_input(str(folder.path / name)) for name in names
    )


def _is_file(path: Path) -> bool:
    return path.is_file() and not path.is_symlink()


def _is_report_page(page: Path) -> bool:
    with suppress(OSError), open(page, "rb") as file:
        return f'content="{GENERATOR}'.encode() in file.read(500)
    return False
