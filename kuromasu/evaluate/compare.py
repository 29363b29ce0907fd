"""Finds what has got better or worse since an earlier report."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from kuromasu.evaluate.claims import Claim, is_success
from kuromasu.evaluate.judge import GRADES, Finding
from kuromasu.evaluate.summary import STANDINGS, Entry, Summary, as_entry, file_entry
from kuromasu.messages import Message, Series, Text, listed
from kuromasu.options import cell_name
from kuromasu.trust.verdict import Place

WAYS = ("worse", "better", "changed")  # A "changed" input has the same grade, but other cells.
AS_GRADE = {"solved": "right", "unsolved": "missed", "error": "missed"}  # for inputs with no label
SYMBOL_NAMES = {".": "empty", "#": "shaded", "o": "unshaded"}
MOST_CELLS_LISTED = 6  # cells on a line of the terminal


@dataclass(frozen=True)
class CellReading:
    """What a run read in one cell."""

    text: str  # its clue, or else its mark
    doubted: bool


@dataclass(frozen=True)
class ChangedCell:
    puzzle: int
    place: Place
    before: CellReading
    after: CellReading
    size: tuple[int, int]  # of its grid
    sheet: str | None  # the image of all that grid's cells

    @property
    def name(self) -> str:
        return cell_name(self.place)


@dataclass(frozen=True)
class Change:
    name: str
    address: str | None
    way: str
    grades: Text  # before and after
    notes: tuple[Text, ...]
    cells: tuple[ChangedCell, ...]
    several: bool  # The input has more than one puzzle.

    @property
    def line(self) -> Text:
        def named(read: CellReading) -> Text:
            text = Message(f"report.change.{SYMBOL_NAMES[read.text]}") if read.text in SYMBOL_NAMES else read.text
            return Message("report.change.doubted", said=text) if read.doubted else text

        cells = [Series((f"{cell.name} ", named(cell.before), " → ", named(cell.after)), "") for cell in self.cells]
        way = Message("report.change.line", name=self.name, way=Message(f"report.way.{self.way}"), grades=self.grades)
        return Series((way, *self.notes, listed(cells, MOST_CELLS_LISTED)), " ")


@dataclass(frozen=True)
class Comparison:
    old: str  # the earlier report, as it was named
    changes: Sequence[Change]  # the worse first
    compared: int
    new: Sequence[str]  # inputs that only this run has
    gone: Sequence[str]
    before: Counter[str]  # the grades of the inputs that both have
    after: Counter[str]

    @property
    def ways(self) -> dict[str, list[str]]:
        return {way: [change.name for change in self.changes if change.way == way] for way in WAYS}

    def rows(self) -> Iterator[tuple[Message, Text]]:
        counts = {way: len(names) for way, names in self.ways.items()}
        same = self.compared - len(self.changes)
        yield Message("report.since", name=self.old), Message("report.since.files", same=same, **counts)
        if self.before.total() and self.after.total():
            moves = {grade: f"{self.before[grade]} → {self.after[grade]}" for grade in GRADES}
            yield Message("report.totals.labels"), Message("report.since.grades", **moves)
        for key, names in (("new", self.new), ("gone", self.gone)):
            if names:
                yield Message(f"report.since.{key}"), listed(names)


def counterparts(names: Sequence[str], entries: Sequence[Entry]) -> list[Entry | None]:
    """Finds each input's earlier entry by its path. As folders get moved, a file name that is unique also matches."""
    by_path = {os.path.abspath(entry.name): entry for entry in entries}
    paths = [os.path.abspath(name) for name in names]
    left = by_path.keys() - set(paths)
    old, new = (Counter(map(os.path.basename, some)) for some in (left, set(paths) - by_path.keys()))
    by_name = {name: by_path[path] for path in left if old[name := os.path.basename(path)] == new[name] == 1}
    return [by_path.get(path) or by_name.get(os.path.basename(path)) for path in paths]


