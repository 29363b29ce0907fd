"""Plants a fault at one step of reading a labelled picture, and asks the report where it went wrong.

A cover, a misprint and a squeeze are painted into the pixels. The other faults spoil what one step hands to the next.
"""

import json
import random
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from unittest import mock

import cv2
import numpy as np
from PIL import Image, ImageOps

from kuromasu.load.sources import from_python
from kuromasu.options import Options
from kuromasu.report.builder import ReportBuilder
from tests.support.tables import table
from vision import scan
from vision.detect.fit import Fit
from vision.evidence import UNNAMED, Guess, Style
from vision.lattice import Lattice
from vision.recognise import oblong, readers


@dataclass
class Trial:
    pixels: np.ndarray
    puzzle: dict  # its label
    rng: random.Random
    patches: ExitStack

    def cells(self, key, wanted):
        rows = [row.split() if key == "clues" else row for row in self.puzzle.get(key) or []]
        return {(r, c): text for r, row in enumerate(rows) for c, text in enumerate(row) if wanted(text)}

    def some_clues(self, count):
        clues = self.cells("clues", str.isdigit)
        return dict(self.rng.sample(sorted(clues.items()), min(count, len(clues))))

    def another(self, clue):
        return self.rng.choice([str(number) for number in range(2, 10) if str(number) != clue])

    def after(self, owner, name, spoil):
        """Passes each result of a function through `spoil`."""
        real = getattr(owner, name)
        self.patches.enter_context(mock.patch.object(owner, name, lambda *args: spoil(real(*args))))

    def move_lattice(self, *by):
        def moved(fit):
            return replace(fit, lattice=fit.lattice.resized(*by), out_of_view=None)

        self.after(scan, "locate", lambda found: ([*map(moved, found[0])], found[1]))

    def change_cells(self, change):
        def changed(reading):
            return reading and replace(reading, evidence=reading.evidence.mapped(partial(change, reading.evidence)))

        self.after(scan, "with_text_layer", changed)

    def centre(self, place):
        """Returns a cell's centre in the picture, and the side of a cell."""
        clues = self.puzzle["clues"]
        lattice = Lattice.from_corners(self.puzzle["corners"], len(clues), len(clues[0].split()))
        centres = self.puzzle.get("centres")
        centre = centres[place[0]][place[1]] if centres else lattice.at(place[0] + 0.5, place[1] + 0.5)
        return np.rint(centre).astype(int), lattice.pitch


def grid(trial):
    """The grid is overlooked, or its lattice lies one cell off."""
    if trial.rng.random() < 0.5:
        trial.after(scan, "locate", lambda found: ([], found[1]))
    else:
        trial.move_lattice(*np.roll([1, 0, -1, 0], trial.rng.randrange(4)))


def size(trial):
    """A row or a column is lost or gained."""
    trial.move_lattice(*np.roll([trial.rng.choice([-1, -1, 1]), 0, 0, 0], trial.rng.randrange(4)))


def orientation(trial):
    turn, sure = trial.rng.randint(1, 3), trial.rng.random() < 0.5
    trial.after(readers, "orientation", lambda vote: ((vote[0] + turn) % 4, sure))


def cover(trial):
    """A thumb, a glint or a dark object lies over a clue and its neighbours."""
    (centre, pitch), colour = (
        trial.centre(*trial.some_clues(1)),
        trial.rng.choice([(214, 160, 130), (255,) * 3, (40,) * 3]),
    )
    axes = [round(pitch * trial.rng.uniform(0.9, 1.8)) for _ in range(2)]
    cv2.ellipse(trial.pixels, centre.tolist(), axes, trial.rng.randrange(180), 0, 360, colour, cv2.FILLED, cv2.LINE_AA)


def crop(trial):
    """The cells are four times as wide as they are high, and are scaled to squares with their numbers."""
    trial.pixels, lattice = table(trial.puzzle["clues"], 4, trial.rng.choice(["lm", "mm", "rm"]))
    # The finder is given the true lattice, because it may miscount such cells, which would be an earlier fault.
    trial.after(scan, "locate", lambda _: ([Fit(lattice, given=True)], []))
    trial.puzzle = {key: trial.puzzle[key] for key in ("clues", "count", "solution")}
    trial.patches.enter_context(mock.patch.object(oblong, "OBLONG", np.inf))


