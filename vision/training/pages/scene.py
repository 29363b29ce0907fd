"""Draws one whole picture in the order in which it would come about: the page, the puzzle, the play and the camera."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from vision.arrays import Pixels
from vision.evidence import SIDES, Style
from vision.lattice import Lattice
from vision.recognise.network import Kind
from vision.training.pages import blemishes, camera, clutter, covers, furniture, numbers, retouch, ruling
from vision.training.pages.canvas import fill, flat, mix, noise, oval, paint
from vision.training.pages.design import Design, DesignFilter, Materials, any_design, first_accepted, random_design
from vision.training.pages.draft import CellTruth, Draft, Place
from vision.training.pages.marks import Player


@dataclass(frozen=True)
class Game:
    rows: int
    cols: int
    clues: Mapping[Place, str | None]  # None stands for a random text.
    marks: Mapping[Place, str]
    pencilled: float = 0  # This share of the numbers is written by hand into a printed grid.
    notes: float = 0  # This share of the empty cells holds a player's small digits.


@dataclass(frozen=True, eq=False)
class Scene:
    pixels: Pixels
    lattice: Lattice
    hidden: Pixels  # This masks whatever lies over a whole side.
    others: list[Lattice]
    cells: dict[Place, CellTruth]
    design: Design
    keypads: Sequence[int] = ()  # These sides have a keypad.


def random_scene(random: Random, materials: Materials, accepts: DesignFilter = any_design) -> Scene:
    """Returns a page for training. Its numbers are random, so it need not be a solvable puzzle."""
    design = first_accepted(lambda: random_design(random, materials), accepts)
    draft = draw(random, materials, design, random_game(random, design))
    typable = design.medium == "screen" and design.placeholder == "nothing" and design.text > 0.35
    if design.medium != "drawn" and design.placeholder == "nothing" and random.random() < 0.02:
        numbers.pipes(draft)
    elif typable and random.random() < (0.4 if design.circle else 0.1):
        numbers.entries(draft, random.choice(random.choice(materials.families).faces))
    return spoil(draft, materials)


def spoil(draft: Draft, materials: Materials) -> Scene:
    """Adds blemishes and covers to a finished page at random, and takes a screenshot or a photo of it."""
    random, design = draft.random, draft.design
    blemishes.blemish(draft)
    if random.random() < 0.33:
        inked = [place for place, truth in draft.cells.items() if truth.text] or list(draft.cells)
        for _ in range(random.choice([1, 2, random.randint(1, 1 + len(draft.cells) // 9)])):
            place = random.choice(inked if random.random() < 0.8 else list(draft.cells))
            covers.cover(draft, place, covers.pasted(materials) if random.random() < 0.24 else None)
    if random.random() < (0.3 if design.medium == "screen" else 0.15):
        depth = random.choice([0, 1, 1, 2]) + random.choice([random.uniform(-0.3, 0.7), random.uniform(-0.3, -0.03)])
        covers.bar(draft, materials, random.randrange(4), min(depth, min(draft.lattice.rows, draft.lattice.cols) - 2.2))
    photo = bool(draft.folds) or random.random() < (0.17 if design.medium == "screen" else 0.85)
    capture = _capture(draft, photo, harm=random.uniform(0.2, 1))
    if photo and random.random() < 0.1:
        capture = retouch.glare(capture, draft.cells, random)
    if design.oblong == 1 and random.random() < 0.06:
        capture = retouch.stretched(capture, random)
    return _scene(draft, retouch.cropped(capture, draft.design, random) if random.random() < 0.33 else capture)


def random_game(random: Random, design: Design) -> Game:
    rows, cols = (random.choice([3, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10, 11]) for _ in "rc")
    if design.oblong > 3:  # A long table is slow to draw, and teaches no more than a short one.
        cols = min(cols, 7)
    elif design.oblong < 1 / 3:
        rows = min(rows, 7)
    density = random.choice([0.1, 0.15, 0.2, 0.25, 0.25, 0.4, 0.5, 0.7, 1])
    clues = {(row, col): None for row in range(rows) for col in range(cols) if random.random() < density}
    free = [(row, col) for row in range(rows) for col in range(cols) if (row, col) not in clues]
    pencilled = random.choice([0.55, 0.55, 0.2]) * (
        design.medium == "print" and random.random() < 0.7 * density**2 + 0.1
    )
    pencilled = 1 if design.medium == "print" and random.random() < 0.15 else pencilled
    marks = _random_marks(random, free) if random.random() < (0.25 if pencilled else 0.72) else {}
    return Game(rows, cols, clues, marks, pencilled, notes=0.25 * (random.random() < 0.02 + 0.25 * (0 < pencilled < 1)))


def _random_marks(random: Random, free: list[Place]) -> dict[Place, str]:
    """Returns the marks of a game in progress. Black cells seldom touch, which hints at what a mark means."""
    black: set[Place] = set()
    touching = random.choice([0] * 6 + [0.05, 0.05, 0.05, 1])  # Other puzzles allow it.
    for row, col in random.sample(free, round(len(free) * random.uniform(0.25, 0.6))):
        if random.random() < touching or not black & {(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)}:
            black.add((row, col))
    done = {mark: random.choice([1, 1, random.random(), random.random() ** 2]) for mark in "#o"}
    down, across = random.gauss(0, 1), random.gauss(0, 1)
    reached = sorted(free, key=lambda place: place[0] * down + place[1] * across + random.gauss(0, 1))
    reached = reached[: round(len(free) * random.choice([1, 1, random.random()]))]
    marks = {place: "#" if place in black else "o" for place in reached}
    return {place: mark for place, mark in marks.items() if random.random() < done[mark]}


def blank_draft(random: Random, design: Design, game: Game) -> Draft:
    """Returns an empty page, with the grid's place on it chosen."""
    left, top, right, bottom = (
        round(design.cell * random.choice([2, 2, 2, 4]) * random.uniform(0.8, 1.4)) for _ in SIDES
    )
    lattice = ruling.lay_out(random, design, game.rows, game.cols, left, top)
    width, height = (lattice.corners[2] + (right, bottom)).astype(int)
    cells = {(row, col): CellTruth() for row in range(game.rows) for col in range(game.cols)}
    return Draft(
        random, design, flat((height, width), design.page), lattice, cells, np.zeros((height, width), np.uint8)
    )