def regraded(entry: Entry, today: Sequence[Claim], grade: Callable[[Sequence[Claim], bool], list[Finding]]) -> Entry:
    """Grades an earlier run by today's label, so that a corrected label does not look like a change in the reader.

    `grade` takes claims, and whether only some of the file was asked for. With no label it finds nothing.
    """
    current = {claim.number: claim for claim in today if claim.clues}

    def placed(claim: Claim) -> Claim:
        """Earlier releases did not store where a grid lay, so it is taken not to have moved."""
        now = current.get(claim.number)
        if claim.corners is not None or not (claim.clues and now and now.size == claim.size):
            return claim
        return replace(claim, corners=now.corners, centres=now.centres, cut_off=now.cut_off)

    grades = Counter(finding.grade for finding in grade([*map(placed, entry.claims)], entry.partial))
    statuses = [claim.status for claim in entry.claims]
    standings = [*grades, *["error"] * ("error" in statuses)] or [
        "solved" if all(map(is_success, statuses)) else "unsolved"
    ]
    return replace(entry, grade=min(standings, key=STANDINGS.index), grades=grades)


def compare(old: str, entries: Sequence[Entry], summaries: Sequence[Summary]) -> Comparison:
    found = counterparts([summary.name for summary in summaries], entries)
    pairs = [(summary.earlier or one, summary) for one, summary in zip(found, summaries, strict=True) if one]
    changes = [change for pair in pairs if (change := changed(*pair))]
    matched = {os.path.abspath(before.name) for before, _ in pairs}
    return Comparison(
        old,
        sorted(changes, key=lambda change: WAYS.index(change.way)),
        len(pairs),
        [summary.name for before, summary in zip(found, summaries, strict=True) if not before],
        [entry.name for entry in entries if os.path.abspath(entry.name) not in matched],
        sum((Counter(before.grades) for before, _ in pairs), Counter()),
        sum((summary.totals.grades for _, summary in pairs), Counter()),
    )


def changed(before: Entry, summary: Summary) -> Change | None:
    after, notes, cells = as_entry(file_entry(summary)), [], []
    for number in sorted({*before.puzzles, *after.puzzles}):
        old, new = before.puzzles.get(number), after.puzzles.get(number)
        if old and new and old.size == new.size:
            cells += [
                ChangedCell(number, place, was, now, new.size, summary.sheets.get(number))
                for (place, was), (_, now) in zip(_readings(old), _readings(new), strict=True)
                if was != now
            ]
        else:
            sizes = ["{} x {}".format(*one.size) if one else Message("status.no-grid") for one in (old, new)]
            notes.append(Message("report.change.size", number=number, before=sizes[0], after=sizes[1]))
    counted = bool(before.grades and after.grades)
    moves = [new - old for old, new in zip(_faults(before, counted), _faults(after, counted), strict=True)]
    way = "worse" if max(moves) > 0 else "better" if min(moves) < 0 else "changed"
    if way == "changed" and not (cells or notes):
        return None
    if before.puzzles and not (cells or notes):
        notes.append(Message("report.change.same"))
    cells.sort(key=lambda cell: cell.before.text == cell.after.text)  # Changed readings come before changed doubts.
    grades = Series(tuple(Message(f"report.standing.{entry.grade}") for entry in (before, after)), " → ")
    return Change(summary.name, summary.address, way, grades, tuple(notes), tuple(cells), len(after.puzzles) > 1)


def _readings(claim: Claim) -> Iterator[tuple[Place, CellReading]]:
    for row, line in enumerate(claim.clues):
        for col, clue in enumerate(line):
            yield (row, col), CellReading(claim.marks[row][col] if clue == "." else clue, (row, col) in claim.doubts)


def _faults(entry: Entry, counted: bool) -> list[int]:
    """Counts the puzzles that are wrong, at least misread, and at least missed. Unless `counted`, the file is one."""
    grades = entry.grades if counted else {AS_GRADE.get(entry.grade, entry.grade): 1}
    return [sum(grades.get(grade, 0) for grade in GRADES[:worst]) for worst in range(1, len(GRADES))]
