"""Fetches the typefaces, and sets text in them."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import cast

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vision.arrays import Pixels
from vision.training.pages.downloads import from_npm

FONTSOURCE_VERSION = "5"
WEIGHTS = re.compile(r"-latin-(300|400|500|700|900)-normal\.woff2$|-latin-400-italic\.woff2$")
HELD_OUT_EVERY = 8  # Every eighth family of each kind is held out, and never trained on.
EM = 56

Face = Path | None  # None stands for the typeface that comes with Pillow.


@dataclass(frozen=True)
class Family:
    name: str
    kind: str
    faces: tuple[Face, ...]
    held_out: bool


def families(folder: Path) -> list[Family]:
    """Returns every listed family, and downloads into `folder` any that is missing."""
    lines = (Path(__file__).parent / "typefaces.txt").read_text().splitlines()
    kinds = dict(line.split(": ") for line in lines if not line.startswith("#"))
    return [
        Family(name, kind, _faces(name, folder), held_out=place % HELD_OUT_EVERY == HELD_OUT_EVERY - 1)
        for kind, names in kinds.items()
        for place, name in enumerate(names.split())
    ]


def _faces(name: str, folder: Path) -> tuple[Path, ...]:
    home = folder / name
    if not any(home.glob("*.woff2")):
        from_npm(f"@fontsource/{name}@{FONTSOURCE_VERSION}", WEIGHTS, home)
    return tuple(sorted(home.glob("*.woff2")))


def set_text(face: Face, text: str, tracking: float) -> tuple[Pixels, float]:
    """Returns the text's mask, cropped tightly, and the height of the typeface's 8."""
    line, x = np.zeros((2 * EM, 2 * EM * (len(text) + 1)), np.uint8), 0.0
    for character in text:
        glyph, advance = _glyph(face, character)
        place = line[:, round(x) : round(x) + glyph.shape[1]]
        np.maximum(place, glyph, out=place)
        x += advance * tracking
    left, top, width, height = cv2.boundingRect(line)
    return line[top : top + max(height, 1), left : left + max(width, 1)], _height_of_eight(face)


@cache
def font(face: Face, size: int = EM) -> ImageFont.FreeTypeFont:
    if face is None:
        return cast(ImageFont.FreeTypeFont, ImageFont.load_default(size))
    return ImageFont.truetype(face, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _glyph(face: Face, character: str) -> tuple[Pixels, float]:
    image = Image.new("L", (3 * EM // 2, 2 * EM))
    ImageDraw.Draw(image).text((EM // 4, 3 * EM // 2), character, 255, font(face), anchor="ls")
    return np.asarray(image), font(face).getlength(character)


@cache
def _height_of_eight(face: Face) -> float:
    return float(cv2.boundingRect(_glyph(face, "8")[0])[3])
