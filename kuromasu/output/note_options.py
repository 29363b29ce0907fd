"""Parses the user's notes and colours. A note is its cells, then perhaps a colour, then perhaps a value.

r3c4        r1c1-r1c3:green        r3c4:#0af=A
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from kuromasu.errors import UsageError
from kuromasu.messages import listed
from kuromasu.options import CELL, MARK, cell_named, plain
from vision.draw.look import CellNote, NoteKind

LONGEST_LABEL, LONGEST_TEXT = 8, 500  # characters
DASH = r"(?:[-–—−]+>?|[>→:]|\.\.)"  # Word processors change a hyphen, and spreadsheets write a range with a colon.
CELLS = re.compile(rf"(?P<first>{CELL})(?:\s*{DASH}\s*(?P<last>{CELL}))?(?:\s*:\s*(?P<colour>.*))?", re.DOTALL)


def cell_notes(kind: NoteKind, given: Any) -> Iterator[CellNote]:
    """`given` is one note or several, as text or as Python values."""
    if kind in ("label", "mark"):
        return (_with_value(kind, item) for item in _items(given.items() if isinstance(given, Mapping) else given))
    items = _items(given)
    is_one = _is_pair(items) or (kind == "arrow" and _is_two_pairs(items))
    return (_note(kind, item) for item in ([items] if is_one else items))


def caption_text(given: object) -> str:
    """Each of several texts starts a line."""
    text = "\n".join(filter(None, (_normalised(line) for item in _items(given) for line in str(item).splitlines())))
    if len(text) > LONGEST_TEXT:
        raise UsageError("long-text", count=len(text), limit=LONGEST_TEXT)
    return text and _drawable(text)


def title_text(given: str) -> str:
    return caption_text(_normalised(given))


def colour_named(given: Any) -> tuple[int, int, int]:
    from PIL import ImageColor

    is_triple = isinstance(given, Sequence) and not isinstance(given, str)
    name = f"rgb({','.join(map(str, given))})" if is_triple else plain(given).replace(" ", "")
    for spelling in (name, f"#{name}"):  # People leave out the sign, since a shell starts a comment there.
        try:
            red, green, blue, *alpha = ImageColor.getrgb(spelling)
        except ValueError:
            continue
        if not alpha and max(red, green, blue) <= 255:
            return red, green, blue
    raise UsageError("bad-colour", given=repr(given))


def _items(given: Any) -> list[Any]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _is_pair(value: object) -> bool:
    return isinstance(value, tuple | list) and len(value) == 2 and isinstance(value[0], int)


def _is_two_pairs(value: object) -> bool:
    return isinstance(value, tuple | list) and len(value) == 2 and all(map(_is_pair, value))


def _note(kind: NoteKind, cells: Any, text: str = "") -> CellNote:
    colour = None
    if _is_two_pairs(cells):
        first, last = map(cell_named, cells)
    elif match := CELLS.fullmatch(plain(cells)):
        first, last = cell_named(match["first"]), cell_named(match["last"] or match["first"])
        colour = None if match["colour"] is None else colour_named(match["colour"])
    elif kind in ("fill", "arrow") and not isinstance(cells, tuple | list):
        raise UsageError(f"bad-{kind}", given=repr(cells))
    else:
        first = last = cell_named(cells)
    if kind == "arrow" and first == last:
        raise UsageError("bad-arrow", given=repr(cells))
    if kind not in ("fill", "arrow") and first != last:
        raise UsageError("bad-cell", given=repr(cells))
    return CellNote(kind, first, last, text, colour)


def _with_value(kind: NoteKind, item: object) -> CellNote:
    cells, *rest = item if isinstance(item, tuple) and len(item) == 2 else re.split("[=＝]", str(item), maxsplit=1)
    if kind == "mark":
        if not (rest and re.fullmatch(MARK, mark := plain(rest[0] or "."))):
            raise UsageError("bad-mark", given=repr(item))
        return _note(kind, cells, mark)
    if not 1 <= len(text := _normalised(*rest) if rest else "") <= LONGEST_LABEL:
        raise UsageError("bad-cell-label", given=repr(item), limit=LONGEST_LABEL)
    return _note(kind, cells, _drawable(text))


def _normalised(text: object) -> str:
    return " ".join(unicodedata.normalize("NFC", str(text)).split())


def _drawable(text: str) -> str:
    from vision.draw.typeface import missing

    if letters := missing(text.replace("\n", "")):
        raise UsageError("letters", letters=listed(f"{letter!r} (U+{ord(letter):04X})" for letter in letters))
    return text
