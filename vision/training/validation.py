"""Tries the shipped networks together, on pages whose typefaces and handwriting they were never trained on."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np

from vision.arrays import Floats
from vision.detect.centres import find_centres
from vision.detect.locate import locate
from vision.detect.view import Pyramid
from vision.evidence import Style
from vision.recognise import context, digits, glyphs, network
from vision.recognise.crops import MARGIN, crops_of
from vision.recognise.network import CELL, Kind
from vision.recognise.oblong import square_cells
from vision.training.examples.cells import digits_of
from vision.training.examples.store import Lot, Store
from vision.training.examples.visibility import visible_shares
from vision.training.pages.scene import Scene

LOTS = [Lot(f"test{index}", held_out=True) for index in range(4)]  # No checkpoint is chosen on these.
BANDS = (1e-4, 1e-3, 1e-2, 0.1, 1.0)

Outcome = tuple[str, bool]  # It names what was tried, and says whether that went right.


def figures(store: Store) -> dict[str, Any]:
    """Returns the counts of what went right, and how often the readings other than the best were true."""
    tally, calibration = Counter[Outcome](), np.zeros((2, len(BANDS) - 1))
    for scene in (scene for lot in LOTS for scene in store.pages(lot) if visible_shares(scene).min() == 1):
        heads = _read(scene)
        tally.update([_finding(scene), *_reading(scene, heads)])
        calibration += _calibration(scene, heads)
    names = sorted({name for name, _ in tally})
    return {
        "right": {name: f"{tally[name, True]} of {tally[name, True] + tally[name, False]}" for name in names},
        "other readings that were true": {
            f"{low:.2%} to {high:.2%}": f"{true:.0f}, with {expected:.0f} expected"
            for low, high, (expected, true) in zip(BANDS, BANDS[1:], calibration.T, strict=False)
        },
    }


def _finding(scene: Scene) -> Outcome:
    pyramid, size = Pyramid(scene.pixels), sorted(scene.lattice.points.shape)
    fits = locate(pyramid, find_centres(pyramid))[0]
    return f"grid found: {scene.design.medium}", any(sorted(fit.lattice.points.shape) == size for fit in fits)


def _read(scene: Scene) -> context.Heads:
    """Reads the cells along the true lattice, so that the finder's errors do not count twice."""
    squared = square_cells(scene.pixels, scene.lattice, glyphs.SIDE)
    pixels, lattice = squared.lattice.region(squared.pixels, 1.2 * CELL)
    crops = crops_of(lattice.straighten(pixels, CELL, MARGIN))
    heads = context.read(context.tokens(crops, *network.logits_and_features(crops)))
    return digits.with_second_opinion(heads, squared.pixels, squared.lattice)


def _reading(scene: Scene, heads: context.Heads) -> Iterator[Outcome]:
    for place, truth in scene.cells.items():
        if truth.covered is not None:
            yield (
                "cover noticed" if truth.covered else "no cover imagined",
                heads.covered[place].argmax() == truth.covered,
            )
        if truth.covered is False and truth.kind is Kind.NUMBER:
            manner = "written" if truth.written else "struck" if truth.struck else "printed"
            read = [int(getattr(heads, name)[place].argmax()) for name in digits.HEADS]
            right = heads.content[place].argmax() == context.NUMBER and read == digits_of(truth)
            yield f"{manner} number", right
            if len(truth.text) == 3:
                yield "number of three digits", right
        elif truth.covered is False and truth.style:
            yield "style of a mark", list(Style)[heads.style[place].argmax()] is truth.style


def _calibration(scene: Scene, heads: context.Heads) -> Floats:
    """Returns, for each band of probability, how many readings other than the best should be true, and how many are."""
    counts, numbers = np.zeros((2, len(BANDS) - 1)), heads.numbers
    for place, truth in scene.cells.items():
        if truth.covered is False and truth.kind is Kind.NUMBER:
            others = np.arange(len(numbers[place])) != numbers[place].argmax()
            for row, weights in enumerate((numbers[place], np.arange(len(others)) == int(truth.text))):
                counts[row] += np.histogram(numbers[place][others], BANDS, weights=weights[others].astype(float))[0]
    return counts
