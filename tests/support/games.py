"""Seeded puzzles with one solution, and simulated pictures of them: clean, worked on, or copied by hand."""

from dataclasses import dataclass, replace
from functools import cache
from random import Random

from solver import Puzzle, obeys_rules, seen, solve
from vision.training.pages import scene
from vision.training.pages.canvas import mix
from vision.training.pages.design import Materials, random_design

PLAIN = Materials()


@dataclass(frozen=True)
class Made:
    puzzle: Puzzle
    solution: tuple[str, ...]

    @property
    def numbers(self):
        return {place: min(clue) for place, clue in self.puzzle.clues.items()}

    @property
    def clues(self):
        rows, cols, numbers = self.puzzle.rows, self.puzzle.cols, self.numbers
        return [" ".join(str(numbers.get((r, c), ".")) for c in range(cols)) for r in range(rows)]


@cache
def made(seed):
    """A random shading, and as few of its clues as leave it the only solution."""
    random = Random(f"puzzle {seed}")
    rows, cols = random.randint(5, 9), random.randint(5, 9)
    places, black = [(r, c) for r in range(rows) for c in range(cols)], set()

    def shading(cells):
        return tuple("".join("#" if (r, c) in cells else "." for c in range(cols)) for r in range(rows))

    for place in random.sample(places, len(places) // 4):
        if obeys_rules(Puzzle(rows, cols, {}), shading(black | {place})):
            black.add(place)
    solution = shading(black)
    clues = {place: frozenset({seen(solution, place)}) for place in places if place not in black}
    for place in random.sample(list(clues), len(clues)):
        fewer = {at: clue for at, clue in clues.items() if at != place}
        if solve(Puzzle(rows, cols, fewer), explain=False).count == 1:
            clues = fewer
    return Made(Puzzle(rows, cols, clues), solution)


def draft(game, random, medium, progress=0.0, materials=PLAIN, **style):
    """The puzzle on a page, with that share of its cells marked rightly."""
    design = random_design(random, materials, medium)
    while design.ruling in ("none", "dots", "inner") and design.paper != "squared":
        design = random_design(random, materials, medium)
    if medium == "drawn":  # training goes down to a pencil that nobody could tell from the paper's own lines
        design = replace(design, pen=mix(design.pen, (0, 0, 0), 0.5), pen_width=max(design.pen_width, 0.05))
    design = replace(design, **({} if progress else {"done": "nothing"}) | style)
    marks = {
        (r, c): fill.replace(".", "o")
        for r, row in enumerate(game.solution)
        for c, fill in enumerate(row)
        if (r, c) not in game.numbers and random.random() < progress
    }
    clues = {place: str(number) for place, number in game.numbers.items()}
    return scene.draw(random, materials, design, scene.Game(game.puzzle.rows, game.puzzle.cols, clues, marks))


def label(game, picture):
    """In the format of samples/README.md."""
    rows, cols = range(game.puzzle.rows), range(game.puzzle.cols)
    return {
        "page": 1,
        "clues": game.clues,
        "marks": ["".join(picture.cells[r, c].mark for c in cols) for r in rows],
        "count": 1,
        "solution": list(game.solution),
        "corners": (picture.lattice.corners + 0.5).round(1).tolist(),
    }
