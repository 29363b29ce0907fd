"""Draws one whole picture, step by step as it would come about: the page, the puzzle, the play, and the camera."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random

import cv2
import numpy as np

from vision.arrays import Pixels
from vision.lattice import SIDES, Lattice
from vision.recognise.network import Kind
from vision.training.pages import camera, clutter, covers, numbers, ruling
from vision.training.pages.canvas import fill, flat, mix, noise, oval, paint
from vision.training.pages.look import Look, Materials, random_look
from vision.training.pages.marks import Player
from vision.training.pages.sheet import Place, Sheet, Truth


@dataclass(frozen=True)
class Game:
    rows: int
    cols: int
    clues: Mapping[Place, str | None]  # None is any text
    marks: Mapping[Place, str]
    pencilled: float = 0  # the share of the clues that are written into a printed grid
    notes: float = 0  # the share of the empty cells that hold a player's small digits


@dataclass(frozen=True, eq=False)
class Scene:
    pixels: Pixels
    lattice: Lattice
    hidden: Pixels  # a mask of what lies over a whole side
    others: list[Lattice]
    cells: dict[Place, Truth]
    look: Look


def random_scene(random: Random, materials: Materials, barred: bool = False) -> Scene:
    """For training: the cells hold anything, and follow no rules. Some pages have a bar, and all `barred` ones."""
    look = random_look(random, materials)
    sheet = draw(random, materials, look, _random_game(random, look))
    if random.random() < 0.3:
        inked = [place for place, truth in sheet.cells.items() if truth.text] or list(sheet.cells)
        for _ in range(random.randint(1, 1 + len(sheet.cells) // 9)):
            covers.cover(sheet, random.choice(inked if random.random() < 0.8 else list(sheet.cells)))
    if random.random() < (0.4 if look.medium == "screen" else 0.17) or barred:
        depth = random.choice([0, 1, 1, 2]) + random.choice([random.uniform(-0.3, 0.7), random.uniform(-0.3, -0.03)])
        covers.bar(sheet, materials, random.randrange(4), min(depth, min(sheet.lattice.rows, sheet.lattice.cols) - 2.2))
    scene = shoot(
        sheet, photo=random.random() < (0.2 if look.medium == "screen" else 0.85), harm=random.uniform(0.2, 1)
    )
    return _cropped(scene, random) if random.random() < 0.33 else scene


def _random_game(random: Random, look: Look) -> Game:
    rows, cols = (random.choice([3, 4, 5, 6, 6, 7, 7, 8, 9, 10]) for _ in "rc")
    density = random.choice([0.1, 0.15, 0.25, 0.4, 0.5, 0.7, 1])
    clues = {(row, col): None for row in range(rows) for col in range(cols) if random.random() < density}
    black = random.choice([0, 0, 0.15, 0.2, 0.25, 0.3, 0.6 if look.black == "fill" else 0.2])
    white = random.choice([0, 0.3, 0.6, 1]) if black else random.choice([0, 0, 0.2])
    marks = {
        (row, col): "#" if chance < black else "o"
        for row in range(rows)
        for col in range(cols)
        if (row, col) not in clues and (chance := random.random()) < black + white * (1 - black)
    }
    pencilled = 0.55 * (look.medium == "print" and random.random() < 0.6 * density)
    return Game(rows, cols, clues, marks, pencilled, notes=0.25 * (random.random() < 0.05 + 0.5 * pencilled))


def draw(random: Random, materials: Materials, look: Look, game: Game) -> Sheet:
    left, top, right, bottom = (
        round(look.cell * random.choice([2, 2, 2, 4]) * random.uniform(0.8, 1.4)) for _ in SIDES
    )
    lattice = ruling.lay_out(random, look, game.rows, game.cols, left, top)
    width, height = (lattice.corners[2] + (right, bottom)).astype(int)
    cells = {(row, col): Truth() for row in range(game.rows) for col in range(game.cols)}
    sheet = Sheet(random, look, flat((height, width), look.page), lattice, cells, np.zeros((height, width), np.uint8))
    player = Player(sheet)
    if look.paper != "plain":
        ruling.rule_paper(sheet)
    clutter.surround(sheet, materials)
    if look.medium != "drawn":
        ruling.grounds(sheet.pixels, random, look, lattice)
    player.fills(dict(game.marks))
    if look.medium == "drawn":
        ruling.rule_by_hand(sheet)
    else:
        ruling.rule(sheet.pixels, random, look, lattice)
    _clues(sheet, game)
    player.draw(dict(game.marks))
    for place, truth in cells.items():
        if truth.kind is Kind.NUMBER and look.done != "nothing" and random.random() < (0.08 if truth.written else 0.65):
            player.finish(place)
        if truth.kind is Kind.EMPTY and truth.mark == "." and random.random() < game.notes:
            numbers.note(sheet, place)
    if look.medium != "screen":
        _wear(sheet, materials, player)
    return sheet


def _clues(sheet: Sheet, game: Game) -> None:
    random, look, press = sheet.random, sheet.look, numbers.Press(sheet)
    height = random.triangular(0.36, 0.8, 0.55)
    for place, given in game.clues.items():
        text = given or numbers.random_text(sheet)
        if look.medium == "drawn" or random.random() < game.pencilled:
            single = not text.isdigit() or len(text) > 2 or (game.pencilled and random.random() < 0.6)
            numbers.write(sheet, place, str(random.randint(1, 9)) if single else text, height)
        elif look.circle and not press.backing and not given and random.random() < 0.06:
            press.circle(place)
            sheet.cells[place].kind = Kind.CIRCLE
        else:
            press.clue(place, text)


def _wear(sheet: Sheet, materials: Materials, player: Player) -> None:
    """The pen's uneven ink, and what paper gathers."""
    random, look, shape = sheet.random, sheet.look, sheet.pen.shape
    if random.random() < 0.25:
        player.rub_out([place for place in sheet.cells if random.random() < 0.15])
    if random.random() < 0.25:
        clutter.show_through(sheet, materials)
    for _ in range(random.choice([0, 0, 0, 5, 25])):
        speck = oval([random.uniform(0, side) for side in shape[::-1]], random.uniform(0.1, 0.7))[::4]
        fill(sheet.pixels, speck, mix(look.page, look.ink, random.uniform(0.1, 0.45)))
    flow = random.uniform(0.75, 1) + random.uniform(0, 0.14) * noise(random, shape, random.choice([1, 2, 8]))
    paint(sheet.pixels, sheet.pen, look.pen, flow.clip(0.3, 1))


