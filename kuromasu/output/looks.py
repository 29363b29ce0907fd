"""The drawing options, checked once for the commands, the Python functions and the web page."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypedDict, get_args

from kuromasu.errors import UsageError
from kuromasu.options import choice, number, plain, refuse_unknown
from kuromasu.output.note_options import caption_text, cell_notes, colour_named
from vision.draw.look import NOTE_KINDS, PLAIN, Look, Notes, ShadingStyle, ViewName

STYLES: tuple[ShadingStyle, ...] = get_args(ShadingStyle)
VIEWS: tuple[ViewName, ...] = get_args(ViewName)
# Its captions name cells and say "upwards", so a walkthrough stands upright, with its rows and columns numbered.
WALKTHROUGH_LOOK = Look(view="straight", coordinates=True, caption=True)

Pair = tuple[int, int]
Cells = str | Pair | Iterable[str | Pair]
Spans = str | Pair | Iterable[str | Pair | tuple[Pair, Pair]]
Values = str | Mapping[Any, object] | Iterable[str]


class LookKeywords(TypedDict, total=False):
    """None leaves an option as it is by default."""

    color: str | tuple[int, int, int] | None
    opacity: float | None
    style: ShadingStyle | None
    view: ViewName | None
    coordinates: bool | None
    caption: bool | None
    ring: Cells | None
    fill: Spans | None  # "r3c4-r5c6" is a rectangle, and so is [((3, 4), (5, 6))].
    arrow: Spans | None
    sight: Cells | None
    label: Values | None  # {"r3c4": "A"}, {(3, 4): "A"} or ["r3c4=A"]
    mark: Values | None
    text: str | Iterable[str] | None


def checked_look(given: LookKeywords, default: Look = PLAIN) -> Look:
    refuse_unknown(given, LookKeywords)
    colour, opacity, coordinates, caption = map(given.get, ("color", "opacity", "coordinates", "caption"))
    return replace(
        default,
        colour=default.colour if colour is None else colour_named(colour),
        opacity=default.opacity if opacity is None else _opacity(opacity),
        style=choice("style", given.get("style") or default.style, STYLES),
        view=choice("view", given.get("view") or default.view, VIEWS),
        coordinates=default.coordinates if coordinates is None else bool(coordinates),
        caption=default.caption if caption is None else bool(caption),
        notes=_notes(given, default.notes),
    )


def split_marks(given: Sequence[str], command: str) -> tuple[list[str], list[str]]:
    """Returns each `--mark` without its colour, and those that are drawn: all for `annotate`, and else the coloured."""
    bare = [re.sub(r"\s*[:：][^=＝]*", "", mark, count=1) for mark in given]
    return bare, [mark for mark, same in zip(given, bare, strict=True) if command == "annotate" or mark != same]


def _notes(given: LookKeywords, earlier: Notes) -> Notes:
    values: Mapping[str, Any] = given
    on_cells = (note for kind in NOTE_KINDS for note in cell_notes(kind, values.get(kind) or ()))
    text = given.get("text")
    return Notes((*earlier.on_cells, *on_cells), earlier.text if text is None else caption_text(text))


def _opacity(given: object) -> float:
    text = plain(given)
    share = number(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    if math.isnan(share) or not 0 <= share <= 1:
        raise UsageError("bad-opacity", given=repr(given))
    return share
