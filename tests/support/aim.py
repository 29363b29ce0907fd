"""Puts a cover where it does most harm: the solver finds the clue or the rows whose loss gives another answer."""

from dataclasses import replace
from functools import cache
from random import Random

import cv2
import numpy as np

import kuromasu
from solver import Puzzle, solve
from tests.support import games
from vision.training.pages import covers, scene
from vision.training.pages.canvas import fill, oval, paint, rotated, shade, stamp, stroke
from vision.training.pages.draft import printed

LOOK_ALIKES = {
    "0": "869",
    "1": "74",
    "2": "73",
    "3": "82",
    "4": "19",
    "5": "63",
    "6": "58",
    "7": "12",
    "8": "3569",
    "9": "345",
}


def misreadings(number):
    text = str(number)
    swapped = [text[:at] + other + text[at + 1 :] for at in range(len(text)) for other in LOOK_ALIKES[text[at]]]
    return {int(other) for other in (*swapped, *text, "1" + text[-1], "4")} - {number, 0, 1}


@cache
def weak_clues(seed):
    """Those with a likely misreading that has another single solution. Every clue's loss gives several."""
    game = games.made(seed)

    def misleads(place, number):
        outcome = solve(replace(game.puzzle, clues={**game.puzzle.clues, place: frozenset({number})}), explain=False)
        return outcome.count == 1 and outcome.solution != game.solution

    weak = [at for at, number in game.numbers.items() if any(misleads(at, other) for other in misreadings(number))]
    return weak or list(game.numbers)


@cache
def weak_sides(seed):
    """Sides and numbers of rows whose loss leaves a puzzle with one solution, or else with any."""
    rows, counts = np.array([row.split() for row in games.made(seed).clues]), {}
    for side in range(4):
        for depth in (1, 2):
            counts[side, depth] = solve(Puzzle.from_rows(np.rot90(rows, side)[depth:].tolist()), explain=False).count
    return next(cuts for wanted in ((1,), (1, 2), (0,)) if (cuts := [cut for cut in counts if counts[cut] in wanted]))


# The covers below are never drawn for training.


def badge(draft, mask, at):
    """An app's count of unread messages."""
    radius = draft.design.cell * draft.random.uniform(0.25, 0.42)
    fill(mask, oval(at, radius))
    paint(draft.pixels, mask, (230, 40, 40))
    stamp(
        draft.pixels, printed(draft.design.face, str(draft.random.randint(2, 9)), radius, radius), at, (255, 255, 255)
    )


def emoji(draft, mask, at):
    radius = draft.design.cell * draft.random.uniform(0.3, 0.6)
    fill(mask, oval(at, radius))
    paint(draft.pixels, mask, (255, 205, 60))
    for x in (-0.35, 0.35):
        fill(draft.pixels, oval(at + np.array([x, -0.25]) * radius, radius / 9), (70, 40, 0))
    stroke(draft.pixels, oval(at, 0.55 * radius)[3:14], 2, (70, 40, 0))


def tape(draft, mask, at):
    random, cell = draft.random, draft.design.cell
    fill(mask, rotated(oval((0, 0), 1.2 * cell, random.uniform(0.12, 0.3) * cell, 30), random.uniform(0, 7)) + at)
    paint(draft.pixels, mask, shade(random, 150, 220, 50))


def hole(draft, mask, at):
    """A punch's, with the desk showing through."""
    fill(mask, oval(at, draft.design.cell * draft.random.uniform(0.2, 0.34)))
    paint(draft.pixels, mask, shade(draft.random, 70, 130, 40))


def pixelation(draft, mask, at):
    fill(mask, oval(at, 0.45 * draft.design.cell, squareness=30))
    coarse = cv2.resize(
        draft.pixels, None, fx=4 / draft.design.cell, fy=4 / draft.design.cell, interpolation=cv2.INTER_AREA
    )
    paint(draft.pixels, mask, cv2.resize(coarse, mask.shape[::-1], interpolation=cv2.INTER_NEAREST))


def paperclip(draft, mask, at):
    random, cell = draft.random, draft.design.cell
    turn = random.uniform(0, 7)
    for length, width in ((0.9, 0.22), (0.65, 0.12)):
        stroke(mask, rotated(oval((0, 0), length * cell, width * cell, 5), turn) + at, 0.07 * cell, 255, closed=True)
    paint(draft.pixels, mask, shade(random, 90, 190, 60))


