"""How a made-up app draws the player's marks."""

from dataclasses import dataclass
from random import Random

from vision.evidence import Style
from vision.recognise.network import Kind
from vision.training.pages.apps.css import BLACK, WHITE, background, centred, rgb, shadow
from vision.training.pages.canvas import Colour, lightness, mix, shade, unlike
from vision.training.pages.design import Design, pick


@dataclass(frozen=True)
class MarkLook:
    """One kind of mark: the CSS of its cell, the HTML inside that cell, and its labels."""

    kind: Kind
    style: Style
    css: str = ""
    html: str = ""


def looks(random: Random, design: Design, clue_ground: Colour) -> dict[str, MarkLook | None]:
    """Returns the look of a shaded ("#"), an unshaded ("o") and an untouched (".") cell. None is a bare cell."""
    stones = not design.circle and 70 < lightness(design.ground) < 225 and random.random() < 0.3
    if stones:
        radius = random.uniform(0.28, 0.46)
        tones = {"#": shade(random, 0, 45, 8), "o": shade(random, 243, 255, 3)}
        glossy = random.getrandbits(32)
        return {mark: _disc(Random(glossy), design, tone, radius) for mark, tone in tones.items()} | {".": None}
    if clue_ground != design.ground and lightness(clue_ground) > lightness(design.ground) and random.random() < 0.6:
        # Undecided cells are grey, and a cell that is marked white gets the ground of the clues.
        cleared = MarkLook(Kind.EMPTY, Style.TINT, f"background:{rgb(clue_ground)};")
        return {"#": _fill(random, design, [design.ground, clue_ground]), "o": cleared, ".": None}

    tint = _tint(random, design.ground)
    shading = pick(random, fill=11, inset=1.5, disc=2, cross=1.5, hatched=0.7)
    shaded = _shaded(random, design, shading, [design.ground, tint])
    sign = pick(random, dot=5, tint=5, ring=1.5, cross=1.5 * (shading != "cross"), dash=0.4, none=1.5)
    has_placeholders = sign in ("none", "tint", "ring") and random.random() < 0.2
    untouched = _dot(random, design, random.uniform(0.03, 0.08)) if has_placeholders else None
    unshaded = None if sign == "none" else _unshaded(random, design, sign, tint)
    return {"#": shaded, "o": unshaded, ".": untouched}


def _tint(random: Random, ground: Colour) -> Colour:
    while True:
        tint = mix(ground, shade(random, 60, 255, random.choice([0, 110, 110, 110])), random.uniform(0.2, 0.9))
        if 10 <= abs(lightness(tint) - lightness(ground)) < 75:
            return tint


def _strong_colour(random: Random, design: Design, others: list[Colour]) -> Colour:
    """Returns a colour for shading that differs from all of those. Mostly it is near the ink's."""
    colour = mix(design.ink, design.ground, random.choice([0, 0, random.uniform(0, 0.6)]))
    if random.random() < 0.3:
        colour = unlike(random, design.ground, 60, 130)
    while any(abs(lightness(colour) - lightness(other)) < 35 for other in others):
        colour = unlike(random, design.ground, 35, 130)
    return colour


def _fill(random: Random, design: Design, others: list[Colour]) -> MarkLook:
    colour = _strong_colour(random, design, others)
    vivid = max(colour) - min(colour) > 60
    return MarkLook(Kind.EMPTY, Style.COLOUR if vivid else Style.SHADED, background(random, colour, 0.85))


def _shaded(random: Random, design: Design, shading: str, others: list[Colour]) -> MarkLook:
    if shading == "fill":
        return _fill(random, design, others)
    colour = _strong_colour(random, design, others)
    if shading == "disc":
        return _disc(random, design, colour, random.uniform(0.24, 0.45))
    if shading == "cross":
        return _cross(random, design, colour, random.uniform(0.25, 0.45))
    if shading == "inset":
        margin, radius = design.cell * random.uniform(0.05, 0.18), design.cell * random.choice([0, 0.08, 0.18])
        css = f"inset:{margin:.0f}px;border-radius:{radius:.0f}px;{background(random, colour)}"
    else:
        step = random.uniform(3, max(4, design.cell / 5))
        stripes = f"{rgb(colour)} 0 {step * random.uniform(0.3, 0.7):.1f}px,transparent 0 {step:.1f}px"
        css = f"inset:0;background:repeating-linear-gradient({random.choice([45, 135])}deg,{stripes})"
    return MarkLook(Kind.SCRIBBLE, Style.SHADED, html=f'<s style="{css}"></s>')


def _unshaded(random: Random, design: Design, sign: str, tint: Colour) -> MarkLook:
    if sign == "tint":
        return MarkLook(Kind.EMPTY, Style.TINT, background(random, tint, 0.9))
    colour = random.choice([design.ink, mix(design.ink, design.ground, 0.4), unlike(random, design.ground, 60, 130)])
    if sign == "dot":
        return _dot(random, design, 0.035 + 0.12 * random.random() ** 2, colour)
    if sign == "cross":
        return _cross(random, design, colour, random.uniform(0.09, 0.33))
    if sign == "dash":
        return MarkLook(Kind.DASH, Style.DASH, html=_shape(design.cell * random.uniform(0.2, 0.5), 2, colour, ""))
    side, line = design.cell * random.uniform(0.2, 0.55 if design.circle else 0.8), random.choice([1, 1.5, 2, 3])
    inside = random.choice([design.ground, design.ground, WHITE if lightness(design.ground) > 150 else design.ground])
    css = f"border-radius:50%;border:{min(line, side / 5):.1f}px solid {rgb(colour)}"
    return MarkLook(Kind.RING, Style.RING, html=_shape(side, side, inside, css))


def _dot(random: Random, design: Design, radius: float, colour: Colour | None = None) -> MarkLook:
    side, css = max(2, 2 * radius * design.cell), random.choice(["border-radius:50%"] * 3 + [""])
    colour = colour or mix(design.ink, design.ground, random.uniform(0, 0.55))
    return MarkLook(Kind.DOT, Style.DOT, html=_shape(side, side, colour, css))


def _disc(random: Random, design: Design, colour: Colour, radius: float) -> MarkLook:
    side, css = 2 * radius * design.cell, "border-radius:50%;"
    if random.random() < 0.4:
        gleam, rim = rgb(mix(colour, WHITE, random.uniform(0.15, 0.5))), rgb(mix(colour, BLACK, 0.18))
        css += f"background:radial-gradient(circle at 35% 30%,{gleam},{rgb(colour)} 45%,{rim});"
    css += shadow(random, 0.05 * design.cell) * (random.random() < 0.35)
    css += f"border:1px solid {rgb(mix(colour, BLACK, 0.6))};" * (random.random() < 0.25)
    return MarkLook(Kind.SCRIBBLE, Style.DISC, html=_shape(side, side, colour, css))


def _cross(random: Random, design: Design, colour: Colour, reach: float) -> MarkLook:
    length, width = 2.6 * reach * design.cell, max(1, min(random.uniform(0.03, 0.11), reach / 2.5) * design.cell)
    cap = random.choice([0, 9])
    bars = (_shape(length, width, colour, f"rotate:{angle}deg;border-radius:{cap}px") for angle in (45, -45))
    return MarkLook(Kind.CROSS, Style.CROSS, html="".join(bars))


def _shape(width: float, height: float, colour: Colour, css: str) -> str:
    """Returns a box in the middle of its cell."""
    return f'<s style="{centred(width, height)}background:{rgb(colour)};{css}"></s>'
