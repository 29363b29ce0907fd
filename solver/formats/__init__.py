"""Puzzles as text: typed grids, links, game IDs and saved games.

`parse` takes text and gives a Typed, which is clues and marks; `write` goes the other way. Both raise
FormatError, with a key and values for the caller to word.
"""

import re
from collections.abc import Callable

from solver.formats import grid, links, pencilbox, puzzlink, pzprv3, tatham
from solver.formats.links import is_link
from solver.formats.margins import cuts_to_size, growths, likely_cuts, trimmed
from solver.formats.plain import plain_text
from solver.formats.typed import MAX_SIDE, MAX_TEXT_BYTES, FormatError, Margins, Typed, check_size, clue, number, quoted

__all__ = [
    "MAX_SIDE",
    "MAX_TEXT_BYTES",
    "WRITERS",
    "FormatError",
    "Margins",
    "Typed",
    "cuts_to_size",
    "growths",
    "is_link",
    "likely_cuts",
    "parse",
    "quoted",
    "trimmed",
    "write",
]


READERS: dict[str, Callable[[str], Typed]] = {pzprv3.HEADER: pzprv3.read, tatham.SAVE_HEADER: tatham.read_save}
WRITERS: dict[str, Callable[[Typed], str]] = {
    "text": grid.write,
    "puzzlink": puzzlink.write,
    "range": tatham.write_id,
    "pzprv3": pzprv3.write,
}


def parse(given: str) -> Typed:
    """The puzzle in a text of any known format. Raises FormatError."""
    text = plain_text(given)
    for header, read in READERS.items():
        if text.lstrip().startswith(header):
            return read(text)
    if pencilbox.XML_HEAD.match(text):
        return pencilbox.read_xml(text)
    if typed := pencilbox.read_text(text):
        return typed
    found = links.find(text)
    if not found:
        return grid.read(text)
    if (
        sum(1 for line in text.split("\n") if line.strip() and not re.search(r"[^\W\d_xXo]", line) and "`" not in line)
        > 1
    ):
        return grid.read(text)  # the link only says where the grid comes from
    found = links.with_puzzles(found) or found[:1]
    if len(found) > 1:
        raise FormatError("several-links", count=len(found))
    return links.read_wrapped(found[0], text)


def write(typed: Typed, to: str) -> str:
    """The puzzle in one of the WRITERS' formats, with no line end after it. Only pzprv3 holds marks."""
    if to not in WRITERS:
        raise FormatError("no-format", name=repr(to), known=", ".join(WRITERS))
    check_size(typed.rows, typed.cols if typed.clues else 0)
    for token in {token for row in typed.clues for token in row} - {".", "?"}:
        clue(number(token))
    return WRITERS[to](typed)
