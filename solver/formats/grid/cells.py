"""Splits the lines of a typed grid into cells, whichever way they were separated."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from solver.formats.typed import MAX_SIDE, FormatError, number

DASHES = "\\-‐‑‒–—―−ー"
BAR = re.compile("[|¦│┃║┆┊]")
EMPTY = re.compile(f"[._·•∙⋅・。□{DASHES}]+|None|null|NaN|nan")
NUMBER = re.compile(r"(\d+)(?:\.0*|,0+)?")  # spreadsheets and numpy write 4 as 4.0, 4,0 or 4.
SCIENTIFIC = re.compile(r"\d(?:[.,]\d{1,20})?[eE]\+?0?[0-3]")  # numpy's savetxt writes 4.000e+00
SYMBOLS = {"": "", "?": "?", "○": "?", "◯": "?", "#": "#", "■": "#", "█": "#", "o": "o"}
RULE_CHARACTERS = re.compile(f"[ +=:|~*_{DASHES}\u2500-\u257f]+")
SIZE = re.compile(r"\s*(\d{1,3})(?:(?:\s*[x×X*,;]\s*|\s+)(\d{1,3}))?[\s,;]*")
UNDERLINE = re.compile(" *[-=_]{3,} *")
BOX_RULE = re.compile("--|==|[+][-=]|[─━═┄┈]")
SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]{3,12}[!?]|#N/[AD]|Err:\d+")
COMMENT = re.compile(rf"\s*+(?!{SPREADSHEET_ERROR.pattern})(?://|/\*|%+ |#++ *+(?![o#.\d]+$)[^\W\d_]{{2}})")
MAX_LINES = 5 * MAX_SIDE  # a boxed grid with a blank line after each of its lines, and a page of text
MAX_FIELDS = 3 * MAX_SIDE  # enough to tell that a row is too long, with no time spent on the rest of it


@dataclass(frozen=True)
class Line:
    number: int  # from 1
    text: str
    fields: list[str]
    cells: list[str | None]  # of each field: a clue, ".", "#", "o", "" for nothing, or None if it is no cell

    @property
    def is_row(self) -> bool:
        return bool(self.cells) and None not in self.cells


Splitter = Callable[[str], list[str]]  # It gives no fields for a line that is only decoration.


def split_lines(text: str) -> list[Line]:
    """Splits each non-blank line, with the separator that leaves the fewest lines that are not rows."""
    lines = _bracketed(text) or [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip(" ")]
    lines = [(n, line) for n, line in lines if not COMMENT.match(line)]
    if len(lines) > MAX_LINES:
        raise FormatError("too-many-lines", count=len(lines), limit=MAX_SIDE)
    readings = [_read(lines, splitter) for splitter in (_at_bars, _at("\t"), _at(";"), _at(",、"))]
    readings = [lines for lines in readings if _is_separated(lines)]
    spaced = _read(lines, _at_spaces)
    best = min([*readings, spaced], key=_count_non_rows)
    if best is spaced and _is_packed(spaced):
        return _read(lines, _at_characters)
    return best


def _is_separated(lines: list[Line]) -> bool:
    """Whether the separator gave a row, or several that each start with a label."""
    labelled = sum(len(line.cells) > 1 and None not in line.cells[1:] for line in lines)
    return labelled > 2 or any(line.is_row and line.fields != [line.text.strip()] for line in lines)


def _count_non_rows(lines: list[Line]) -> int:
    return sum(None in line.cells for line in lines)


def _read(lines: list[tuple[int, str]], splitter: Splitter) -> list[Line]:
    read = []
    for n, text in lines:
        fields = [field.strip().strip("\"'“”‘’").strip() for field in splitter(text)[:MAX_FIELDS]]
        read.append(Line(n, text, fields, [_cell(field) for field in fields]))
    return read


def _cell(field: str) -> str | None:
    if field in SYMBOLS:
        return SYMBOLS[field]
    if EMPTY.fullmatch(field):
        return "."
    if SCIENTIFIC.fullmatch(field):
        field = str(float(field.replace(",", ".")))
    if found := NUMBER.fullmatch(field):
        digits = found[1]
        return digits if len(digits) > 3 else str(number(digits) or ".")
    return None


def _bracketed(text: str) -> list[tuple[int, str]]:
    """The rows of a list as Python, numpy or JSON writes it: a list of lists, or of strings."""
    listing = re.match(r"\s*(?:[\w.]{1,40} ?= ?)?(?:[\w.]{1,20}\()?\[\s*([\[\"'])", text)
    if not listing:
        return []
    rows, line, counted = [], 1, 0
    for row in re.finditer(r"\[([^\[\]]*)\]" if listing[1] == "[" else r"[\"']([^\"']*)[\"']", text):
        line, counted = line + text.count("\n", counted, row.start()), row.start()
        rows.append((line, " ".join(row[1].split()).removesuffix(",")))
    return rows


def _at(separators: str) -> Splitter:
    separator = re.compile(f"[{separators}]")
    return lambda line: [] if UNDERLINE.fullmatch(line) else separator.split(line, MAX_FIELDS)


def _at_bars(line: str) -> list[str]:
    if RULE_CHARACTERS.fullmatch(line) and BOX_RULE.search(line):
        return []
    fields = BAR.split(line.strip(), MAX_FIELDS)
    framed = len(fields) > 2 and not fields[0] and not fields[-1]
    return fields[1:-1] if framed else fields


def _at_spaces(line: str) -> list[str]:
    fields = BAR.sub(" ", line).split(None, MAX_FIELDS)
    ruled = RULE_CHARACTERS.fullmatch(line) and len(line.strip()) > 2
    return [] if ruled and (len(fields) == 1 or not all(map(EMPTY.fullmatch, fields))) else fields


def _at_characters(line: str) -> list[str]:
    words = _at_spaces(line)
    return words if len(words) > 1 else list(line.strip()[:MAX_FIELDS])


def _is_packed(spaced: list[Line]) -> bool:
    """Whether each character is a cell, as in `4..2.`. Otherwise each line is a single cell."""
    if any(line.is_row and len(line.cells) > 1 and not SIZE.fullmatch(line.text) for line in spaced):
        return False
    words = [line.text.strip() for line in spaced if len(line.cells) < 2]
    words = [word for word in words if all(map(_cell, word[:MAX_FIELDS]))]
    too_large_for_a_column = len(words) > 1 and all(len(word) > 2 for word in words)
    return too_large_for_a_column or not all(re.fullmatch(r".?|[1-9]\d*", word) for word in words)
