"""Draws clues, printed or written, and any other writing that may stand in a cell."""

import cv2
import numpy as np

from vision.evidence import Style
from vision.recognise.network import Kind
from vision.training.pages.canvas import fill, lightness, mix, oval, stamp, stroke, unlike
from vision.training.pages.draft import Draft, Place, printed
from vision.training.pages.ruling import ground
from vision.training.pages.typefaces import Face, drop

UNLIKE_DIGITS = "ACEFHKMNPRUVWYadefhkmnpruvwy%&@$=<>"


class CluePrinter:
    """Prints all of a grid's clues in one way."""

    def __init__(self, draft: Draft) -> None:
        random, design = draft.random, draft.design
        self.draft, self.ink = draft, design.ink
        self.stretch, self.bold = random.triangular(0.7, 1.2, 1), random.random() < 0.1
        self.tracking = random.choice([1, 1, 1, random.uniform(0.85, 1.45)])
        self.offset = np.array([random.gauss(0, 0.012), random.gauss(0, 0.02 if design.circle else 0.04)]) * design.cell
        self.inset, self.side = random.uniform(0.74, 0.94), random.choice([-1, 1, 1])
        self.rim = random.choice([1, 1, 2, 2, 3])
        self.widest = design.cell * (1.7 * design.circle if design.circle else random.uniform(0.75, 0.92))
        self.backing = None  # This is the colour of a tile or a disc behind each clue.
        backed = 0.5 if design.ruling == "tiles" else 0.14 if design.medium == "screen" else 0.04
        if design.white == "clear" or (design.ruling != "ascii" and random.random() < backed):
            self.backing = unlike(random, design.ground, 30, random.choice([0, 100]))
            if design.white == "clear" and lightness(design.ground) < 225 and random.random() < 0.5:
                self.backing = (255, 255, 255)
            if abs(lightness(self.backing) - lightness(design.ink)) < 90:
                self.ink = (0, 0, 0) if lightness(self.backing) > 115 else (255, 255, 255)
        self.varies = (
            design.medium == "screen" and random.random() < 0.15
        )  # Some apps grey a clue that is met, and redden a wrong one.
        self.flags = design.medium == "screen" and random.random() < 0.08  # Others colour its cell.
        self.uneven = (design.medium == "print") * random.choice([0, 0, 1])  # Newsprint is inked unevenly.

    def circle(self, place: Place) -> None:
        draft, design = self.draft, self.draft.design
        outline = oval(draft.centres[place], design.circle * design.cell)
        if self.backing or self.rim % 2:
            fill(draft.pixels, outline, self.backing or design.ground)
        if not self.backing or self.rim > 1:
            stroke(draft.pixels, outline, self.rim, design.ink, closed=True)

    def clue(self, place: Place, text: str) -> None:
        draft, design, truth = self.draft, self.draft.design, self.draft.cells[place]
        if design.circle:
            self.circle(place)
        random, ink = draft.random, self.ink
        if self.varies and not self.backing and random.random() < 0.4:
            ink = random.choice([mix(ink, design.ground, random.uniform(0.3, 0.72)), (225, 30, 30)])
        elif self.flags and not design.circle and random.random() < 0.25:
            ground(draft.pixels, design, draft.lattice, place, unlike(random, ink, 70, 130))
        ink = mix(ink, self.backing or design.ground, self.uneven * random.uniform(0, 0.3))
        widest, height = self.widest * max(design.oblong, 1), design.text * design.cell
        glyph = printed(design.face, text, height, widest, self.stretch, self.bold, self.tracking)
        room = (draft.extent * self.inset - glyph.shape[::-1]).clip(0) / 2
        offset = room * design.aligned if any(design.aligned) else self.offset
        if design.ruling == "ascii" and len(text) % 2 == self.rim % 2:  # Text in a terminal cannot always be centred.
            offset = np.add(offset, (min(0.35 * height, room[0]) * self.side, 0))
        if not design.aligned[1]:
            offset = np.add(offset, (0, np.clip(drop(design.face, text) * height, -room[1], room[1])))
        draft.put(place, text, glyph, draft.near(place, 0.02 * self.uneven * (not design.circle)) + offset)
        truth.circled = bool(design.circle)
        truth.kind = kind_of(text)
        assert truth.at is not None
        stamp(draft.pixels, glyph, truth.at, ink)


class ClueWriter:
    """Writes all of a grid's numbers at about one size and place."""

    def __init__(self, draft: Draft) -> None:
        random = draft.random
        self.draft, self.height = draft, random.triangular(0.28, 0.85, 0.52)
        self.slip, self.uneven = random.uniform(0.03, 0.1), random.choice([0, 0.2, 0.5])
        self.offset = np.array([random.gauss(0, 0.06), random.gauss(0.01, 0.05)]) * draft.design.cell

    def write(self, place: Place, text: str) -> None:
        draft, random, design = self.draft, self.draft.random, self.draft.design
        height, gone_over = self.height * random.uniform(0.8, 1.18), random.random() < 0.15 * self.uneven
        pen = design.pen_width * (random.uniform(1.5, 2.6) if gone_over else random.uniform(0.85, 1.15))
        widest = random.uniform(0.62, 0.92) * design.cell
        ink = design.hand.write(random, text, height * design.cell, widest, min(pen, height / 4.5) * design.cell)
        room = (0.53 * design.cell - np.array(cv2.boundingRect(ink)[2:]) / 2).clip(1)
        at = draft.centres[place] + (draft.near(place, self.slip) + self.offset - draft.centres[place]).clip(
            -room, room
        )
        draft.put(place, text, ink, at)
        draft.cells[place].kind, draft.cells[place].written = Kind.NUMBER, True
        # The pen presses harder on some numbers, and on one end of a number.
        left, right = (1 - self.uneven * random.random() ** 2 * (not gone_over) for _ in "lr")
        stamp(draft.pen, (ink * np.linspace(left, right, ink.shape[1])).astype(np.uint8), at)


