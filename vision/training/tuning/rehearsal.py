"""Simulates cells for fine-tuning with no download, in the user's fonts or in those that come with the package."""

from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from random import Random

import numpy as np

from vision.arrays import Floats, Pixels
from vision.recognise.network import HEADS
from vision.training.examples import cells
from vision.training.pages.design import PLAIN_FAMILY, Materials
from vision.training.pages.scene import random_scene
from vision.training.pages.typefaces import Family, font


def roboto() -> Family:
    """Returns the Roboto family, which comes with the `train` extra."""
    folder = Path(str(files("xstatic.pkg.roboto_fontface"))) / "data/fonts/roboto"
    return Family("roboto", "sans", tuple(sorted(folder.glob("*.ttf"))), held_out=False)


def has_digits(face: Path) -> bool:
    """A font without digits draws nothing, or the same box for each. Raises OSError if the file is not a font."""
    masks = [font(face).getmask(digit) for digit in "0123456789"]
    return len({bytes(mask) for mask in masks if mask.getbbox()}) == len(masks)


def simulated(fonts: Sequence[Path], pages: int, random: Random) -> tuple[Pixels, Floats]:
    """Returns the crops of so many pages, and their labels."""
    families = tuple(Family(face.stem, "sans", (face,), held_out=False) for face in fonts) or (PLAIN_FAMILY, roboto())
    found = [pair for _ in range(pages) for pair in cells.examples(random_scene(random, Materials(families)), random)]
    return np.array([crop for crop, _ in found]), np.array([labels[: len(HEADS)] for _, labels in found])
