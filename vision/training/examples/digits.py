"""Cuts a page into magnified numbers, for the digit network."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

import numpy as np

from vision.arrays import Floats, Pixels
from vision.recognise import digits, glyphs
from vision.recognise.network import Kind, normalise
from vision.recognise.oblong import square_cells
from vision.training.examples import cells
from vision.training.examples.visibility import as_seen
from vision.training.pages.design import Materials
from vision.training.pages.scene import Game, Scene, draw, shoot

PLAIN = Materials()
SIDE = 44  # A stored example is larger than the network's input, so that augmentation can warp and shift it.
PRINT_KEPT = 0.55  # Clean print is easy, so only this share of it is kept.
EXTRA_PAGES = 0.25  # This share of the pages on paper is followed by one that is full of handwriting.
EXTRA_SIDE = 7  # That page has so many rows and columns.


def examples(scene: Scene, random: Random) -> Iterator[tuple[Pixels, Floats]]:
    yield from _numbers(scene, random)
    if scene.design.medium != "screen" and random.random() < EXTRA_PAGES:
        clues = dict.fromkeys((row, col) for row in range(EXTRA_SIDE) for col in range(EXTRA_SIDE))
        game = Game(EXTRA_SIDE, EXTRA_SIDE, clues, {}, pencilled=1)
        draft = draw(random, PLAIN, replace(scene.design, furniture="nothing", oblong=1), game)
        yield from _numbers(shoot(draft, photo=random.random() < 0.92, harm=random.uniform(0.1, 1)), random)


def _numbers(scene: Scene, random: Random) -> Iterator[tuple[Pixels, Floats]]:
    squared = square_cells(scene.pixels, cells.jittered(scene.lattice, random), glyphs.SIDE)
    for (row, col), whole in as_seen(scene).items():
        legible = whole.kind is Kind.NUMBER and whole.lost <= cells.LEGIBLE
        if legible and (whole.written or whole.struck or random.random() < PRINT_KEPT):
            truth = cells.in_square(whole, (row, col), squared)
            span = digits.SPAN * cells.size_of(truth) * SIDE / digits.SIDE
            middle = row + truth.middle[1], col + truth.middle[0]
            yield (
                digits.magnified(squared.pixels, squared.lattice, *middle, SIDE, span),
                np.array(cells.digits_of(truth)),
            )


def batch(crops: Pixels, labels: Floats, random: Random) -> tuple[Floats, Floats]:
    return normalise(cells.warped(crops, digits.SIDE, random, stretch=0.085, shift=1.4)), labels