def note(draft: Draft, place: Place) -> None:
    """Draws a player's small digits at the top of a cell or in a corner. They are not a clue."""
    random, design = draft.random, draft.design
    text = "".join(sorted(random.sample("123456789", random.choice([1, 2, 2, 2, 3]))))
    height = random.uniform(0.15, 0.25 if len(text) == 1 else 0.34) * design.cell
    if design.medium == "screen":
        height *= 0.7
        ink = printed(design.face, text, height, 0.8 * design.cell)
    else:
        ink = design.hand.write(
            random, text, height, 0.27 * len(text) * design.cell, min(design.pen_width * design.cell, 1.6)
        )
    room = (0.45 * design.cell - np.array(cv2.boundingRect(ink)[2:]) / 2).clip(0)
    at = draft.centres[place] + room * (random.uniform(-1, 0.6), random.uniform(0.8, 1) * random.choice([-1] * 5 + [1]))
    stamp(draft.pixels, ink, at, design.ink if design.medium == "screen" else design.pen)
    draft.cells[place].kind, draft.cells[place].style = Kind.NOTE, Style.NUMBER


def entries(draft: Draft, face: Face) -> None:
    """Draws numbers that the player has typed into empty cells, in another typeface and ink than the clues'."""
    random, design = draft.random, draft.design
    free = [place for place, truth in draft.cells.items() if truth.style is Style.NONE and not truth.text]
    clues = sum(truth.kind is Kind.NUMBER for truth in draft.cells.values())
    ink = random.choice([mix(design.ink, design.ground, random.uniform(0.25, 0.55)), design.pen])
    ink = ink if abs(lightness(ink) - lightness(design.ground)) > 60 else mix(design.ink, design.ground, 0.4)
    height = design.text * design.cell * (random.uniform(0.7, 1.15) if design.circle else random.uniform(0.65, 0.85))
    offset = np.array([random.gauss(0, 0.02), random.gauss(0, 0.05)]) * design.cell
    for place in random.sample(free, min(len(free), random.randint(1, 1 + clues // 2))) if clues > 2 else ():
        text = str(random.randint(1, random.choice([9, 9, 15])))
        at, truth = draft.centres[place] + offset, draft.cells[place]
        glyph = printed(face, text, height, 0.8 * design.cell)
        draft.put(place, text, glyph, at)
        stamp(draft.pixels, glyph, at, ink)
        truth.kind, truth.pencilled, truth.style = Kind.NUMBER, True, Style.NUMBER


def pipes(draft: Draft) -> None:
    """Draws another game's board, with lines from the middle of each cell to its sides that look like 1s and 7s."""
    random, design = draft.random, draft.design
    width, knob = random.uniform(0.03, 0.14) * design.cell, random.uniform(0, 0.28) * design.cell
    colour, squareness = unlike(random, design.ground, 50, 130), random.choice([2, 30])
    for place, truth in draft.cells.items():
        if truth.kind is Kind.EMPTY and truth.mark == "." and random.random() < 0.8:
            centre, arms = draft.centres[place], random.sample([(1, 0), (0, 1), (-1, 0), (0, -1)], random.randint(1, 3))
            for arm in arms:
                stroke(draft.pixels, np.array([centre, centre + draft.extent * arm / 2]), width, design.ink)
            if len(arms) == 1:
                fill(draft.pixels, oval(centre, knob, knob, squareness), colour)
            straight = len(arms) == 2 and not np.sum(arms, axis=0).any()  # A straight pipe looks like a sight line.
            truth.kind, truth.style = Kind.DASH if straight else Kind.OTHER, None


def kind_of(text: str) -> Kind:
    return Kind.QUESTION if text == "?" else Kind.NUMBER if text.isdigit() else Kind.OTHER


def random_text(draft: Draft) -> str:
    """Returns a cell's text. It is mostly what a Kuromasu holds, and now and then any number up to 999 or a letter."""
    random, chance = draft.random, draft.random.random()
    if chance < 0.015:
        return "?"
    # A script face gets no letters, or untidy digits would be taken for them.
    if chance < 0.04 and not draft.design.script:
        return "".join(random.choices(UNLIKE_DIGITS, k=random.choice([1, 1, 1, 2])))
    ranges = {(1, 9): 60, (10, 19): 25, (20, 39): 6, (40, 99): 5, (100, 199): 2.5, (200, 999): 0.7, (0, 0): 1}
    low, high = random.choices(list(ranges), list(ranges.values()))[0]
    return str(random.randint(low, high))
