"""A grid as people type it, or as a spreadsheet exports it: a row a line."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from solver.formats.cells import MAX_FIELDS, SIZE, Line, cut
from solver.formats.typed import MAX_SIDE, FormatError, Typed, check_size, number, quoted

WORD = re.compile(r"[^\W\d_]{3}|[^\W\x00-\x7f]{2}|\b[Nn][or]?\b\W*\d")  # or a number with its "No."
DATE_OR_NUMBER = re.compile(r"[\s,;]*(?:\d{1,4}[-./]\d\d?[-./]\d{1,4}|#\d+|\d+[):])[\s,;]*")
MARKS = ("#", "o")


def read(text: str) -> Typed:
    lines = [line for line in cut(text) if line.cells]
    if any(len(line.cells) == MAX_FIELDS and None not in line.cells[:-1] for line in lines):
        raise FormatError("too-many-columns", limit=MAX_SIDE)
    widths = Counter(len(line.cells) for line in reversed(lines) if line.is_row)
    if not widths:
        raise FormatError("no-grid")
    lines = _without_labels(lines)
    above, rows = _without_captions(lines, widths.most_common(1)[0][0])
    rows = _without_padding(_without_size(above, rows))
    _check_cells(rows)
    _check_rectangular(rows)
    check_size(len(rows), len(rows[0].cells))
    _check_single(rows, text)
    cells = [cell or "." for row in rows for cell in row.cells]
    clues = [str(number(cell) or ".") if cell.isdecimal() else "?" if cell == "?" else "." for cell in cells]
    return Typed.from_cells(len(rows[0].cells), clues, [cell if cell in MARKS else "." for cell in cells])


def write(typed: Typed) -> str:
    is_ambiguous = typed.cols == 1 and all(len(row[0]) > 2 for row in typed.clues)  # `400` would read as three cells
    return "\n".join(f"|{row[0]}|" if is_ambiguous else " ".join(row) for row in typed.clues)


def _without_labels(lines: list[Line]) -> list[Line]:
    """Drop the letters or numbers over the columns, together with the numbers that count the rows."""
    for start, header in enumerate(lines):
        body = lines[start + 1 :]
        labels = [field.upper() for field in header.fields if field]
        if len(labels) < 3 or len(body) < 2 or len(body[0].fields) != len(labels) + 1:
            continue
        lettered = labels == [chr(ord("A") + n) for n in range(len(labels))]
        if (lettered or _counts(labels)) and _counts([line.fields[0] for line in body]):
            return [replace(line, fields=line.fields[1:], cells=line.cells[1:]) for line in body]
    return lines


def _counts(labels: list[str]) -> bool:
    return any(labels == [str(first + n) for n in range(len(labels))] for first in (0, 1))


def _without_captions(lines: list[Line], width: int) -> tuple[list[Line], list[Line]]:
    """The text above the grid, and the grid. Text below it is dropped."""
    kept = [n for n, line in enumerate(lines) if not _is_caption(line, width)]
    return lines[: kept[0]], lines[kept[0] : kept[-1] + 1]


def _is_caption(line: Line, width: int) -> bool:
    """Words, or a date, say. A row with a slip of the finger is none: to drop it would make another puzzle."""
    if line.is_row:
        return False
    good, bad = sum(map(bool, line.cells)), line.cells.count(None)
    if WORD.search(line.text):
        starts_as_a_row = next(cell for cell in line.cells if cell != "") is not None
        if len(line.cells) == width:
            return good <= bad and not starts_as_a_row
        return good <= bad or not starts_as_a_row or WORD.search(line.fields[1]) is not None
    if SIZE.fullmatch(line.text) or DATE_OR_NUMBER.fullmatch(line.text):
        return True
    is_ornament = not re.search(r"[\d.]", line.text) and not good
    return is_ornament and (len(line.cells) != width or bad == width > 1)


def _without_size(above: list[Line], rows: list[Line]) -> list[Line]:
    """A first line is a size when the rest has that shape, in either order, and it does not fit as a row."""
    if len(rows) > 1 and len(rows[0].cells) != len(rows[1].cells) and SIZE.fullmatch(rows[0].text):
        if _fits(rows[0], rows[1:]):
            return rows[1:]
        if len({len(row.cells) for row in rows[1:]}) > 1:
            is_row = any(len(row.cells) == len(rows[0].cells) for row in rows[1:]) and rows[0].is_row
            return rows if is_row else rows[1:]  # a ragged row below is the fault to name
        raise _wrong_size(rows[0], rows[1:])
    for line in above:
        if SIZE.fullmatch(line.text) and not _fits(line, rows):
            _check_rectangular(rows)
            raise _wrong_size(line, rows)
    return rows


def _fits(line: Line, rows: list[Line]) -> bool:
    sides = [int(side) for side in re.findall(r"\d+", line.text)]
    return sorted((sides[0], sides[-1])) == sorted((len(rows), len(_without_padding(rows)[0].cells)))


def _wrong_size(line: Line, rows: list[Line]) -> FormatError:
    return FormatError(
        "wrong-size", line=line.number, text=quoted(line.text.strip()), rows=len(rows), cols=len(rows[0].cells)
    )


def _without_padding(rows: list[Line]) -> list[Line]:
    """Where every empty cell has a sign, a separator at the start or the end of a line adds no cell."""
    if not any("." in row.cells for row in rows):
        return rows
    trimmed = []
    for row in rows:
        typed = [n for n, cell in enumerate(row.cells) if cell != ""]
        if not typed or len(typed) != typed[-1] - typed[0] + 1:
            return rows
        trimmed.append(replace(row, fields=[row.fields[n] for n in typed], cells=[row.cells[n] for n in typed]))
    return trimmed if len({len(row.cells) for row in trimmed}) == 1 else rows


def _check_cells(rows: list[Line]) -> None:
    for row in rows:
        if not row.is_row:
            raise FormatError("bad-cell", line=row.number, text=quoted(row.fields[row.cells.index(None)]))


def _check_rectangular(rows: list[Line]) -> None:
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    model = next(row for row in rows if len(row.cells) == width)
    for row in rows:
        if (count := len(row.cells)) != width:
            raise FormatError(
                "ragged.one" if count == 1 else "ragged", line=row.number, count=count, model=model.number, width=width
            )


def _check_single(rows: list[Line], text: str) -> None:
    """Blank lines may space the rows out, but not part blocks that could each be a puzzle."""
    lines = text.split("\n")
    starts = [
        n
        for n, (upper, lower) in enumerate(pairwise(rows), 1)
        if any(not line.strip() for line in lines[upper.number : lower.number - 1])
    ]
    heights = [end - start for start, end in pairwise([0, *starts, len(rows)])]
    if starts and min(heights) >= max(3, 0.6 * len(rows[0].cells)):
        raise FormatError("second-grid", line=rows[starts[0]].number)
