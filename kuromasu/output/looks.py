"""The drawing options, checked once for the commands, the Python functions and the web page."""

import math
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypedDict, get_args

from kuromasu.errors import UsageError
from kuromasu.messages import listed
from kuromasu.options import cell_named, choice, number, plain, refuse_unknown
from vision.draw.look import PLAIN, Look, Notes, ShadingStyle, ViewName
from vision.draw.overlay import Place

STYLES: tuple[ShadingStyle, ...] = get_args(ShadingStyle)
VIEWS: tuple[ViewName, ...] = get_args(ViewName)
# Its captions name cells and say "upwards", so a walkthrough stands upright, with its rows and columns numbered.
WALKTHROUGH_LOOK = Look(view="straight", coordinates=True, caption=True)
LONGEST_LABEL, LONGEST_TEXT = 8, 500  # characters


class LookKeywords(TypedDict, total=False):
    """None leaves an option as it is by default."""

    color: str | tuple[int, int, int] | None
    opacity: float | None
    style: ShadingStyle | None
    view: ViewName | None
    coordinates: bool | None
    caption: bool | None
    ring: str | tuple[int, int] | Iterable[str | tuple[int, int]] | None
    label: str | Mapping[Any, object] | Iterable[str] | None  # {"r3c4": "A"}, {(3, 4): "A"} or ["r3c4=A"]
    text: str | None


def checked_look(given: LookKeywords, default: Look = PLAIN) -> Look:
    refuse_unknown(given, LookKeywords)
    colour, opacity, coordinates, caption = map(given.get, ("color", "opacity", "coordinates", "caption"))
    return replace(
        default,
        colour=default.colour if colour is None else _colour(colour),
        opacity=default.opacity if opacity is None else _opacity(opacity),
        style=choice("style", given.get("style") or default.style, STYLES),
        view=choice("view", given.get("view") or default.view, VIEWS),
        coordinates=default.coordinates if coordinates is None else bool(coordinates),
        caption=default.caption if caption is None else bool(caption),
        notes=Notes(_rings(given.get("ring") or ()), _labels(given.get("label") or ()), _text(given.get("text") or "")),
    )


def _rings(given: Any) -> tuple[Place, ...]:
    cells = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    is_pair = len(cells) == 2 and isinstance(cells[0], int)
    return tuple(dict.fromkeys(map(cell_named, [given] if is_pair else cells)))


def _labels(given: Any) -> tuple[tuple[Place, str], ...]:
    labels = {}
    items: Any = given.items() if isinstance(given, Mapping) else given
    for item in items if isinstance(items, Iterable) and not isinstance(items, str) else [items]:
        cell, *rest = item if isinstance(item, tuple) and len(item) == 2 else re.split("[=＝]", str(item), maxsplit=1)
        if not 1 <= len(text := _normalised(*rest) if rest else "") <= LONGEST_LABEL:
            raise UsageError("bad-cell-label", given=repr(item), limit=LONGEST_LABEL)
        labels[cell_named(cell)] = _drawable(text)
    return tuple(labels.items())


def _text(given: object) -> str:
    text = "\n".join(filter(None, map(_normalised, str(given).splitlines())))
    if len(text) > LONGEST_TEXT:
        raise UsageError("long-text", count=len(text), limit=LONGEST_TEXT)
    return text and _drawable(text)


def _normalised(text: object) -> str:
    return " ".join(unicodedata.normalize("NFC", str(text)).split())


def _drawable(text: str) -> str:
    from vision.draw.typeface import missing

    if letters := missing(text.replace("\n", "")):
        raise UsageError("letters", letters=listed(f"{letter!r} (U+{ord(letter):04X})" for letter in letters))
    return text


def _colour(given: Any) -> tuple[int, int, int]:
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


def _opacity(given: object) -> float:
    text = plain(given)
    share = number(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    if math.isnan(share) or not 0 <= share <= 1:
        raise UsageError("bad-opacity", given=repr(given))
    return share
