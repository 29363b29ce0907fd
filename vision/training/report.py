"""Tries the shipped networks and Tesseract on fresh simulated pages."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from vision.detect.centres import find_centres
from vision.detect.locate import locate
from vision.detect.view import Pyramid
from vision.evidence import UNNAMED, Style
from vision.recognise import context, digits, glyphs, network, ocr
from vision.recognise.crops import MARGIN, close_up, crops_of, in_grey
from vision.recognise.network import CELL, Kind
from vision.training.examples.visibility import visible_shares
from vision.training.pages.design import Materials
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
    yield f"grid found: {scene.design.medium}", any(sorted(fit.lattice.points.shape) == size for fit in fits)


def _reading(scene: Scene) -> Iterator[tuple[str, bool]]:
    """Reads the cells along the true lattice, so that the finder's errors do not count twice."""
    pixels, lattice = scene.lattice.region(scene.pixels, 1.2 * CELL)
    crops = crops_of(lattice.straighten(pixels, CELL, MARGIN))
    heads, clues = context.read(context.tokens(crops, *network.logits_and_features(crops))), []
    heads = digits.with_second_opinion(heads, *scene.lattice.region(scene.pixels, 1.2 * glyphs.SIDE))
    for place, truth in scene.cells.items():
        if truth.covered is not None:
            yield (
                "cover noticed" if truth.covered else "no cover imagined",
                heads.covered[place].argmax() == truth.covered,
            )
        if truth.covered is False and truth.kind is Kind.NUMBER:
            manner = "written" if truth.written else "struck" if truth.struck else "printed"
            number = 10 * heads.tens[place].argmax() + heads.units[place].argmax()
            right = heads.content[place].argmax() == context.NUMBER and str(number) == truth.text
            yield f"{manner} number: networks right", right
            cell = in_grey(close_up(scene.pixels, scene.lattice, *place, glyphs.SIDE))
            clues.append((manner, truth.text, glyphs.lift(cell, truth.circled, heads.middles[place])))
        elif truth.covered is False and truth.style:
            yield "other cell: style right", list(Style)[heads.style[place].argmax()] is truth.style
    for (manner, text, _), said in zip(clues, ocr.read([glyph for *_, glyph in clues])[0][0], strict=True):
        yield f"{manner} number: Tesseract names one", said.text != UNNAMED
        if said.text != UNNAMED:
            yield f"{manner} number: Tesseract right when it does", said.text == text
