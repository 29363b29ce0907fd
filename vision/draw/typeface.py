"""The one typeface, Roboto: as a font for pixels, as outlines, and as a subset for a file to carry."""

from functools import cache, lru_cache
from io import BytesIO
from typing import Any

import font_roboto
import numpy as np
from PIL import ImageFont

from vision.arrays import Points

FAMILY = "Roboto"
DIGIT_HEIGHT = 0.711  # of the font's size
MEASURING_SIZE = 256  # pixels: at this size, hinting does not change a line's length
CURVE_STEPS = 6  # straight pieces to each of a glyph's curves, which are short


@lru_cache(maxsize=32)
def font(size: float, bold: bool = False) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_file(bold), size)


@lru_cache(maxsize=4096)
def width(text: str, bold: bool = False) -> float:
    """In font sizes. It leaves out kerning, as a PDF's viewer does."""
    return sum(map(width, text, [bold] * len(text))) if len(text) != 1 else _advance(text, bold)


def missing(text: str) -> list[str]:
    return [letter for letter in dict.fromkeys(text) if ord(letter) not in _bold_face().getBestCmap()]


def outlines(text: str) -> tuple[Points, ...]:
    """Bold, as (x, y) in font sizes from the start of the baseline, with y downwards."""
    starts = np.cumsum([0, *(width(letter, True) for letter in text)])
    return tuple(
        outline + np.array([start, 0])
        for letter, start in zip(text, starts, strict=False)
        for outline in _glyph(letter)
    )


@lru_cache(maxsize=4)
def subset(letters: str, bold: bool) -> bytes:
    """A TrueType file with just these letters."""
    from fontTools.subset import Options, Subsetter
    from fontTools.ttLib import TTFont

    face, file = TTFont(_file(bold), recalcTimestamp=False), BytesIO()
    options = Options(layout_features=[], hinting=False)
    options.drop_tables += ["GPOS", "GSUB", "GDEF"]
    subsetter = Subsetter(options)
    subsetter.populate(text=letters)
    subsetter.subset(face)
    face.save(file)
    return file.getvalue()


def _file(bold: bool) -> str:
    return str(font_roboto.font_files["RobotoMedium" if bold else "Roboto"])


def _advance(letter: str, bold: bool) -> float:
    return font(MEASURING_SIZE, bold).getlength(letter) / MEASURING_SIZE


@cache
def _bold_face() -> Any:
    from fontTools.ttLib import TTFont

    return TTFont(_file(bold=True))


@cache
def _glyph(letter: str) -> tuple[Points, ...]:
    from fontTools.pens.basePen import decomposeQuadraticSegment
    from fontTools.pens.recordingPen import DecomposingRecordingPen

    face = _bold_face()
    pen = DecomposingRecordingPen(glyphs := face.getGlyphSet())
    glyphs[face.getBestCmap()[ord(letter)]].draw(pen)
    t = np.linspace(0, 1, CURVE_STEPS + 1)[1:, None]
    contours: list[list[Any]] = []
    for verb, points in pen.value:
        if verb == "moveTo":
            contours.append([*points])
        elif verb == "lineTo":
            contours[-1] += points
        elif verb == "qCurveTo":
            for control, end in decomposeQuadraticSegment(points):
                contours[-1] += list((1 - t) ** 2 * contours[-1][-1] + 2 * t * (1 - t) * control + t**2 * end)
    return tuple(np.array(contour) * (1, -1) / face["head"].unitsPerEm for contour in contours)
