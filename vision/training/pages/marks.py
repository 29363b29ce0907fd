"""What a player does to a grid, in an app or with a pen."""

import math

import cv2
import numpy as np

from vision.arrays import Pixels, Points
from vision.recognise.network import Kind
from vision.training.pages.canvas import block, curve, fill, mix, oval, paint, rotated, shade, stroke
from vision.training.pages.ruling import ground
from vision.training.pages.sheet import Place, Sheet

FLAT = ("fill", "tint")
WHITE_KINDS = {"dot": Kind.DOT, "square": Kind.DOT, "ring": Kind.RING, "cross": Kind.CROSS, "dash": Kind.DASH}


class Player:
    """One player's marks are alike in size and manner."""

    def __init__(self, sheet: Sheet) -> None:
        random, look = sheet.random, sheet.look
        self.sheet, self.random, self.look, self.cell = sheet, random, look, look.cell
        self.shake = 0 if look.medium == "screen" else random.uniform(0.4, 1.3)
        self.size, self.angle = random.random(), random.uniform(0, math.pi)
        self.reach = random.uniform(0.36, 0.57)  # of the shading, which may run over the lines
        self.spacing = random.uniform(1.0, 3.6)  # of the hatching, in pen widths
        self.pen = look.pen_width * look.cell
        self.black = random.choice([look.ink, mix(look.ink, look.ground, random.uniform(0, 0.55))])
        if look.medium == "screen" and random.random() < 0.2:
            self.black = random.choice([(0, 0, 0), shade(random, 40, 200, 110)])
        self.tint = mix(look.ground, shade(random, 120, 255, 100), random.uniform(0.25, 0.9))
        self.layer = sheet.pen if self.shake else sheet.blank()

    def fills(self, marks: dict[Place, str]) -> None:
        """Flat fills, which lie under the lines."""
        for place, mark in marks.items():
            if (self.look.black if mark == "#" else self.look.white) in FLAT:
                ground(
                    self.sheet.pixels, self.look, self.sheet.lattice, place, self.black if mark == "#" else self.tint
                )
                self.sheet.cells[place].mark = mark

    def draw(self, marks: dict[Place, str]) -> None:
        for place, mark in marks.items():
            style, truth = self.look.black if mark == "#" else self.look.white, self.sheet.cells[place]
            if style in WHITE_KINDS:
                getattr(self, f"_{style}")(self.sheet.near(place, 0.055 * self.shake))
                truth.kind, truth.mark = WHITE_KINDS[style], mark
            elif mark == "#" and style not in FLAT:
                self._shade(self.layer, self.sheet.near(place, 0.03 * self.shake), style)
                truth.kind, truth.mark = Kind.SCRIBBLE, mark
        if self.look.white == "sight":
            self._sight_lines({place for place, mark in marks.items() if mark == "o"})
        if not self.shake:
            paint(self.sheet.pixels, self.layer, self.random.choice([self.look.ink, self.look.ink, self.black]))

    def rub_out(self, places: list[Place]) -> None:
        """Shading that has been erased leaves a faint, soft trace."""
        trace = self.sheet.blank()
        for place in places:
            self._shade(trace, self.sheet.near(place, 0.04), self.random.choice(["hatch", "solid", "spiral"]))
        soft = cv2.GaussianBlur(trace, (0, 0), self.random.uniform(0.7, 2.5))
        paint(self.sheet.pixels, soft, self.look.pen, self.random.uniform(0.06, 0.24))

    def finish(self, place: Place) -> None:
        """Strikes, ticks or rings a clue that is met."""
        random, done, centre = self.random, self.look.done, self.sheet.near(place, self.random.uniform(0, 0.05))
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
                    centre, random.uniform(0.3, 0.58), angle + turn, min(self.pen, 0.2 * self.look.text * self.cell)
                )
        self.sheet.cells[place].struck = done != "ring"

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

    def _dot(self, centre: Points) -> None:
        radius = (0.033 + 0.125 * self.size**2) * self.cell * self.random.gauss(1, 0.12 * self.shake)
        fill(self.layer, oval(centre, radius, radius * self.random.gauss(1, 0.12 * self.shake)))

    def _square(self, centre: Points) -> None:
        half = (0.04 + 0.12 * self.size**2) * self.cell
        block(self.layer, *(centre - half + 0.5), *(centre + half + 0.5))

    def _ring(self, centre: Points) -> None:
        self._loop(centre, (0.11 + 0.22 * self.size) * self.random.gauss(1, 0.1 * self.shake))

    def _cross(self, centre: Points) -> None:
        for angle in (0.8, -0.8):
            reach = (0.15 + 0.38 * self.size) * self.random.gauss(1, 0.12 * self.shake)
            self._line(centre, reach, self.random.gauss(angle, 0.13 * self.shake), self.pen)

    def _dash(self, centre: Points) -> None:
        reach = (0.12 + 0.2 * self.size) * self.random.gauss(1, 0.15 * self.shake)
        self._line(centre, reach, self.random.gauss(0, 0.14 * self.shake), self.pen)

    def _sight_lines(self, whites: set[Place]) -> None:
        """One stroke through each run of white cells, across or down. A cell with none gets a dash."""
        random, cells = self.random, self.sheet.cells
        for down, across in ((0, 1), (1, 0)):
            for row, col in sorted(whites):
                if (row - down, col - across) in whites or (random.random() < 0.4 and cells[row, col].mark != "o"):
                    continue
                run = [(row, col)]
                while (following := (run[-1][0] + down, run[-1][1] + across)) in whites:
                    run.append(following)
                if cells[row, col].mark == "o" and random.random() < 0.5:
                    continue
                middles, step = [self.sheet.near(place, 0.045) for place in run], np.array([across, down]) * self.cell
                reach = 0.45 + 0.35 * self.size  # some players start at the clue itself
                ends = [middles[0] - step * random.uniform(0.2, reach), middles[-1] + step * random.uniform(0.2, reach)]
                stroke(self.layer, curve([ends[0], *middles, ends[1]]), self.pen)
                for place in run:
                    cells[place].kind, cells[place].mark = Kind.DASH, "o"

    def _shade(self, layer: Pixels, centre: Points, style: str) -> None:
        random, reach = self.random, self.reach * self.random.gauss(1, 0.04 * self.shake) * self.cell
        if style == "coil" or (style == "solid" and self.spacing < 2.3):
            self._ink_over(layer, centre, 1.08 * reach, round_=style == "coil")
            return
        if style in ("inset", "disc"):
            fill(layer, oval(centre, 0.8 * reach, squareness=2 if style == "disc" else 30))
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
