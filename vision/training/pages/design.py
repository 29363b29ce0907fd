"""Chooses the style of one page: its paper or screen, its lines, its print, and the player's habits."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal

from vision.detect.network import MAX_ASPECT
from vision.training.pages.canvas import Colour, lightness, mix, shade
from vision.training.pages.handwriting import Hand, Samples
from vision.training.pages.typefaces import Face, Family

Medium = Literal["screen", "print", "drawn"]

PLAIN_FAMILY = Family("default", "sans", (None,), held_out=True)


@dataclass(frozen=True, eq=False)
class Materials:
    """The typefaces and handwriting that pages are drawn with. The defaults need no download."""

    families: tuple[Family, ...] = (PLAIN_FAMILY,)
    handwriting: Samples | None = None


@dataclass(frozen=True)
class Design:
    """The style of one page. Lengths are in cells."""

    medium: Medium
    cell: int  # This is the short side of a cell, in pixels.
    page: Colour
    ground: Colour
    ink: Colour
    ruling: str  # It is lines, dashes, tiles, bevels, inner (no border), dots (at the crossings), ascii or none.
    roundness: int  # This is a tile's `squareness`, as `oval` takes it. 0 gives sharp corners.
    oblong: float  # This is a cell's width over its height.
    line: Colour
    line_width: float
    frame: float  # This is the frame's width, or 0 if the border is a line like the others.
    boxes: int  # Thick lines enclose boxes of so many cells each way. 1 gives regions of any shape, and 0 none.
    paper: str  # It is plain, lined, dotted or squared.
    squares: int  # A cell spans so many of the paper's squares, or 0 if the grid ignores them.
    furniture: str  # This touches the grid and is not part of it: nothing, keypad, window, headers or spreadsheet.
    face: Face
    script: bool  # The typeface imitates handwriting.
    text: float  # This is the height of a printed digit.
    aligned: tuple[float, float]  # Print lies at this position in its cell, across and down, from -1 to 1.
    circle: float  # This is the radius of a printed circle around each clue, or 0.
    pen: Colour
    pen_width: float
    hand: Hand
    black: str
    white: str
    placeholder: str  # The page itself puts this in every empty cell: nothing, dot, square or dash.
    finish: str  # This filter is applied to the picture: nothing, grey, edges, overexposed, night or dithered.
    done: str  # The player does this to a clue that is met: nothing, strike, cross, tick or ring.


DesignFilter = Callable[[Design], bool]


def any_design(design: Design) -> bool:
    return True


def is_unframed_screen(design: Design) -> bool:
    return design.medium == "screen" and not design.frame


def has_loose_tiles(design: Design) -> bool:
    """Whether the cells are tiles that may lie on the page itself, so that nothing outlines the grid."""
    stand_out = abs(lightness(design.page) - lightness(design.ground)) > 12
    return is_unframed_screen(design) and design.ruling == "tiles" and stand_out


def first_accepted(draw: Callable[[], Design], accepts: DesignFilter) -> Design:
    """Rejection sampling: draws designs until the filter accepts one."""
    return next(filter(accepts, iter(draw, None)))


def pick(random: Random, **weights: float) -> str:
    return random.choices(list(weights), list(weights.values()))[0]


def random_design(random: Random, materials: Materials, medium: Medium | None = None) -> Design:
    media: Sequence[Medium] = ("screen", "print", "drawn")
    medium = medium or random.choices(media, (23, 53, 24))[0]
    screen, drawn = medium == "screen", medium == "drawn"
    page, ground, ink = _screen_colours(random) if screen else _paper_colours(random)
    pen = _pen(random)
    paper = pick(random, plain=3, lined=1.5, dotted=1.3, squared=5) if drawn else "plain"
    squares = random.choice([0, 1, 1, 1, 2, 2, 2, 2, 3]) if paper in ("squared", "dotted") else 0
    if squares:  # A faint pencil along the paper's own lines would not show at all.
        pen = mix(pen, (0, 0, 0), random.uniform(0.1, 0.5))
    if drawn:
        ruling = "none" if paper == "squared" and squares in (1, 2) and random.random() < 0.45 / squares else "lines"
    elif screen:
        ruling = pick(random, lines=55, dashes=7, tiles=20, bevels=3, inner=7, dots=1, ascii=6, none=2)
    else:
        ruling = pick(random, lines=80, dashes=12, tiles=2, inner=1, dots=1, none=4)
    # Lines range from the colour of the ink down to a few grey levels from the background.
    line = mix(ground, ink, random.choice([1, random.uniform(0.3, 1), random.uniform(0.2, 0.6) ** 1.8]))
    if lightness(ground) < 235 and random.random() < 0.12 * screen:
        line = random.choice([(255, 255, 255), (0, 0, 0), shade(random, 0, 255, 80)])
    if abs(lightness(line) - lightness(ground)) < (9 if screen else 16):
        line = mix(ground, ink, 0.15)
    if ruling == "ascii":
        line, page = ink, ground
    line_width = random.choice([0.015, 0.025, 0.03, 0.05, random.uniform(0.02, 0.1), random.uniform(0.02, 0.16)])
    framed = ruling in ("none", "dots") or (ruling != "inner" and random.random() < (0.1 if ruling == "tiles" else 0.6))
    furniture = "nothing"
    if not drawn and ruling not in ("none", "inner") and random.random() < (0.58 if screen else 0.16):
        lined, windowed = ruling == "lines", screen and ruling != "ascii"
        furniture = pick(random, keypad=9, window=3 * windowed, headers=1.5 * lined, spreadsheet=4 * lined)
    if ruling == "ascii":
        framed, line_width = False, random.uniform(0.025, 0.06)
    table = furniture in ("headers", "spreadsheet") or (ruling in ("lines", "ascii") and random.random() < 0.1)
    table = table and not drawn
    family = random.choice(materials.families)
    circle = random.uniform(0.35, 0.47) * (not drawn and not table and ruling != "ascii" and random.random() < 0.27)
    oblong = 1.0
    if not squares and not circle and random.random() < (0.55 if table or ruling == "ascii" else 0.1):
        oblong = random_oblong(random) if table else random.choice([random.uniform(0.7, 1.3), random.uniform(1, 1.6)])
    text = random.uniform(0.3, 0.56) if circle else random.triangular(0.24, 0.8, 0.46)
    if table or ruling == "ascii":
        text = random.uniform(0.21, 0.5)
    if slim := max(oblong, 1 / oblong) > 2.2:  # An office program makes a row only as high as its text needs.
        text = random.uniform(0.33, 0.66)
    black, white = _marking_styles(random, screen, ruling)
    if white == "clear" and max(ground) - min(ground) > 14:  # Apps that clear a cell leave the undecided ones grey.
        white = "tint"
    placeholder = "nothing"
    if not drawn and random.random() < (0.4 if ruling == "ascii" else 0.14 if screen else 0.02):
        placeholder = pick(random, dot=6, square=1, dash=1)
        white = pick(random, none=4, tint=1, ring=1, cross=black != "cross", dot=black != "disc")
    flat_white = white in ("tint", "clear")
    return Design(
        medium=medium,
        cell=random.randint(24, 32) if slim else random.randint(32, 46),
        page=page,
        ground=ground,
        ink=ink,
        ruling=ruling,
        roundness=random.choice([0, 0, 0, 2, 2, 4, 6, 10]),
        oblong=oblong,
        line=line,
        line_width=min(line_width, 0.035) if furniture == "spreadsheet" else line_width,
        frame=framed * max(1.4 * line_width, random.triangular(0.03, 0.22, 0.05)),
        boxes=random.choice([0] * 9 + [1, 2, 3, 3, 3, 3, 4]) * (ruling in ("lines", "dashes") and not table),
        paper=paper,
        squares=squares,
        furniture=furniture,
        face=random.choice(family.faces),
        script=family.kind == "handwriting",
        text=text,
        aligned=(_alignment(random), _alignment(random)) if table and ruling != "ascii" else (0, 0),
        circle=circle,
        pen=pen,
        pen_width=random.triangular(0.02, 0.105, 0.035) if random.random() < 0.96 else random.uniform(0.1, 0.14),
        hand=Hand(materials.handwriting, random.getrandbits(32), random.gauss(0.05, 0.14), random.uniform(0.7, 1.25)),
        black=black,
        white=white,
        placeholder=placeholder,
        finish=_finish(random, screen, flat_white),
        done="nothing" if screen else pick(random, nothing=7, strike=4.5, cross=0.5, tick=1.3, ring=1.7),
    )


def random_oblong(random: Random) -> float:
    """Returns the width of a table's cell over its height. Most such cells are wide, and some are tall."""
    aspect = math.exp(random.uniform(0, math.log(MAX_ASPECT)))
    return aspect if random.random() < 0.75 else 1 / aspect


