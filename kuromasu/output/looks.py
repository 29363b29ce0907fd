"""The drawing options, checked once for the commands, the Python functions and the web page."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypedDict, get_args

from kuromasu.errors import UsageError
from kuromasu.options import choice, number, plain, refuse_unknown
from vision.draw.look import PLAIN, Look, Style, View

STYLES: tuple[Style, ...] = get_args(Style)
VIEWS: tuple[View, ...] = get_args(View)
# Its captions name cells and say "upwards", so a walkthrough stands upright, with its rows and columns numbered.
WALKTHROUGH_LOOK = Look(view="straight", coordinates=True, caption=True)


class LookKeywords(TypedDict, total=False):
    """None leaves an option as it is by default."""

    color: str | tuple[int, int, int] | None
    opacity: float | None
    style: Style | None
    view: View | None
    coordinates: bool | None
    caption: bool | None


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
    )


def _colour(given: Any) -> tuple[int, int, int]:
    from PIL import ImageColor

    is_triple = isinstance(given, Sequence) and not isinstance(given, str)
    name = f"rgb({','.join(map(str, given))})" if is_triple else plain(given).replace(" ", "")
    for spelling in (name, f"#{name}"):  # a shell takes an unquoted # for a comment, so people leave it out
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
