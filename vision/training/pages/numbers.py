"""Clues, printed or written, and other writing that may stand in a cell."""

import cv2
import numpy as np

from vision.recognise.network import Kind
from vision.training.pages.canvas import fill, lightness, mix, oval, shade, stamp, stroke
from vision.training.pages.ruling import ground
from vision.training.pages.sheet import Place, Sheet, printed

UNLIKE_DIGITS = "ACEFHKMNPRUVWYadefhkmnpruvwy#%&@$=<>"


class Press:
    """Prints all of a grid's clues in one way."""

    def __init__(self, sheet: Sheet) -> None:
        random, look = sheet.random, sheet.look
        self.sheet, self.ink = sheet, look.ink
        self.stretch, self.bold = random.uniform(0.85, 1.15), random.random() < 0.1
        self.offset = np.array([random.gauss(0, 0.012), random.gauss(0, 0.02 if look.circle else 0.04)]) * look.cell
        self.rim = random.choice([1, 1, 2, 2, 3])
        self.widest = look.cell * (1.7 * look.circle if look.circle else random.uniform(0.75, 0.92))
        self.backing = None  # a tile or a disc of the clues' own colour
        if random.random() < (0.2 if look.medium == "screen" else 0.03):
            self.backing = shade(random, 0, 255, random.choice([0, 100]))
            if abs(lightness(self.backing) - lightness(look.ink)) < 90:
                self.ink = (0, 0, 0) if lightness(self.backing) > 115 else (255, 255, 255)
        self.varies = look.medium == "screen" and random.random() < 0.15  # apps grey a met clue, and redden a wrong one

    def circle(self, place: Place) -> None:
        sheet, look = self.sheet, self.sheet.look
        outline = oval(sheet.centres[place], look.circle * look.cell)
        if self.backing or self.rim % 2:
            fill(sheet.pixels, outline, self.backing or look.ground)
        if not self.backing or self.rim > 1:
            stroke(sheet.pixels, outline, self.rim, look.ink, closed=True)

    def clue(self, place: Place, text: str) -> None:
        sheet, look, truth = self.sheet, self.sheet.look, self.sheet.cells[place]
        if look.circle:
            self.circle(place)
        elif self.backing:
            ground(sheet.pixels, look, sheet.lattice, place, self.backing)
        ink = self.ink
        if self.varies and not self.backing and sheet.random.random() < 0.4:
            ink = sheet.random.choice([mix(ink, look.ground, sheet.random.uniform(0.3, 0.72)), (225, 30, 30)])
        truth.ink = printed(look.face, text, look.text * look.cell, self.widest, self.stretch, self.bold)
        truth.at, truth.text, truth.circled = sheet.centres[place] + self.offset, text, bool(look.circle)
        truth.kind = Kind.QUESTION if text == "?" else Kind.NUMBER if text.isdigit() and len(text) < 3 else Kind.OTHER
        stamp(sheet.pixels, truth.ink, truth.at, ink)


def write(sheet: Sheet, place: Place, text: str, height: float) -> None:
    random, look, truth = sheet.random, sheet.look, sheet.cells[place]
    height *= random.uniform(0.88, 1.12)
    pen = min(look.pen_width * random.uniform(0.85, 1.15), height / 7.5) * look.cell
    truth.ink = look.hand.write(random, text, height * look.cell, random.uniform(0.68, 0.92) * look.cell, pen)
    truth.at, truth.text, truth.kind, truth.written = sheet.near(place, 0.055), text, Kind.NUMBER, True
    stamp(sheet.pen, truth.ink, truth.at)


def note(sheet: Sheet, place: Place) -> None:
    """A player's small digits, at the top of a cell or in a corner. They are no clue."""
    random, look = sheet.random, sheet.look
    text = "".join(sorted(random.sample("123456789", random.choice([1, 2, 2, 2, 3]))))
    height = random.uniform(0.17, 0.3 if len(text) == 1 else 0.38) * look.cell
    if look.medium == "screen":
        height *= 0.7
        ink = printed(look.face, text, height, 0.8 * look.cell)
    else:
        ink = look.hand.write(random, text, height, 0.27 * len(text) * look.cell, min(look.pen_width * look.cell, 1.6))
    room = (0.45 * look.cell - np.array(cv2.boundingRect(ink)[2:]) / 2).clip(0)
    at = sheet.centres[place] + room * (random.uniform(-1, 0.6), random.uniform(0.8, 1) * random.choice([-1] * 5 + [1]))
    stamp(sheet.pixels, ink, at, look.ink if look.medium == "screen" else look.pen)
    sheet.cells[place].kind = Kind.NOTE


def random_text(sheet: Sheet) -> str:
    """Mostly what a Kuromasu holds, with every number up to 99 now and then."""
    random, chance = sheet.random, sheet.random.random()
    if chance < 0.015:
        return "?"
    if chance < 0.04 and not sheet.look.script:  # or the network would take untidy digits for letters
        return "".join(random.choices(UNLIKE_DIGITS, k=random.choice([1, 1, 1, 2])))
    if 0.04 < chance < 0.045:
        return str(random.randint(100, 999))
    low, high = random.choices([(1, 9), (10, 19), (20, 39), (40, 99), (0, 0)], [57, 28, 8, 6, 1])[0]
    return str(random.randint(low, high))
