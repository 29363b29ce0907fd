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
    missing = [name for names in kinds.values() for name in names.split() if not _faces(folder / name)]
    from_npm({f"@fontsource/{name}@{FONTSOURCE_VERSION}": folder / name for name in missing}, WEIGHTS)
    return [
        Family(name, kind, _faces(folder / name), held_out=place % HELD_OUT_EVERY == HELD_OUT_EVERY - 1)
        for kind, names in kinds.items()
        for place, name in enumerate(names.split())
    ]


def _faces(folder: Path) -> tuple[Path, ...]:
    return tuple(sorted(folder.glob("*.woff2")))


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


def drop(face: Face, text: str) -> float:
    """Returns how far the text's middle lies below that of an 8, in heights of the 8. Old-style figures differ."""
    rows = [np.flatnonzero(_glyph(face, character)[0].any(axis=1)) for character in ("8", *text)]
    eight, own = rows[0], np.concatenate(rows[1:])
    return float(own.min() + own.max() - eight[0] - eight[-1]) / 2 / len(eight) if len(own) else 0.0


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
