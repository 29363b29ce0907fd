"""Tries the shipped networks on fresh simulated pages, and on what Tesseract makes of the same numbers."""

from collections import Counter
from collections.abc import Iterator
from random import Random

import numpy as np

from vision.detect.centres import find_centres
from vision.detect.locate import locate
from vision.detect.view import Pyramid
from vision.reading import UNNAMED
from vision.recognise import glyphs, network, tesseract
from vision.recognise.crops import MARGIN, close_up, crops_of
from vision.recognise.network import CELL, Kind
from vision.training.examples.visibility import visible_shares
from vision.training.pages.look import Materials
from vision.training.pages.scene import Scene, random_scene

PAGES = 200


def report(materials: Materials, seed: int, pages: int = PAGES) -> None:
    random, tally = Random(f"report {seed}"), Counter[tuple[str, bool]]()
    for _ in range(pages):
        scene = random_scene(random, materials)
        if visible_shares(scene).min() == 1:
            tally.update(_finding(scene))
            tally.update(_reading(scene))
    for what in sorted({what for what, _ in tally}):
        count = tally[what, True] + tally[what, False]
        print(f"{what:50} {tally[what, True] / count:7.1%} of {count}")


def _finding(scene: Scene) -> Iterator[tuple[str, bool]]:
    pyramid, size = Pyramid(scene.pixels), sorted(scene.lattice.points.shape)
    fits = locate(pyramid, find_centres(pyramid))[0]
    yield f"grid found: {scene.look.medium}", any(sorted(fit.lattice.points.shape) == size for fit in fits)


def _reading(scene: Scene) -> Iterator[tuple[str, bool]]:
    """Given the true lattice."""
    pixels, lattice = scene.lattice.region(scene.pixels, 1.2 * CELL)
    read = network.classify(crops_of(lattice.straighten(pixels, CELL, MARGIN)))
    kinds, numbers, clues = read.kind.argmax(axis=1), read.numbers.argmax(axis=1), []
    for index, (place, truth) in enumerate(scene.cells.items()):
        if truth.covered is not None:
            yield (
                "cover noticed" if truth.covered else "no cover imagined",
                (read.covered[index, 1] > 0.5) == truth.covered,
            )
        if truth.covered is False and truth.kind is Kind.NUMBER:
            manner = "written" if truth.written else "struck" if truth.struck else "printed"
            yield f"{manner} number: network right", kinds[index] == Kind.NUMBER and str(numbers[index]) == truth.text
            glyph = glyphs.lift(close_up(scene.pixels, scene.lattice, *place, glyphs.SIDE), truth.circled)
            clues.append((manner, truth.text, glyph.pixels if glyph else None))
        elif truth.covered is False:
            yield "other cell: kind right", bool(np.equal(kinds[index], truth.kind))
    for (manner, text, _), said in zip(clues, tesseract.read([glyph for *_, glyph in clues])[0][0], strict=True):
        yield f"{manner} number: Tesseract names one", said.text != UNNAMED
        if said.text != UNNAMED:
            yield f"{manner} number: Tesseract right when it does", said.text == text
