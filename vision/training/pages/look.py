"""The style of one page: its paper or screen, its lines, its print, and the player's habits."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Literal

from vision.training.pages.canvas import Colour, lightness, mix, shade
from vision.training.pages.handwriting import Hand
from vision.training.pages.typefaces import Face, Family

Medium = Literal["screen", "print", "drawn"]

PLAIN_FAMILY = Family("default", "sans", (None,), held_out=True)


@dataclass(frozen=True, eq=False)
class Materials:
    """What pages are drawn with. The defaults need no download."""

    families: tuple[Family, ...] = (PLAIN_FAMILY,)
    mnist: Path | None = None


@dataclass(frozen=True)
class Look:
    """Lengths are in cells."""

    medium: Medium
    cell: int  # in pixels
    page: Colour
    ground: Colour
    ink: Colour
    ruling: str  # lines, dashes, tiles, bevels, inner (no border), dots (at the crossings) or none
    line: Colour
    line_width: float
    frame: float  # its width, or 0 where the border is a line like the others
    boxes: int  # cells to the side of a box with thick lines; 1 for regions of any shape, 0 for none
    paper: str  # plain, lined, dotted or squared
    squares: int  # of the paper to a cell's side, or 0 where the grid ignores the paper's ruling
    face: Face
    script: bool  # the face imitates handwriting
    text: float  # the height of a printed digit
    circle: float  # the radius of a printed circle around each clue, or 0
    pen: Colour
    pen_width: float
    hand: Hand
    black: str
    white: str
    done: str  # what the player does to a clue that is met: nothing, strike, cross, tick or ring


def pick(random: Random, **weights: float) -> str:
    return random.choices(list(weights), list(weights.values()))[0]


def random_look(random: Random, materials: Materials, medium: Medium | None = None) -> Look:
    media: Sequence[Medium] = ("screen", "print", "drawn")
    medium = medium or random.choices(media, (28, 42, 30))[0]
    screen, drawn = medium == "screen", medium == "drawn"
    page, ground, ink = _screen_colours(random) if screen else _paper_colours(random)
    pen = _pen(random)
    paper = pick(random, plain=3, lined=1.5, dotted=1.3, squared=5) if drawn else "plain"
    squares = random.choice([0, 1, 1, 1, 2, 2, 2, 2, 3]) if paper in ("squared", "dotted") else 0
    if squares:  # a faint pencil along the paper's own lines would not show at all
        pen = mix(pen, (0, 0, 0), random.uniform(0.1, 0.5))
    if drawn:
        ruling = "none" if paper == "squared" and squares in (1, 2) and random.random() < 0.45 / squares else "lines"
    elif screen:
        ruling = pick(random, lines=52, dashes=9, tiles=22, bevels=4, inner=11, dots=2, none=2)
    else:
        ruling = pick(random, lines=80, dashes=12, tiles=2, inner=1, dots=1, none=4)
    # Lines run from the ink's own colour down to a few grey levels.
    line = mix(ground, ink, random.choice([1, random.uniform(0.3, 1), random.uniform(0.2, 0.6) ** 1.8]))
    if lightness(ground) < 235 and random.random() < 0.12 * screen:
        line = random.choice([(255, 255, 255), (0, 0, 0), shade(random, 0, 255, 80)])
    if abs(lightness(line) - lightness(ground)) < (9 if screen else 16):
        line = mix(ground, ink, 0.15)
    line_width = random.choice([0.015, 0.025, 0.03, 0.05, random.uniform(0.02, 0.1), random.uniform(0.02, 0.16)])
    framed = ruling in ("none", "dots") or (ruling != "inner" and random.random() < (0.1 if ruling == "tiles" else 0.6))
    family = random.choice(materials.families)
    circle = random.uniform(0.35, 0.47) * (not drawn and random.random() < 0.3)
    by_hand = {"hatch": 5, "crosshatch": 3, "spiral": 2, "coil": 2.5, "solid": 3, "cross": 0.4}
    return Look(
        medium=medium,
        cell=random.randint(32, 46),
        page=page,
        ground=ground,
        ink=ink,
        ruling=ruling,
        line=line,
        line_width=line_width,
        frame=framed * max(1.4 * line_width, random.triangular(0.03, 0.22, 0.05)),
        boxes=random.choice([0] * 9 + [1, 2, 3, 3, 3, 4]) * (ruling in ("lines", "dashes")),
        paper=paper,
        squares=squares,
        face=random.choice(family.faces),
        script=family.kind == "handwriting",
        text=random.uniform(0.3, 0.56) if circle else random.triangular(0.24, 0.78, 0.46),
        circle=circle,
        pen=pen,
        pen_width=random.triangular(0.022, 0.095, 0.04),
        hand=Hand(materials.mnist, random.gauss(0.03, 0.1), random.uniform(0.75, 1.2)),
        black=pick(random, fill=8, inset=1.2, disc=1, cross=0.6) if screen else pick(random, fill=2, **by_hand),
        white=pick(random, dot=5, square=1.5, tint=4, ring=1.5, cross=1.5, dash=0.4, none=1)
        if screen
        else pick(random, dot=3, ring=3, dash=2.5, sight=3.5, cross=1.5, none=1),
        done="nothing" if screen else pick(random, nothing=4, strike=4.5, cross=0.5, tick=1.3, ring=1.7),
    )


def _screen_colours(random: Random) -> tuple[Colour, Colour, Colour]:
    if random.random() < 0.3:
        ground = shade(random, 0, 75, random.choice([0, 25]))
        ink = shade(random, 150, 255, random.choice([0, 0, 60]))
    else:
        ground = random.choice([(255, 255, 255), shade(random, 190, 255), shade(random, 170, 255, 25)])
        ink = random.choice([(0, 0, 0), shade(random, 0, 90), shade(random, 20, 90, 90)])
    return random.choice([ground, ground, mix(ground, ink, 0.08), shade(random, 0, 255, 30)]), ground, ink


def _paper_colours(random: Random) -> tuple[Colour, Colour, Colour]:
    page = shade(random, 205, 255, 10)
    ground = page if random.random() < 0.85 else shade(random, 190, 255, 25)
    return page, ground, shade(random, 0, 70, 5) if random.random() < 0.88 else shade(random, 40, 100, 90)


def _pen(random: Random) -> Colour:
    blue = mix((20, 30, 110), (60, 90, 200), random.random())
    pencil, black, other = shade(random, 60, 150, 4), shade(random, 10, 60, 6), shade(random, 70, 120, 100)
    return random.choices([blue, pencil, black, other], [3, 4, 2.5, 0.7])[0]
