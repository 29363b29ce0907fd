"""Replaces signs whose meaning depends on the whole text with the usual signs. Every line keeps its number."""

import re

from solver.formats.grid.cells import MAX_LINES, SIZE
from solver.formats.typed import FormatError

SIZED_TITLE = re.compile(r"(?!.* \.)\W*[^\W\d_]{3}[^\d,;\t]{0,80}\d+ ?[x×] ?\d+[^\d]*")  # such as "Read: 9 x 9."
FRAME_TOP = re.compile(r" *[┌+][─-]+[┐+] *")
FRAMED_ROW = re.compile(r" *(\d{1,3}) [│|]([^│|]+)[│|] *")
RANGE_RULE = re.compile(r"(?:\+-{1,3})+\+")
RANGE_ROW = re.compile(r"(?:\|(?: {1,3}|\.{1,3}|#{1,3}| {0,2}\d{1,3}))+\|")
BLANK_CELL = re.compile(r"[,;\t|] *[,;\t|]")


def usual_signs(text: str) -> str:
    lines = text.split("\n")
    if sum(map(bool, lines)) > 2 * MAX_LINES:  # No grid is this long, and searching it would be slow.
        return text
    return "\n".join(_own_output(lines) or _range_copy(lines) or _crosses(lines) or lines)


def _own_output(lines: list[str]) -> list[str] | None:
    """The framed grid that the commands print, without the words around it."""
    tops = [
        n
        for n in range(1, len(lines) - 1)
        if FRAME_TOP.fullmatch(lines[n]) and lines[n - 1].split()[:1] == ["1"] and FRAMED_ROW.fullmatch(lines[n + 1])
    ]
    if not tops:
        return None
    if len(tops) > 1:
        raise FormatError("second-grid", line=tops[1] + 2)
    rows: list[str] = []
    for line in lines[tops[0] + 1 :]:
        row = FRAMED_ROW.fullmatch(line)
        if not row or int(row[1]) != len(rows) + 1:
            break
        cells = re.sub(r"[][]", " ", row[2]).replace("██", "#").replace("##", "#")
        rows.append(f"|{'|'.join(cells.split())}|")
    end = tops[0] + 1 + len(rows)
    if end == len(lines) or not re.fullmatch(r" *[└+][─-]+[┘+] *", lines[end]):
        raise FormatError("open-frame", line=end)
    return [""] * (tops[0] + 1) + rows


def _range_copy(lines: list[str]) -> list[str] | None:
    """Range's Copy fills a cell with dots for a white mark, and leaves an empty one blank."""
    rows = [line.strip() for line in lines if line.lstrip().startswith("|")]
    rules = [line for line in lines if RANGE_RULE.fullmatch(line.strip())]
    if not rows or len(rules) != len(rows) + 1 or not all(map(RANGE_ROW.fullmatch, rows)):
        return None
    cells = {cell for row in rows for cell in row[1:-1].split("|")}
    if len(set(map(len, cells))) > 1 or not any(cell.isspace() or cell.startswith("##") for cell in cells):
        return None
    return [re.sub("#+", "#", re.sub(r"\.+", "o", line)) if line.lstrip().startswith("|") else line for line in lines]


def _crosses(lines: list[str]) -> list[str] | None:
    """Reads an x or a star as an empty cell, unless the text also has dots or blanks. Then it could be a mark."""
    if any(
        re.fullmatch(r"[-\d\s,;|?#o.·_xX×*]+", line) and re.search(r"[.·_]|(?<!-)-(?![-\d])", line) for line in lines
    ):
        return None
    for sign in ("[xX×]", "[*]"):
        pure = {n: line for n, line in enumerate(lines) if re.fullmatch(rf"(?:[\d\s,;|?#o]|{sign})+", line)}
        pure = {n: line for n, line in pure.items() if re.search(sign, line)}
        if len(pure) > 1 and _is_size(*list(pure.values())[:2]):
            del pure[min(pure)]
        numbered = any(re.search(r"\d", line) and (len(pure) > 1 or not SIZE.fullmatch(line)) for line in pure.values())
        if numbered and not any(map(BLANK_CELL.search, pure.values())):
            alone = re.compile(rf"(?<![^\s,;|]){sign}(?![^\s,;|])")  # A mistyped row must still look like a row.
            return [
                re.sub(sign, ".", line)
                if n in pure
                else line
                if SIZED_TITLE.fullmatch(line) or SIZE.fullmatch(line)
                else alone.sub(".", line)
                for n, line in enumerate(lines)
            ]
    return None


def _is_size(first: str, second: str) -> bool:
    """Whether a first line such as `3 x 4` cannot be a row like the second."""
    lengths = [
        len(words) if len(words := re.split(r"[\s,;|]+", line.strip())) > 1 else -len(line) for line in (first, second)
    ]
    return bool(SIZE.fullmatch(first)) and lengths[0] != lengths[1]
