"""Draws one clean cell with the edges of its neighbours, as a press, an app or a pencil would."""

import math
from dataclasses import dataclass
from pathlib import Path
from random import Random

import cv2
import numpy as np

from vision.arrays import Pixels
from vision.recognise.network import Kind
from vision.training.typefaces import set_text

CELL = 64
CANVAS = 104
MIDDLE = CANVAS / 2 - 0.5
SHIFT = 4  # OpenCV's fixed-point bits, for placing shapes between pixels
KIND_SHARES = {
    Kind.EMPTY: 13, Kind.NUMBER: 62, Kind.QUESTION: 1.5, Kind.CIRCLE: 2, Kind.RING: 2.5,
    Kind.DOT: 6, Kind.SCRIBBLE: 4, Kind.CROSS: 2.5, Kind.OTHER: 6.5,
}  # fmt: skip
UNLIKE_DIGITS = "ACEFHKMNPRUVWYadefhkmnpruvwy#%&@$=<>"


@dataclass
class Printed:
    pixels: Pixels
    kind: Kind
    number: int | None = None
    circled: bool = False
    detail: float = 0.6  # the height of the finest thing that must stay legible, in cells


class Press:
    """Prints a cell in one random style."""

    def __init__(self, random: Random, face: Path) -> None:
        self.random, self.face = random, face
        self.paper = random.choice([255, 255, random.randint(170, 255)])
        self.ink = random.choice([0, random.randint(0, 70), random.randint(0, self.paper - 90)])
        self.canvas = np.full((CANVAS, CANVAS), self.paper, np.uint8)
        self.circles = random.random() < 0.3
        self.radius = random.uniform(0.35, 0.47)
        self.pen = random.choice([1, 1, 2, 2, 3, 4])
        self.tiles = random.random() < 0.08

    def cell(self) -> Printed:
        kind = self.random.choices(list(KIND_SHARES), list(KIND_SHARES.values()))[0]
        self._grounds(kind)
        if self.random.random() < 0.15:
            self._show_through()
        self._lines()
        printed = Printed(self.canvas, kind)
        if kind is Kind.NUMBER:
            printed.number = self._number()
            printed.circled, printed.detail = self.circles, self._clue(str(printed.number))
        elif kind is Kind.QUESTION:
            printed.detail = self._clue("?")
        elif kind is Kind.CIRCLE:
            self._circle(0, 0)
        elif kind is Kind.DOT:
            printed.detail = self._dot()
        elif kind is Kind.RING:
            self._ring()
        elif kind is Kind.SCRIBBLE:
            self._scribble(0, 0)
        elif kind is Kind.CROSS:
            self._cross()
        elif kind is Kind.OTHER:
            self._other()
        if self.random.random() < 0.06:
            self._speck()
        return printed

    def _number(self) -> int:
        low, high = self.random.choices([(1, 9), (10, 19), (20, 39), (40, 99), (0, 0)], [55, 25, 10, 9, 1])[0]
        return self.random.randint(low, high)

    def _grounds(self, kind: Kind) -> None:
        random = self.random
        tint, busy = random.randint((self.paper + self.ink) // 2 + 20, 255), random.random() < 0.4
        for x in (-1, 0, 1):
            for y in (-1, 0, 1):
                own, chance = x == y == 0, random.random()
                if self.tiles or (busy and chance < 0.3):
                    self._fill(x, y, tint if random.random() < 0.7 else random.randint(tint, 255))
                if busy and chance > 0.8 and (not own or kind is Kind.EMPTY):
                    if own or random.random() < 0.7:
                        self._fill(x, y, random.choice([self.ink, random.randint(0, 130)]))
                    else:
                        self._scribble(x, y)
                elif self.circles and not own and random.random() < 0.25:
                    self._circle(x, y)
        if kind is Kind.NUMBER and random.random() < 0.05:  # a clue on a tile of its own colour
            ground = random.randint(0, 150)
            self._fill(0, 0, ground)
            self.ink, self.circles = (255 if ground < 70 or random.random() < 0.5 else 0), False

    def _fill(self, x: int, y: int, grey: int) -> None:
        half = 0.5 - self.tiles * (0.02 + self.pen * 0.015)
        corners = self._point(x - half, y - half), self._point(x + half, y + half)
        cv2.rectangle(self.canvas, *corners, grey, -1, cv2.LINE_AA, SHIFT)

    def _lines(self) -> None:
        random = self.random
        if self.tiles or random.random() < 0.04:
            return
        grey = random.choice([min(self.ink, 60), random.randint(0, self.paper - 25)])
        width, dash = random.choice([1, 1, 2, 2, 3, 4, 5]), random.choice([0] * 7 + [3, 5, 8])
        for quarter in range(4):
            side = np.rot90(self.canvas, quarter)
            at = (CANVAS - CELL) // 2 + random.choice([0, 0, 0, -1, 1])
            if random.random() < 0.16:  # the frame or a box's edge, and perhaps the page beyond it
                thick = random.randint(width, 10)
                if random.random() < 0.6:
                    side[:at] = random.choice([self.paper, self.paper, random.randint(0, 255)])
                side[max(0, at - thick // 2 - random.choice([0, 0, thick // 2])) : at + (thick + 1) // 2] = min(
                    grey, 60
                )
            else:
                drawn = (np.arange(CANVAS) + random.randrange(16)) // dash % 2 == 0 if dash else slice(None)
                line = side[at - width // 2 : at + (width + 1) // 2]
                line[:, drawn] = np.minimum(line[:, drawn], grey)

    def _circle(self, x: int, y: int) -> None:
        radius = round(self.radius * CELL * 2**SHIFT)
        if self.pen % 2:
            cv2.circle(self.canvas, self._point(x, y), radius, 255, -1, cv2.LINE_AA, SHIFT)
        cv2.circle(self.canvas, self._point(x, y), radius, self.ink, self.pen, cv2.LINE_AA, SHIFT)

    def _clue(self, text: str) -> float:
        random = self.random
        if self.circles:
            self._circle(0, 0)
            if random.random() < 0.05:  # light on a dark disc
                radius = round(self.radius * CELL * 2**SHIFT)
                cv2.circle(self.canvas, self._point(0, 0), radius, self.ink, -1, cv2.LINE_AA, SHIFT)
                self.ink = 255
        height = random.uniform(0.3, 0.56) if self.circles else random.triangular(0.24, 0.8, 0.46)
        return self._text(
            text, height, 1.65 * self.radius if self.circles else 0.9, self.ink, 0.02 + 0.02 * (not self.circles)
        )

    def _text(self, text: str, height: float, widest: float, grey: int, slip: float, flip: bool = False) -> float:
        random = self.random
        mask, eight = set_text(self.face, text, random.uniform(0.9, 1.08))
        if random.random() < 0.12:
            mask = cv2.dilate(np.pad(mask, 1), np.ones((2, 2), np.uint8))
        tall = height * CELL / eight
        wide = min(tall * random.uniform(0.8, 1.2), widest * CELL / mask.shape[1])
        tall = min(tall, wide * 1.5, 0.88 * CELL / mask.shape[0])
        size = max(2, round(mask.shape[1] * wide)), max(2, round(mask.shape[0] * tall))
        alpha = cv2.resize(mask[:, ::-1] if flip else mask, size, interpolation=cv2.INTER_AREA) / np.float32(255)
        left, top = (min(max(round((CANVAS - n) / 2 + random.gauss(0, slip) * CELL), 0), CANVAS - n) for n in size)
        place = self.canvas[top : top + size[1], left : left + size[0]]
        place[:] = place * (1 - alpha) + grey * alpha
        return tall * eight / CELL

    def _show_through(self) -> None:
        """Mirrored print from the back of the page."""
        before, random = self.canvas.copy(), self.random
        for _ in range(random.randint(1, 3)):
            text = "".join(random.choices(UNLIKE_DIGITS + "0123456789" * 3, k=random.randint(1, 3)))
            self._text(text, random.uniform(0.2, 0.7), 1.4, self.ink, 0.3, flip=True)
        share = random.uniform(0.03, 0.13)
        self.canvas[:] = (
            before - cv2.GaussianBlur(before - self.canvas.astype(np.float32), (0, 0), 1.5).clip(0, before) * share
        )

    def _pencil(self) -> int:
        return self.random.choice([self.ink, self.random.randint(30, self.paper - 60)])

    def _dot(self) -> float:
        random = self.random
        size, slip = random.triangular(0.035, 0.17, 0.05), random.choice([0, 0.04, 0.09])
        x, y = (max(-0.25, min(0.25, random.gauss(0, slip))) for _ in "xy")
        if random.random() < 0.75:
            axes = [round(size * random.uniform(0.9, 1.15) * CELL * 2**SHIFT) for _ in "xy"]
            cv2.ellipse(self.canvas, self._point(x, y), axes, 0, 0, 360, self._pencil(), -1, cv2.LINE_AA, SHIFT)
        else:
            corners = self._point(x - size, y - size), self._point(x + size, y + size)
            cv2.rectangle(self.canvas, *corners, self._pencil(), -1, cv2.LINE_AA, SHIFT)
        return 0.25 + 3 * size

    def _speck(self) -> None:
        """Dirt, which is finer or fainter than a player's dot."""
        place = self._point(self.random.uniform(-0.5, 0.5), self.random.uniform(-0.5, 0.5))
        cv2.circle(self.canvas, place, self.random.randint(4, 14), self.paper - 70, -1, cv2.LINE_AA, SHIFT)

    def _ring(self) -> None:
        random = self.random
        wobble = random.choice([0, 0.06])
        radius = random.uniform(0.11, 0.34 if wobble else 0.3)
        x, y, start = random.gauss(0, wobble), random.gauss(0, wobble), random.uniform(0, 7)
        squash, spiral = 1 + random.gauss(0, wobble), random.gauss(0, wobble * 2)
        angles = np.linspace(0, 2 * math.pi * (1 + random.uniform(-1, 2) * wobble), 24)
        radii = radius * (1 + spiral * (angles / 6 - 0.5))
        path = zip(x + radii * np.cos(angles + start) * squash, y + radii * np.sin(angles + start), strict=True)
        self._stroke(list(path), self._pencil(), random.randint(1, 4))

    def _scribble(self, x: int, y: int) -> None:
        random = self.random
        angle, reach, strokes = random.uniform(0, math.pi), random.uniform(0.32, 0.5), random.randint(7, 30)
        before, grey, pen = self.canvas.copy(), self._pencil(), random.randint(2, 7)
        if random.random() < 0.2:  # an app's inset square or disc
            if random.random() < 0.5:
                cv2.circle(
                    self.canvas,
                    self._point(x, y),
                    round(reach * 0.9 * CELL * 2**SHIFT),
                    self.ink,
                    -1,
                    cv2.LINE_AA,
                    SHIFT,
                )
            else:
                corners = self._point(x - reach * 0.8, y - reach * 0.8), self._point(x + reach * 0.8, y + reach * 0.8)
                cv2.rectangle(self.canvas, *corners, self.ink, -1, cv2.LINE_AA, SHIFT)
            return
        for _ in range(random.choice([1, 1, 2])):
            path = []
            for stroke in range(strokes):
                along, across = (-1) ** stroke * 1.4 * reach, (stroke / (strokes - 1) - 0.5) * 2.5 * reach
                dx = along * math.cos(angle) - across * math.sin(angle)
                dy = along * math.sin(angle) + across * math.cos(angle)
                dx, dy = (max(-reach, min(reach, d)) + random.gauss(0, 0.03) for d in (dx, dy))
                path.append((x + dx, y + dy))
            self._stroke(path, grey, pen)
            angle += random.gauss(0, 0.7)
        cv2.addWeighted(self.canvas, (share := random.uniform(0.7, 1)), before, 1 - share, 0, self.canvas)

    def _cross(self) -> None:
        random = self.random
        reach, wobble, grey, pen = (
            random.uniform(0.12, 0.45),
            random.choice([0, 0.2]),
            self._pencil(),
            random.randint(1, 6),
        )
        for sign in (-1, 1):
            ends = [(end * reach, sign * end * reach) for end in (-1, 1)]
            self._stroke([(x * random.gauss(1, wobble), y * random.gauss(1, wobble)) for x, y in ends], grey, pen)

    def _other(self) -> None:
        random, chance = self.random, self.random.random()
        if chance < 0.3:
            self._clue("".join(random.choices(UNLIKE_DIGITS, k=random.choice([1, 1, 2, 3]))))
        elif chance < 0.38:
            self._clue(str(random.randint(100, 999)))
        elif chance < 0.5:
            corners = [(random.uniform(-0.4, 0.4), random.uniform(-0.4, 0.4)) for _ in range(random.randint(5, 7))]
            self._stroke(corners, self._pencil(), random.randint(2, 5))
        else:  # a thumb or a blot over part of the middle, which may hide a digit
            if random.random() < 0.7:
                self._clue(str(self._number()))
            radius, angle = random.uniform(0.3, 1.2), random.uniform(0, 7)
            away = max(0.25, radius + random.uniform(-0.45, 0.05))
            centre = self._point(away * math.cos(angle), away * math.sin(angle))
            grey = random.randint(20, self.paper - 25)
            cv2.circle(self.canvas, centre, round(radius * CELL * 2**SHIFT), grey, -1, cv2.LINE_AA, SHIFT)

    def _stroke(self, path: list[tuple[float, float]], grey: int, width: int) -> None:
        points = np.array([self._point(x, y) for x, y in path], np.int32)
        cv2.polylines(self.canvas, [points], False, grey, width, cv2.LINE_AA, SHIFT)

    @staticmethod
    def _point(x: float, y: float) -> tuple[int, int]:
        """A place counted in cells from the cell's middle."""
        return round((MIDDLE + x * CELL) * 2**SHIFT), round((MIDDLE + y * CELL) * 2**SHIFT)
