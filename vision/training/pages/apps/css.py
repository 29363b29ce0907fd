"""Small helpers for writing random CSS."""

import base64
from functools import lru_cache
from random import Random

from vision.training.pages.canvas import Colour, lightness, mix
from vision.training.pages.typefaces import Face

WHITE, BLACK = (255, 255, 255), (0, 0, 0)


def rgb(colour: Colour) -> str:
    return "rgb({} {} {})".format(*colour)


def legible_on(ground: Colour, preferred: Colour) -> Colour:
    """Returns the preferred ink if it stands out on that ground, and otherwise black or white."""
    if abs(lightness(ground) - lightness(preferred)) > 80:
        return preferred
    return BLACK if lightness(ground) > 115 else WHITE


def background(random: Random, colour: Colour, flat: float = 0.75) -> str:
    """Returns a declaration that fills a box: flat with that probability, and otherwise with a gradient."""
    if random.random() < flat:
        return f"background:{rgb(colour)};"
    light, dark = (rgb(mix(colour, end, random.uniform(0.02, 0.14))) for end in (WHITE, BLACK))
    shape = random.choice(["linear-gradient(", "linear-gradient(135deg,", "radial-gradient(circle at 35% 30%,"])
    return f"background:{shape}{light},{dark});"


def shadow(random: Random, size: float) -> str:
    down, blur, opacity = size * random.uniform(0, 1), size * random.uniform(0, 2), random.uniform(0.1, 0.5)
    return f"box-shadow:0 {down:.1f}px {blur:.1f}px rgb(0 0 0/{opacity:.2f});"


def placed(left: float, top: float, width: float, height: float) -> str:
    return f"position:absolute;left:{left:.0f}px;top:{top:.0f}px;width:{width:.0f}px;height:{height:.0f}px;"


def centred(width: float, height: float) -> str:
    """Returns the declarations that give a box that size, in the middle of its parent."""
    corner = f"left:calc(50% - {width / 2:.1f}px);top:calc(50% - {height / 2:.1f}px);"
    return f"{corner}width:{width:.1f}px;height:{height:.1f}px;"


def family(face: Face) -> str:
    return "sans-serif" if face is None else f"'{face.stem}'"


@lru_cache(maxsize=64)
def font_face(face: Face) -> str:
    """Returns the rule that defines `family(face)`. The font is inlined, so the browser needs no access to files."""
    if face is None:
        return ""
    return (
        f"@font-face{{font-family:{family(face)};src:url(data:;base64,{base64.b64encode(face.read_bytes()).decode()})}}"
    )
