"""Draws pages in numbered lots, each of which depends on the seed alone, and keeps their examples on disk."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

import numpy as np

from vision.arrays import Floats, Pixels
from vision.training.examples import cells, centres, digits, edges, grids, sides
from vision.training.pages.design import DesignFilter, Materials, any_design
from vision.training.pages.handwriting import Samples, fetch_handwriting
from vision.training.pages.scene import Scene, random_scene, spoil
from vision.training.pages.typefaces import families

PAGES = 250  # A lot has so many pages.
APPS_AT_ONCE = 5
CUTTERS = {
    module.__name__.rpartition(".")[2]: module.examples for module in (cells, digits, grids, centres, edges, sides)
}


@cache
def materials(downloads: Path, held_out: bool = False) -> Materials:
    """Returns the typefaces and handwriting for training, or those that are held out. It downloads what is missing."""
    chosen = tuple(family for family in families(downloads / "fonts") if family.held_out == held_out)
    return Materials(chosen, Samples(fetch_handwriting(downloads / "handwriting"), held_out))


@dataclass(frozen=True)
class Lot:
    name: str
    held_out: bool = False  # Its typefaces and handwriting are never trained on.
    apps: int = 50  # So many of its pages are drawn by the browser.
    accepts: DesignFilter = any_design


@dataclass(frozen=True)
class Store:
    downloads: Path
    folder: Path
    seed: int

    def pages(self, lot: Lot) -> Iterator[Scene]:
        from vision.training.pages.apps.browser import draw_apps  # Only this needs Playwright.

        randoms = [Random(f"{self.seed}/{lot.name}/{page}") for page in range(PAGES)]
        chosen = materials(self.downloads, lot.held_out)
        for start in range(0, lot.apps, APPS_AT_ONCE):
            drafts = draw_apps(randoms[start : start + APPS_AT_ONCE], chosen, lot.accepts)
            yield from (spoil(draft, chosen) for draft in drafts)
        yield from (random_scene(random, chosen, lot.accepts) for random in randoms[lot.apps :])

    def draw(self, lot: Lot, kinds: Collection[str]) -> None:
        """Cuts those kinds of example from the lot's pages, unless they are stored already."""
        found: dict[str, list[tuple[Pixels, Floats]]] = {kind: [] for kind in kinds if not self.has(lot, kind)}
        for page, scene in enumerate(self.pages(lot) if found else ()):
            for kind in found:
                found[kind] += CUTTERS[kind](scene, Random(f"{self.seed}/{lot.name}/{page}/{kind}"))
        for kind, pairs in found.items():
            self.save(lot, kind, *(np.array(part) for part in zip(*pairs, strict=True)))

    def has(self, lot: Lot, kind: str) -> bool:
        return self._path(lot, kind).exists()

    def save(self, lot: Lot, kind: str, inputs: Floats, labels: Floats) -> None:
        path = self._path(lot, kind)
        path.parent.mkdir(parents=True, exist_ok=True)
        np.savez(partial := path.with_suffix(".part.npz"), inputs=inputs, labels=labels)
        partial.replace(path)  # An interrupted run thus leaves no broken file.

    def load(self, lots: Sequence[Lot], kind: str) -> tuple[Floats, Floats]:
        """Returns the inputs and the labels of those lots."""
        files = [dict(np.load(self._path(lot, kind))) for lot in lots]
        return np.concatenate([file["inputs"] for file in files]), np.concatenate([file["labels"] for file in files])

    def _path(self, lot: Lot, kind: str) -> Path:
        return self.folder / "examples" / kind / f"{lot.name}.npz"