def draw(random: Random, materials: Materials, design: Design, game: Game) -> Draft:
    draft = blank_draft(random, design, game)
    lattice, cells = draft.lattice, draft.cells
    if design.paper != "plain":
        ruling.rule_paper(draft)
    clutter.surround(draft, materials)
    furniture.furnish(draft)
    design, marks, printer = draft.design, dict(game.marks), numbers.CluePrinter(draft)
    player = Player(draft, printer.backing)
    if design.medium != "drawn":
        for place in ruling.grounds(draft.pixels, random, design, lattice) - game.clues.keys():
            cells[place].style = Style.PATTERN
    player.fills(marks)
    if design.white == "tint" and "o" in marks.values() and random.random() < 0.3:  # Some players tint the clues too.
        for place in (place for place in game.clues if random.random() < 0.6):
            ruling.ground(draft.pixels, design, lattice, place, player.tint)
    written = {place for place in game.clues if design.medium == "drawn" or random.random() < game.pencilled}
    for place in game.clues if printer.backing and not design.circle else ():
        if place not in written or len(written) == len(game.clues):
            ruling.ground(draft.pixels, design, lattice, place, printer.backing or design.ground)
    if design.medium == "drawn":
        ruling.rule_by_hand(draft)
    else:
        ruling.rule(draft.pixels, random, design, lattice)
    _numbers(draft, game, printer, written)
    if design.placeholder != "nothing":
        player.placeholders(marks)
    player.draw(marks)
    if design.white == "clear" and all(truth.text or truth.mark != "." for truth in cells.values()):
        for truth in (truth for truth in cells.values() if truth.mark == "o"):  # No cell shows another background.
            truth.style = Style.NONE
    for place, truth in cells.items():
        if (
            truth.kind is Kind.NUMBER
            and design.done != "nothing"
            and random.random() < (0.05 if truth.written else 0.65)
        ):
            player.finish(place)
        if truth.kind is Kind.EMPTY and truth.mark == "." and random.random() < game.notes:
            numbers.note(draft, place)
    if design.medium != "screen":
        _wear(draft, materials, player)
    return draft


