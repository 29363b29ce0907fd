"""Reads and writes a grid as people type it, or as a spreadsheet exports it, with one row on each line."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from solver.formats.grid.captions import split_captions, without_long_prose
from solver.formats.grid.cells import BAR, MAX_FIELDS, SIZE, Line, split_lines
from solver.formats.grid.dialects import usual_signs
from solver.formats.grid.labels import without_labels
from solver.formats.margins import margins_of, trimmed
from solver.formats.typed import MAX_SIDE, FormatError, Margins, Typed, check_size, number, quoted

LEAD_IN = re.compile(r"^ *(?:grid|griglia|board|clues) ?[:=] *(?=\S)", re.I | re.M)
MARKS = ("#", "o")


def read(text: str) -> Typed:
    lines = _lines(without_long_prose(text))
    if any(len(line.cells) == MAX_FIELDS and None not in line.cells[:-1] for line in lines):
        raise FormatError("too-many-columns", limit=MAX_SIDE)
    if not (len(lines) > 1 and "x" in lines[0].text and SIZE.fullmatch(lines[0].text) and _fits(lines[0], lines[1:])):
        lines = without_labels(lines)
    width = _usual_width(lines)
    above, rows, below = split_captions(lines, width)
    is_prose = len(above + below) > len(rows) and not any(re.search(r"[\d.?]", row.text) for row in rows)
    if not (width and rows) or is_prose:
        raise FormatError("no-grid")
    rows = _without_padding(_without_size(above, rows))
    _check_cells(rows)
    _check_rectangular(rows)
    check_size(len(rows), len(rows[0].cells))
    _check_single(rows, text)
    cells = [cell or "." for row in rows for cell in row.cells]
    clues = [str(number(cell) or ".") if cell.isdecimal() else "?" if cell == "?" else "." for cell in cells]
    typed = replace(
        Typed.from_cells(len(rows[0].cells), clues, [cell if cell in MARKS else "." for cell in cells]),
        blank=margins_of([[bool(cell) or bool(BAR.search(row.text)) for cell in row.cells] for row in rows]),
        has_blanks=any("" in row.cells for row in rows),
        skipped=tuple(
            line.number for line in (*above[-1:], *below[:1]) if len(line.cells) == width and "" in line.cells
        ),
    )
    return trimmed(replace(typed, has_blanks=False), typed.blank) if _signs_mark_the_edges(rows, typed.blank) else typed


def write(typed: Typed) -> str:
    is_ambiguous = typed.cols == 1 and all(len(row[0]) > 2 for row in typed.clues)  # `400` would read as three cells
    text = "\n".join(f"|{row[0]}|" if is_ambiguous else " ".join(row) for row in typed.clues)
    lines = [line for line in split_lines(text) if line.cells]
    return text if without_labels(lines) == lines else f"{typed.rows}x{typed.cols}\n{text}"  # `1 2 3` would be labels


def _lines(text: str) -> list[Line]:
    """The lines that are more than decoration. `Grid:` is dropped from the start of a line if that leaves a row."""
    if lead_in := LEAD_IN.search(text):
        lines = [line for line in split_lines(usual_signs(LEAD_IN.sub("", text, 1))) if line.cells]
        at, width = text.count("\n", 0, lead_in.start()) + 1, _usual_width(lines)
        if any(line.number == at and line.is_row and len(line.cells) == width for line in lines):
            return lines
    return [line for line in split_lines(usual_signs(text)) if line.cells]


def _usual_width(lines: list[Line]) -> int:
    widths = Counter(len(line.cells) for line in reversed(lines) if line.is_row)
    return widths.most_common(1)[0][0] if widths else 0


def _without_size(above: list[Line], rows: list[Line]) -> list[Line]:
    """A first line is a size when the rest has that shape, in either order, and it does not fit as a row."""
    if len(rows) > 1 and len(rows[0].cells) != len(rows[1].cells) and SIZE.fullmatch(rows[0].text):
        if _fits(rows[0], rows[1:]):
            return rows[1:]
        if len({len(row.cells) for row in rows[1:]}) > 1:
            is_row = any(len(row.cells) == len(rows[0].cells) for row in rows[1:]) and rows[0].is_row
            return rows if is_row else rows[1:]  # The error to report is a ragged row below.
        raise _wrong_size(rows[0], rows[1:])
    for line in above:
        if SIZE.fullmatch(line.text) and not line.text.strip(" ,;\t").isdecimal() and not _fits(line, rows):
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
    unpadded, starts = [], set()
    for row in rows:
        typed = [n for n, cell in enumerate(row.cells) if cell != ""]
        if not typed or len(typed) != typed[-1] - typed[0] + 1:
            return rows
        starts.add(typed[0])
        unpadded.append(replace(row, fields=[row.fields[n] for n in typed], cells=[row.cells[n] for n in typed]))
    if len(starts) > 1 and len({len(row.cells) for row in rows}) == 1:  # The blanks keep each cell in its column.
        return rows
    return unpadded if len({len(row.cells) for row in unpadded}) == 1 else rows


def _signs_mark_the_edges(rows: list[Line], blank: Margins) -> bool:
    """Where every empty cell inside the blank margins has a sign, the margins are no part of the grid."""
    inner = rows[blank.top : len(rows) - blank.bottom]
    cells = {cell for row in inner for cell in row.cells[blank.left : len(row.cells) - blank.right]}
    return "." in cells and "" not in cells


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
    """Blank lines may space the rows out, but they may not separate blocks that could each be a puzzle."""
    lines = text.split("\n")
    starts = [
        n
        for n, (upper, lower) in enumerate(pairwise(rows), 1)
        if any(not line.strip() for line in lines[upper.number : lower.number - 1])
    ]
    heights = [end - start for start, end in pairwise([0, *starts, len(rows)])]
    if starts and min(heights) >= max(3, 0.6 * len(rows[0].cells)):
        raise FormatError("second-grid", line=rows[starts[0]].number)
