"""Puzzles as text: typed grids, links, game IDs and saved games.

`parse` turns text into a Typed, which holds clues and marks, and `write` does the reverse. Both raise FormatError,
whose key and values the caller turns into a message. `grid` reads grids that people type, and `apps` has the formats
of other puzzle programs.
"""

import re
from collections.abc import Callable

from solver.formats import grid
from solver.formats.apps import links, pencilbox, puzzlink, pzprv3, tatham
from solver.formats.apps.links import is_link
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
    wordless = [line for line in text.split("\n") if line.strip() and not re.search(r"[^\W\d_xXo]|`", line)]
    if not found or len(wordless) > 1:  # A link beside a grid only says where the grid comes from.
        return grid.read(text)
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