def _numbers(draft: Draft, game: Game, printer: numbers.CluePrinter, by_hand: set[Place]) -> None:
    random, design, writer = draft.random, draft.design, numbers.ClueWriter(draft)
    for place, given in game.clues.items():
        text = given or numbers.random_text(draft)
        if place in by_hand:
            single = (
                not text.isdigit()
                or (len(text) > 2 and random.random() < 0.7)
                or (0 < game.pencilled < 1 and random.random() < 0.7)
            )
            # These two are easily confused.
            text = random.choice(["1", "11"]) if not given and random.random() < 0.06 else text
            writer.write(place, str(random.randint(1, 9)) if single else text)
        elif design.circle and not printer.backing and not given and random.random() < 0.06:
            printer.circle(place)
            draft.cells[place].kind = Kind.CIRCLE
        else:
            printer.clue(place, text)
    written = [truth for truth in draft.cells.values() if truth.written]
    for truth in written if len(game.clues) - len(written) > 1 else ():
        truth.pencilled, truth.style = True, Style.NUMBER


def _wear(draft: Draft, materials: Materials, player: Player) -> None:
    """Paints the pen's uneven ink and its stray strokes, and the specks and show-through of the paper."""
    random, design, shape = draft.random, draft.design, draft.pen.shape
    if design.medium == "print" and random.random() < 0.35:
        blemishes.newsprint(draft)
    if draft.pen.any() and random.random() < 0.3:
        for place in random.sample(list(draft.cells), round(len(draft.cells) * random.uniform(0, 0.25))):
            player.stray(place)
    for _ in range(random.randint(1, 6) * (random.random() < 0.05)):
        player.lasso()
    if draft.pen.any() and random.random() < 0.25:
        player.rub_out([place for place in draft.cells if random.random() < 0.12])
    if random.random() < 0.25:
        clutter.show_through(draft, materials)
    for _ in range(random.choice([0, 0, 0, 5, 25])):
        speck = oval([random.uniform(0, side) for side in shape[::-1]], random.uniform(0.1, 0.7))[::4]
        fill(draft.pixels, speck, mix(design.page, design.ink, random.uniform(0.1, 0.45)))
    skips = random.choice([0.14, 0.14, 0.32])  # A biro's ink comes and goes.
    flow = random.uniform(0.75, 1) + random.uniform(0, skips) * noise(random, shape, random.choice([1, 2, 4, 8]))
    paint(draft.pixels, draft.pen, design.pen, flow.clip(0.2, 1))


def shoot(draft: Draft, photo: bool, harm: float) -> Scene:
    return _scene(draft, _capture(draft, photo, harm))


def _capture(draft: Draft, photo: bool, harm: float) -> camera.Capture:
    written = any(truth.written or truth.struck for truth in draft.cells.values())
    detail = min(draft.design.text, 0.5) * (0.75 if written else 1)
    capture = (camera.photograph if photo else camera.screenshot)(draft, detail, harm)
    return retouch.finished(capture, draft.design, draft.random)


def _scene(draft: Draft, capture: camera.Capture) -> Scene:
    return Scene(
        capture.pixels, capture.lattice, capture.hidden, capture.others, draft.cells, draft.design, draft.keypads
    )