def network(trial):
    """It overlooks numbers, or misreads some that Tesseract cannot name."""
    overlooks = trial.rng.random() < 0.5
    wrong = {
        at: "." if overlooks else trial.another(clue) for at, clue in trial.some_clues(trial.rng.randint(1, 3)).items()
    }
    silent = Guess(UNNAMED, 0.0)
    trial.change_cells(
        lambda _, at, cell: replace(cell, clue={wrong[at]: 1.0}, tesseract=silent) if at in wrong else cell
    )


def tesseract(trial):
    """It misreads most numbers. A few would do no harm, since the rules choose between the readers."""
    wrong = {at: Guess(trial.another(clue), 0.9) for at, clue in trial.some_clues(99).items()}
    trial.change_cells(lambda _, at, cell: replace(cell, tesseract=wrong.get(at)))


def both_readers(trial):
    wrong = {at: trial.another(clue) for at, clue in trial.some_clues(1).items()}
    trial.change_cells(
        lambda _, at, cell: (
            replace(cell, clue={wrong[at]: 1.0}, tesseract=Guess(wrong[at], 0.9)) if at in wrong else cell
        )
    )


def mark(trial):
    """One cell is seen with the look of a mark that it does not have."""
    marks = trial.cells("marks", lambda text: text != ".")
    if not marks:
        return
    model, solution = trial.rng.choice(sorted(marks)), trial.puzzle["solution"]
    free = trial.cells("clues", lambda text: text == ".")
    spoilt = trial.rng.choice([at for at in free if (solution[at[0]][at[1]] == "#") != (marks[model] == "#")])
    trial.change_cells(lambda evidence, at, cell: evidence.cells[model] if at == spoilt else cell)


def legend(trial):
    """Every mark of one kind is given the opposite meaning, or an untouched game gets a cursor that seems a mark."""
    marks = trial.cells("marks", lambda text: text != ".")
    if marks:
        kind = trial.rng.choice(sorted(set(marks.values())))
        meanings = {"o" if kind == "#" else "#": 1.0}
        trial.change_cells(lambda _, at, cell: replace(cell, meanings=meanings) if marks.get(at) == kind else cell)
    else:
        place = trial.rng.choice(sorted(trial.cells("clues", lambda text: text == ".")))
        cursor = {"styles": {Style.COLOUR: 1.0}, "meanings": {"#": 1.0}}
        trial.change_cells(lambda _, at, cell: replace(cell, **cursor) if at == place else cell)


def misprint(trial):
    """One clue is printed over with another clue of the same picture."""
    clues = trial.some_clues(99)
    target = next(iter(clues))
    source = next(at for at, clue in clues.items() if clue != clues[target])
    ((x, y), pitch), ((from_x, from_y), _) = trial.centre(target), trial.centre(source)
    half = round(0.38 * pitch)
    patch = trial.pixels[from_y - half : from_y + half, from_x - half : from_x + half]
    trial.pixels[y - half : y + half, x - half : x + half] = patch


PLANTS = {
    "grid": grid,
    "size": size,
    "orientation": orientation,
    "cover": cover,
    "crop": crop,
    "network": network,
    "tesseract": tesseract,
    "readers": both_readers,
    "mark": mark,
    "legend": legend,
    "misprint": misprint,  # A label would record the misprint, and be met. So it is tried only without one.
}


def named_fault(picture: Path, plant: str | None, seed: int, folder: Path, *, labelled: bool) -> str | None:
    """Returns the fault that `debug --check` names, or None if the planted one did no harm."""
    (puzzle,) = json.loads(picture.with_suffix(".json").read_text(encoding="utf-8"))["puzzles"]
    with ExitStack() as patches:
        pixels = np.array(ImageOps.exif_transpose(Image.open(picture)).convert("RGB"))
        trial = Trial(pixels, puzzle, random.Random(f"{picture.name} {plant} {seed}"), patches)
        if plant:
            PLANTS[plant](trial)
        path = folder / ("labelled.bmp" if labelled else "unlabelled.bmp")
        Image.fromarray(trial.pixels).save(path)
        (folder / "labelled.json").write_text(json.dumps({"puzzles": [trial.puzzle]}))
        builder = ReportBuilder(path.name, partial(from_python, path), Options(), lambda name, _: name, command="check")
        summary = builder.run().summary
    assert not summary.errors, summary.errors
    return summary.fault
