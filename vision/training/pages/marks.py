"""Draws a player's marks, as an app or a pen makes them."""

import math

import cv2
import numpy as np

from vision.arrays import Pixels, Points
from vision.evidence import Style
from vision.recognise.network import Kind
from vision.training.pages.canvas import (
    Colour,
    block,
    curve,
    fill,
    lightness,
    mix,
    oval,
    paint,
    rotated,
    shade,
    stamp,
    stroke,
    unlike,
)
from vision.training.pages.draft import Draft, Place, printed
from vision.training.pages.ruling import ground

FLAT = ("fill", "tint", "clear")
SIGNS = {
    "dot": (Kind.DOT, Style.DOT),
    "square": (Kind.DOT, Style.DOT),
    "ring": (Kind.RING, Style.RING),
    "cross": (Kind.CROSS, Style.CROSS),
    "dash": (Kind.DASH, Style.DASH),
}
RED = (240, 20, 20)  # An app draws a mark in this colour when it knows it to be wrong.


class Player:
    """One player, whose marks are alike in size and manner. `backing` is the colour behind the clues, if any."""

    def __init__(self, draft: Draft, backing: Colour | None) -> None:
        random, design = draft.random, draft.design
        self.draft, self.random, self.design, self.cell = draft, random, design, design.cell
        printed_too = design.black in ("fill", "inset") and design.medium == "print" and random.random() < 0.7
        self.shake = 0 if design.medium == "screen" or printed_too else random.uniform(0.4, 1.3)
        self.size, self.angle = random.random(), random.uniform(0, math.pi)
        # Shading reaches this far from the middle, which may be over the lines.
        self.reach = random.triangular(0.34, 0.66, 0.42)
        self.spacing = random.uniform(1.0, 3.6)  # Hatching is so many pen widths apart.
        self.pen = design.pen_width * design.cell
        self.disc = random.uniform(0.15, 0.45)  # This is a disc's radius.
        if design.black == "disc" and design.white in ("dot", "square"):  # No app makes its discs and its dots alike.
            self.size = min(self.size, math.sqrt((0.6 * self.disc - 0.04) / 0.125))
        self.black = random.choice([design.ink, mix(design.ink, design.ground, random.uniform(0, 0.68))])
        self.coloured = design.medium == "screen" and random.random() < 0.22
        if self.coloured:
            self.black = unlike(random, design.ground, 35, random.choice([0, 130, 130]))
        self.tint = backing if design.white == "clear" and backing else self._tint()
        while abs(lightness(self.black) - lightness(self.tint)) < 25 and design.white in FLAT:
            self.black, self.coloured = unlike(random, design.ground, 35, 130), True
        self.errors = 0.2 * (design.medium == "screen" and random.random() < 0.12)
        self.layer = draft.pen if self.shake else draft.blank()

    def _tint(self) -> Colour:
        """Returns a tint that still shows in a grey picture."""
        design, least = self.design, 9 if self.design.medium == "screen" else 18
        while True:
            tint = mix(design.ground, shade(self.random, 60, 255, 110), self.random.uniform(0.2, 0.9))
            if least <= abs(lightness(tint) - lightness(design.ground)) < 90:
                return tint

    def fills(self, marks: dict[Place, str]) -> None:
        """Draws the flat fills, which lie under the lines."""
        for place, mark in marks.items():
            if (self.design.black if mark == "#" else self.design.white) in FLAT:
                black = RED if self.random.random() < self.errors else self.black
                ground(self.draft.pixels, self.design, self.draft.lattice, place, black if mark == "#" else self.tint)
                vivid = self.coloured and max(self.black) - min(self.black) > 60
                self._record(
                    place, Kind.EMPTY, Style.TINT if mark == "o" else Style.COLOUR if vivid else Style.SHADED, mark
                )

    def placeholders(self, marks: dict[Place, str]) -> None:
        """Draws the page's own sign in every cell that holds nothing else."""
        random, design, layer = self.random, self.design, self.draft.blank()
        radius, drop = random.triangular(0.03, 0.085, 0.04) * self.cell, random.choice([0, 0, 0, 0.15]) * self.cell
        self.size = max(self.size, 0.85) if design.white == "dot" else self.size
        under_tints = random.random() < 0.5
        for place, truth in self.draft.cells.items():
            centre, mark = self.draft.centres[place] + (0, drop), marks.get(place)
            tinted = mark == "o" and design.white == "tint" and under_tints
            if truth.kind is Kind.EMPTY and (not mark or tinted or (mark == "o" and design.white == "none")):
                half = np.array((3 * radius, 0.02 * self.cell) if design.placeholder == "dash" else (radius, radius))
                fill(layer, oval(centre, half[0], half[1], 2 if design.placeholder == "dot" else 30))
                kind, style = SIGNS[design.placeholder]
                self._record(place, kind, Style.TINT if tinted else style, "o" if tinted else ".")
        paint(self.draft.pixels, layer, mix(design.ink, design.ground, random.choice([0, random.uniform(0, 0.6)])))

    def draw(self, marks: dict[Place, str]) -> None:
        for place, mark in marks.items():
            habit = self.design.black if mark == "#" else self.design.white
            if habit in SIGNS:
                getattr(self, f"_{habit}")(self.draft.near(place, 0.07 * self.shake), mark == "#")
                kind, style = SIGNS[habit]
                larger = style is Style.DOT and self.design.placeholder in ("dot", "square")
                self._record(place, kind, Style.DISC if larger else style, mark)
            elif habit == "disc":
                fill(
                    self.layer,
                    self._shaken(oval(self.draft.near(place, 0.04 * self.shake), self.disc * self.cell), 0.5),
                )
                self._record(place, Kind.SCRIBBLE if self.disc > 0.22 else Kind.DOT, Style.DISC, mark)
            elif mark == "#" and habit not in FLAT:
                self._shade(self.layer, self.draft.near(place, 0.035 * self.shake), habit)
                self._record(place, Kind.SCRIBBLE, Style.SHADED, mark)
        if self.design.white == "sight":
            self._sight_lines({place for place, mark in marks.items() if mark == "o"})
        if not self.shake:
            paint(self.draft.pixels, self.layer, self.random.choice([self.design.ink, self.black]))

    def stray(self, place: Place) -> None:
        """Draws a short line beside a cell's edge, where the pen has slipped. It means nothing."""
        random, turn = self.random, self.random.randrange(4) * math.pi / 2
        middle = rotated((random.uniform(-0.35, 0.35), random.uniform(0.3, 0.46)), turn) * self.cell
        angle = turn + random.choice([0, 0, random.uniform(0, 3)]) + random.gauss(0, 0.1)
        path = rotated([(-1, 0), (1, 0)], angle) * random.uniform(0.01, 0.14) * self.cell
        stroke(self.draft.pen, path + middle + self.draft.centres[place], min(self.pen, 1.5), random.randint(110, 255))

    def lasso(self) -> None:
        """Draws a long line around some cells. Where it crosses an empty cell, that cell's style is ambiguous."""
        random, lattice, mask = self.random, self.draft.lattice, self.draft.blank()
        row, col = random.uniform(0, lattice.rows), random.uniform(0, lattice.cols)
        outline = oval((round(col), round(row)), random.randint(1, 3) - 0.1, random.randint(1, 2) - 0.1, 4)[::2]
        path = curve(self._shaken(outline[: random.randint(6, 16)], 0.07))
        stroke(mask, lattice.at(path[:, 1], path[:, 0]), self.pen)
        np.maximum(self.draft.pen, mask, out=self.draft.pen)
        for place, truth in self.draft.cells.items():
            middle = cv2.getRectSubPix(mask, (self.cell // 2,) * 2, self.draft.centres[place].tolist())
            if truth.style is Style.NONE and not truth.text and middle.any():
                truth.style = None

    def _record(self, place: Place, kind: Kind, style: Style, mark: str) -> None:
        truth = self.draft.cells[place]
        truth.kind, truth.style, truth.mark = kind, style, mark

    def rub_out(self, places: list[Place]) -> None:
        """Draws the faint, soft trace that erased shading leaves."""
        trace = self.draft.blank()
        for place in places:
            self._shade(trace, self.draft.near(place, 0.04), self.random.choice(["hatch", "solid", "spiral", "zigzag"]))
        soft = cv2.GaussianBlur(trace, (0, 0), self.random.uniform(0.7, 2.5))
        paint(self.draft.pixels, soft, self.design.pen, self.random.uniform(0.05, 0.2))

    def finish(self, place: Place) -> None:
        """Strikes, ticks or rings a clue that is met."""
        random, done, centre = self.random, self.design.done, self.draft.near(place, self.random.uniform(0, 0.05))
        if done == "ring":
            self._loop(centre, random.uniform(0.33, 0.48))
        elif done == "tick":
            corner = centre + np.array([random.uniform(0.12, 0.32), random.choice([-0.25, -0.25, 0.3])]) * self.cell
            tick = np.array([(-0.3, -0.1), (0, 0.35), (0, 0.35), (0.6, -0.6)]) * random.uniform(0.2, 0.45)
            stroke(self.layer, curve(self._shaken(tick, 0.015) * self.cell + corner), self.pen)
        else:
            angle = random.gauss(-0.85, 0.25) if self.size < 0.7 else self.angle + random.gauss(0, 0.15)
            for turn in (0, math.pi / 2)[: 1 + (done == "cross")]:
                self._line(
                    centre, random.uniform(0.3, 0.58), angle + turn, min(self.pen, 0.2 * self.design.text * self.cell)
                )
        self.draft.cells[place].struck = True

    def _shaken(self, points: Points, by: float) -> Points:
        return np.asarray(points + np.reshape([self.random.gauss(0, by * self.shake) for _ in points.flat], (-1, 2)))

    def _line(self, centre: Points, reach: float, angle: float, pen: float) -> None:
        path = self._shaken(rotated([(-reach, 0), (0, 0), (reach, 0)], angle), 0.015)
        stroke(self.layer, curve(path) * self.cell + centre, pen)

    def _loop(self, centre: Points, radius: float) -> None:
        random, wobble = self.random, 0.06 * self.shake
        angles = np.linspace(0, 2 * math.pi * (1 + random.uniform(-1.2, 2.5) * wobble), 24)
        radii = radius * self.cell * (1 + random.gauss(0, 1.5 * wobble) * (angles / 6 - 0.5))
        path = np.column_stack([np.cos(angles) * random.gauss(1, wobble), np.sin(angles)]) * radii[:, None]
        stroke(self.layer, rotated(path, random.uniform(0, 7)) + centre, self.pen)

    def _dot(self, centre: Points, _: bool) -> None:
        random = self.random
        radius = (0.04 + 0.125 * self.size**2) * self.cell * random.gauss(1, 0.12 * self.shake)
        # A biro makes a dot with a flick or a tiny loop.
        if self.shake and self.spacing > 2.2 and random.random() < 0.75:
            turns = np.linspace(0, random.uniform(4, 13), 14) + random.uniform(0, 7)
            path = np.column_stack([np.cos(turns), random.uniform(0.5, 1) * np.sin(turns)]) * min(
                radius, 0.1 * self.cell
            )
            path *= np.linspace(random.uniform(0.3, 1), 1, 14)[:, None]
            stroke(self.layer, rotated(path, self.angle) + centre, self.pen)
        else:
            fill(self.layer, oval(centre, radius, radius * random.gauss(1, 0.12 * self.shake)))

    def _square(self, centre: Points, _: bool) -> None:
        half = (0.04 + 0.12 * self.size**2) * self.cell
        block(self.layer, *(centre - half + 0.5), *(centre + half + 0.5))

    def _ring(self, centre: Points, _: bool) -> None:
        self._loop(centre, (0.08 + 0.25 * self.size + 0.11 * self.size**6) * self.random.gauss(1, 0.1 * self.shake))

    def _cross(self, centre: Points, shading: bool) -> None:
        """A cross that shades a cell tends to fill it."""
        size = 0.3 + 0.65 * self.reach * self.size**0.5 if shading else 0.13 + 0.38 * self.size**1.5
        for angle in (0.8, -0.8):
            reach = size * self.random.gauss(1, 0.12 * self.shake)
            self._line(centre, reach, self.random.gauss(angle, 0.13 * self.shake), self.pen)

    def _dash(self, centre: Points, _: bool) -> None:
        reach = (0.12 + 0.2 * self.size) * self.random.gauss(1, 0.15 * self.shake)
        self._line(centre, reach, self.random.gauss(0, 0.14 * self.shake), self.pen)

    def _zigzag(self) -> Points:
        """Returns a path, in cells, of a few quick strokes to and fro. They are pointed, arched or looped."""
        random = self.random
        count = random.randint(4, 6) + round(random.uniform(0, 6) * self.size)
        heights = np.array([random.uniform(0.45, 1) for _ in range(count)]) * np.linspace(
            1, random.uniform(0.2, 1.3), count
        )
        ys = heights * (-1) ** (np.arange(count) + random.randrange(2))
        xs = np.cumsum([random.uniform(0.4, 1.4) for _ in range(count)])
        points, looped = [], random.choice([0, 0, 0.3, 0.8, 0.8])
        for x, y in zip(xs, ys, strict=True):
            if random.random() < looped:
                points += [(x + 0.9, 0.7 * y), (x, y), (x - 0.6, 0.6 * y)]
            else:
                points += [(x, y)] * random.choice([1, 2, 2])
        path = curve(points)
        path = (path - path.min(axis=0)) / np.ptp(path, axis=0) - 0.5
        path[:, 0] -= path[:, 1] * random.gauss(0.55, 0.4)
        path = rotated(path, random.gauss(0, 0.3) + (self.angle if self.spacing > 2.9 else 0))
        extent = [min(self.reach * random.uniform(0.95, 1.75), 0.95) for _ in "xy"]
        return np.asarray(((path - path.min(axis=0)) / np.ptp(path, axis=0) - 0.5) * extent)

    def _sight_lines(self, whites: set[Place]) -> None:
        """Draws one stroke through each run of white cells, across or down. A lone cell gets a dash."""
        random, cells = self.random, self.draft.cells
        for down, across in ((0, 1), (1, 0)):
            for row, col in sorted(whites):
                if (row - down, col - across) in whites or (random.random() < 0.4 and cells[row, col].mark != "o"):
                    continue
                run = [(row, col)]
                while (following := (run[-1][0] + down, run[-1][1] + across)) in whites:
                    run.append(following)
                if cells[row, col].mark == "o" and random.random() < 0.5:
                    continue
                middles, step = [self.draft.near(place, 0.045) for place in run], np.array([across, down]) * self.cell
                reach = 0.45 + 0.35 * self.size  # Some players start at the clue itself.
                ends = [middles[0] - step * random.uniform(0.2, reach), middles[-1] + step * random.uniform(0.2, reach)]
                stroke(self.layer, curve([ends[0], *middles, ends[1]]), self.pen)
                for place in run:
                    self._record(place, Kind.DASH, Style.DASH, "o")

    def _shade(self, layer: Pixels, centre: Points, style: str) -> None:
        random, reach = self.random, self.reach * self.random.gauss(1, 0.04 * self.shake) * self.cell
        if style == "coil" or (style == "solid" and self.spacing < 2.3):
            self._ink_over(layer, centre, 1.08 * reach, round_=style == "coil")
            return
        if style == "inset":
            fill(layer, oval(centre, 0.8 * reach * self.size**0.2, 0.8 * reach, squareness=30))
            return
        if style == "hash":
            stamp(layer, printed(self.design.face, "#" * round(self.spacing), reach, 0.85 * self.cell), centre)
            return
        if style in ("zigzag", "tangle"):
            for turn in (0, random.uniform(0.5, 2.5))[: 1 + (random.random() < (0.8 if style == "tangle" else 0.12))]:
                stroke(layer, rotated(self._zigzag(), turn) * self.cell + centre, min(self.pen, 0.07 * self.cell))
            return
        pen = self.pen * (1.8 if style == "solid" else 1)
        gap = min(max(pen * (0.9 if style == "solid" else self.spacing), 1.5), 0.19 * self.cell)
        if style == "spiral":
            angles = np.linspace(0, 2 * math.pi * reach / gap, int(16 * reach / gap))
            radii = angles / angles[-1] * (reach - pen / 2) + gap / 3 * np.sin(angles * random.uniform(0.1, 0.9))
            path = np.column_stack([np.cos(angles), np.sin(angles)]) * radii[:, None]
            stroke(layer, rotated(self._shaken(path, 0.1 * gap), random.uniform(0, 7)) + centre, pen)
            return
        for turn in (0, random.uniform(1, 2))[: 1 + (style == "crosshatch")]:
            across = np.arange(-1.3 * reach, 1.3 * reach, gap)
            zigzag = np.column_stack([1.4 * reach * (-1) ** np.arange(len(across)), across])
            path = rotated(zigzag, self.angle + turn + random.gauss(0, 0.15)).clip(-reach, reach)
            stroke(layer, self._shaken(path, 0.035 * self.cell) + centre, pen, random.randint(200, 255))

    def _ink_over(self, layer: Pixels, centre: Points, reach: float, round_: bool) -> None:
        """A felt pen's strokes run together, and leave a ragged edge and a few slivers of paper."""
        random = self.random
        outline = oval((0, 0), reach, squareness=2 if round_ else 8)
        ragged = self._shaken(curve([*outline, outline[0]])[::2], (0.004 if round_ else 0.025) * self.cell)
        fill(layer, ragged + centre, random.randint(225, 255))
        if round_:
            stroke(
                layer, rotated(oval((0, 0), reach)[: random.randint(3, 12)], random.uniform(0, 7)) + centre, self.pen
            )
        for _ in range(random.randint(1, 7) if round_ else random.randint(0, 4)):
            if round_:
                path = rotated(oval((0, 0), random.uniform(0.1, 0.85) * reach), random.uniform(0, 7))
                path = path[: random.randint(4, 20)]
            else:
                path = rotated([(1, 0), (random.uniform(0, 0.7), 0)], self.angle)
                path[:, 1] += random.uniform(-0.7, 0.7)
                path = path.clip(-1, 1) * reach * random.choice([1, -1])
            stroke(layer, path + centre, 1, random.randint(40, 200))
