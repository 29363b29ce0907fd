"""Separates the titles and notes around a typed grid from its rows. Dropping a row would make another puzzle."""

import re
from itertools import groupby

from solver.formats.grid.cells import MAX_LINES, SIZE, SPREADSHEET_ERROR, Line
from solver.formats.grid.dialects import SIZED_TITLE

WORD = re.compile(r"[^\W\d_]{3}|[^\W\x00-\x7f]{2}|\b[Nn][or]?\b\W*\d")  # or a number with its "No."
DATE_OR_NUMBER = re.compile(r"[\s,;]*(?:\d{1,4}[-./]\d\d?[-./]\d{1,4}|#\d+|\d+[):])[\s,;]*")
NO_VALUE = re.compile(r"None|null|NaN|nan")
LIST_ITEM = re.compile(r"\s*(?:\d+[.)]|[-•·]) +[^\W\d_]")
NAMES_A_PUZZLE = re.compile(r"kuro(?:masu|doko)|\b(?:range|puzzle|schema|title|titolo)\b", re.I)


def without_long_prose(text: str) -> str:
    """Blanks the inner lines of each passage of a long text. Its first and last lines still show where a grid ends."""
    lines = text.split("\n")
    if len(lines) <= MAX_LINES:
        return text
    passages = groupby(enumerate(lines), lambda line: not line[1].strip(" ") or _is_prose(line[1]))
    for passage in (list(run) for is_prose, run in passages if is_prose):
        for n in [n for n, line in passage if line.strip()][1:-1]:
            lines[n] = ""
    return "\n".join(lines)


def _is_prose(line: str) -> bool:
    """Whether the line is mostly words, not counting those that programs write for an empty cell."""
    letters = sum(map(str.isalpha, NO_VALUE.sub("", line)))
    return bool(WORD.search(line)) and 2 * letters > len("".join(line.split()))


def split_captions(lines: list[Line], width: int) -> tuple[list[Line], list[Line], list[Line]]:
    """The text above the grid, the grid, and the text below it."""
    margin = min((_first_typed(line) for line in lines if line.is_row and any(line.cells)), default=0)
    captions = [_is_caption(line, width, margin) for line in lines]
    start = _caption_lines(lines, captions, width)
    end = len(lines) - _caption_lines(lines[::-1], captions[::-1], width)
    return lines[:start], lines[start:end], lines[end:]


def _caption_lines(lines: list[Line], captions: list[bool], width: int) -> int:
    """How many lines the opening text has. One much shorter than a row, such as a year, may stand within it."""
    count = 0
    for n, line in enumerate(lines):
        if line.is_row and len(line.cells) == width > 2 and any(line.cells) and not captions[n]:
            break
        if captions[n]:
            count = n + 1
        elif set(line.cells) == {""}:  # A spreadsheet's blank row belongs to the text if more text follows.
            continue
        elif "." in line.text or (2 * len(line.cells) >= width and not (width > 2 and SIZE.fullmatch(line.text))):
            break
    return count


def _is_caption(line: Line, width: int, margin: int) -> bool:
    if line.text.lstrip().startswith("#") and 2 * len(line.cells) <= width and "." not in line.cells and width > 2:
        return not SPREADSHEET_ERROR.search(line.text)
    if line.is_row or any(map(SPREADSHEET_ERROR.fullmatch, line.fields)):
        return False
    if any(pattern.fullmatch(line.text) for pattern in (SIZE, DATE_OR_NUMBER, SIZED_TITLE)):
        return True
    if WORD.search(line.text):
        return not _could_be_a_row(line, width, margin)
    is_ornament = not re.search(r"[\d.]", line.text) and not any(line.cells)
    return is_ornament and (len(line.cells) != width or line.cells.count(None) == width > 1)


def _could_be_a_row(line: Line, width: int, margin: int) -> bool:
    """Whether a line with words in it may be a mistyped row. `margin` is the first column that the grid uses."""
    good, bad, first = sum(map(bool, line.cells)), line.cells.count(None), _first_typed(line)
    starts_as_a_row = line.cells[first] is not None
    has_gaps = "" in line.cells or "." in line.cells
    if good == 1 and bad > 1 and LIST_ITEM.match(line.text):
        return False
    if len(line.cells) == width:
        if NAMES_A_PUZZLE.search(line.fields[first]) and not any(line.cells[first + 2 :]):
            return False
        is_indented = bad == 1 and first > margin
        return starts_as_a_row or is_indented or good > bad or (good > 0 and has_gaps and width - bad >= bad)
    if len(line.cells) - bad >= width - 1 and good > bad and re.search(r"(?:^|\s)[.·_0](?:\s|$)|[,;\t]", line.text):
        return True
    return starts_as_a_row and good > bad and not WORD.search(line.fields[1])


def _first_typed(line: Line) -> int:
    return next(n for n, cell in enumerate(line.cells) if cell != "")