def star(draft, mask, at):
    """A favourite's, or a teacher's."""
    angles = np.arange(10) * np.pi / 5 + draft.random.uniform(0, 7)
    reach = draft.design.cell * draft.random.uniform(0.35, 0.6) * np.tile([1, 0.5], 5)
    fill(mask, at + np.column_stack([np.cos(angles), np.sin(angles)]) * reach[:, None])
    paint(draft.pixels, mask, draft.random.choice([(240, 180, 20), (60, 110, 220), (200, 200, 205)]))


UNSEEN = {cover.__name__: cover for cover in (badge, emoji, tape, hole, pixelation, paperclip, star)}
PUZZLES = 300
HARMS = (*covers.COVERS, *UNSEEN, "bar", "edge")


def aimed(number, materials=games.PLAIN):
    """The harm's name, the game, the picture, and the cells that are hidden (none where whole rows are)."""
    random, harm, seed = Random(f"aimed {number}"), HARMS[number % len(HARMS)], number // len(HARMS) % PUZZLES
    game = games.made(seed)
    while True:
        medium = random.choice(["screen", "screen", "print"])
        draft = games.draft(game, random, medium, random.choice([0, 0, 0.5]), materials)
        if harm in ("bar", "edge"):
            side, rows = random.choice(weak_sides(seed))
            picture = _cut(draft, materials, harm, side, rows - random.uniform(0.1, 0.5))
            if not _leaves_no_trace(draft, side, rows):
                return harm, game, picture, []
            continue
        place, before = random.choice(weak_clues(seed)), draft.pixels.copy()
        covers.cover(draft, place, (covers.COVERS | UNSEEN)[harm])
        if draft.cells[place].covered and _can_be_seen(draft, place, before):
            return harm, game, scene.shoot(draft, photo=medium == "print", harm=0.3), [place]


def _cut(draft, materials, harm, side, depth):
    if harm == "bar":
        covers.bar(draft, materials, side, depth)
        return scene.shoot(draft, photo=draft.design.medium == "print", harm=0.3)
    picture = scene.shoot(draft, photo=False, harm=0.3)
    x, y = picture.lattice.turned(side).at(depth, 0).round().astype(int)
    return replace(picture, pixels=picture.pixels[[np.s_[y:], np.s_[:, :x], np.s_[:y], np.s_[:, x:]][side]].copy())


def _can_be_seen(draft, place, before):
    """Paint of the paper's own colour that touches nothing but the number is left out: no person could see it."""
    ink, truth = draft.blank(), draft.cells[place]
    stamp(ink, truth.ink, truth.at)
    changed = cv2.absdiff(before, draft.pixels).max(axis=2) > covers.VISIBLE
    return np.count_nonzero(changed & (ink == 0)) > 0.02 * draft.design.cell**2


def _leaves_no_trace(draft, side, rows):
    """So is a bar of the page's own colour that ends on a line like the border, with no stub of a line to show."""
    design, turned = draft.design, draft.lattice.turned(side)
    flank = rows - max(design.frame, design.line_width) / 2 - 0.04
    x, y = turned.at(flank, np.arange(turned.cols + 1)).round().astype(int).T
    blends = np.abs(np.median(draft.pixels[y, x], axis=0) - design.page).max() <= covers.VISIBLE
    like_border = not design.frame or (
        design.boxes > 1 and (rows if side in (0, 3) else turned.rows - rows) % design.boxes == 0
    )
    return draft.hidden[y, x].all() and blends and like_border


def judge(game, picture, hidden, told=False, **options):
    """What `check` makes of it. No mark is wrong, so any mistake is false blame. `told` types in a hidden clue."""
    result = kuromasu.check(picture.pixels, show=True, **options)
    if told and (typed := {(r + 1, c + 1): game.numbers[r, c] for r, c in hidden}) and _pointed(result, hidden):
        result = kuromasu.check(picture.pixels, show=True, clues=typed, puzzle=result.puzzle, **options)
    verdict = result.verdict
    outline = np.float32(picture.lattice.corners)
    if verdict is None or cv2.pointPolygonTest(outline, np.mean(result.corners, axis=0), False) < 0:
        return "refused"  # or the answer is about another grid of the page
    if verdict.status == "solved" and verdict.outcome.solution != game.solution:
        return "WRONG"
    if result.status == "mistakes":
        return "BLAMED"
    if verdict.status != "uncertain":
        return "solved" if verdict.status == "solved" else "misjudged"
    return "pointed" if _pointed(result, hidden) else "refused"


def _pointed(result, hidden):
    doubted = {(doubt["row"] - 1, doubt["col"] - 1) for doubt in result.doubts}
    return doubted >= set(hidden) if hidden else bool(result.cut_off)