def shoot(sheet: Sheet, photo: bool, harm: float) -> Scene:
    written = any(truth.written or truth.struck for truth in sheet.cells.values())
    detail = min(sheet.look.text, 0.5) * (0.8 if written else 1)
    shot = (camera.photograph if photo else camera.screenshot)(sheet, detail, harm)
    pixels = shot.pixels
    if sheet.random.random() < 0.12:
        pixels = cv2.cvtColor(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    return Scene(pixels, shot.lattice, shot.hidden, shot.others, sheet.cells, sheet.look)


def _cropped(scene: Scene, random: Random) -> Scene:
    """Close around the grid, or through it."""
    pitch, rim = scene.lattice.pitch, max(scene.look.frame, scene.look.line_width) / 2
    close = random.choice([rim, rim + random.uniform(0, 0.1), rim + random.uniform(0, 0.4)])
    margins = np.full(4, close if random.random() < 0.6 else 3.0)
    if margins[0] == 3 or random.random() < 0.2:
        margins[random.randrange(4)] = random.choice([close, random.uniform(-1.2, 0), random.uniform(-0.99, -0.6)])
    points = scene.lattice.points.reshape(-1, 2) + 0.5
    left, top = np.rint(points.min(axis=0) - margins[:2] * pitch).clip(0).astype(int)
    right, bottom = np.rint(points.max(axis=0) + margins[2:] * pitch).astype(int)
    moved = [Lattice(lattice.points - (left, top)) for lattice in (scene.lattice, *scene.others)]
    part = np.s_[top:bottom, left:right]
    return replace(scene, pixels=scene.pixels[part], hidden=scene.hidden[part], lattice=moved[0], others=moved[1:])