def _alignment(random: Random) -> float:
    return random.choice([-1, 0, 1, random.uniform(-1, 1)])


def _finish(random: Random, screen: bool, tinted: bool) -> str:
    """The harsher filters are left out where they would erase a player's tints."""
    harsh = 4 * (not tinted)
    return pick(random, nothing=82, grey=10, edges=harsh, overexposed=harsh, night=3 * screen, dithered=3 * screen)


def _marking_styles(random: Random, screen: bool, ruling: str) -> tuple[str, str]:
    """Returns how the player shades a cell, and how they mark one white. `clear` gives it the clues' background."""
    if ruling == "ascii":
        return pick(random, hash=2, inset=2, cross=1), pick(random, dot=2, ring=1, none=2)
    if screen or random.random() < 0.12:  # Paper may show a printed screenshot, or a printed answer.
        black = pick(random, fill=8, inset=1, disc=2, cross=1.5)
        crosses = 1.5 * (black != "cross")
        return black, pick(random, dot=5, square=1.5, tint=4, clear=2.5, ring=1.5, cross=crosses, dash=0.4, none=2.5)
    black = pick(random, hatch=4, crosshatch=2, spiral=1.5, coil=2, solid=3, zigzag=8, tangle=2, disc=0.7, cross=1)
    return black, pick(random, dot=4.5, ring=3, dash=2, sight=3, cross=1.5 * (black != "cross"), none=2)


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
    return page, ground, shade(random, 0, 90, 5) if random.random() < 0.85 else shade(random, 40, 120, 100)


def _pen(random: Random) -> Colour:
    blue = mix((20, 30, 110), (60, 90, 200), random.random())
    pencil, black, other = shade(random, 60, 150, 4), shade(random, 10, 60, 6), shade(random, 70, 120, 100)
    return random.choices([blue, pencil, black, other], [3, 4, 2.5, 0.7])[0]
