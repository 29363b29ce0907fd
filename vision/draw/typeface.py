"""Shapes text with HarfBuzz, so that pixels, SVG and PDF all set it alike. Lengths are in font sizes.

FiraGO has Latin, Greek, Cyrillic, Georgian, Hebrew, Arabic, Devanagari and Thai. Noto has Chinese, Japanese and Korean.
This is the only module that uses the fonts. It imports their libraries on first use, so that the core can import it.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import groupby, pairwise
from typing import Any, NamedTuple

REGULAR, BOLD, EAST_ASIAN = "FiraGO-Regular", "FiraGO-Bold", "NotoSansCJKjp-Regular"
EM = 1000  # font units to the em, in all three fonts
DIGIT_HEIGHT = 0.672
CURVE_STEPS = 6  # the line segments for each of a glyph's curves, which are short
# These are the characters of the right-to-left scripts, apart from their digits, which run from left to right.
RIGHT_TO_LEFT = re.compile("[\u0590-\u065f\u066d-\u06ef\u06fa-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc]")
NON_JOINER, RIGHT_TO_LEFT_MARK = "\u200c", "\u200f"
ISOLATES = re.compile("[\u2066-\u2069]")

Outline = list[tuple[float, float]]  # with y downwards


class PlacedGlyph(NamedTuple):
    face: str
    id: int
    x: float  # from the start of the baseline
    y: float
    text: str  # the characters that it stands for; empty for all but a cluster's first glyph


def missing(text: str) -> list[str]:
    """The characters that cannot be drawn."""
    return [letter for letter in dict.fromkeys(text) if _face_for(letter, REGULAR) is None]


def glyphs(text: str, bold: bool = False) -> list[PlacedGlyph]:
    """The text's glyphs and their positions, from left to right."""
    placed, start = [], 0.0
    for run, advance in _runs(text, bold):
        placed += [glyph._replace(x=start + glyph.x) for glyph in run]
        start += advance
    return placed


@lru_cache(maxsize=4096)
def width(text: str, bold: bool = False) -> float:
    return sum(advance for _, advance in _runs(text, bold))


def is_right_to_left(text: str) -> bool:
    directions = (kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL"))
    return next(directions, "L") != "L"


def advance(face: str, glyph: int) -> float:
    return float(_font(face).get_glyph_h_advance(glyph) / EM)


@lru_cache(maxsize=4096)
def outlines(face: str, glyph: int) -> list[Outline]:
    """A glyph's contours. They may overlap, and a hole has the opposite winding."""
    _font(face).draw_glyph_with_pen(glyph, pen := _Pen())
    return [[(point.real / EM, -point.imag / EM) for point in contour] for contour in pen.contours]


def subset(face: str, *, text: str = "", ids: Iterable[int] = ()) -> bytes:
    """A font file for just this text, or for just these glyphs under the same numbers."""
    import uharfbuzz as hb

    wanted = hb.SubsetInput()
    wanted.unicode_set.update(map(ord, text))
    wanted.glyph_set.update(ids)
    wanted.flags = hb.SubsetFlags.NO_HINTING | (0 if text else hb.SubsetFlags.RETAIN_GIDS)
    return bytes(hb.subset(_font(face).face, wanted).blob.data)


@cache
def _font(face: str) -> Any:
    import noto_cjk_sans_jp_regular
    import pymupdf_fonts
    import uharfbuzz as hb

    if face == EAST_ASIAN:
        return hb.Font(hb.Face(noto_cjk_sans_jp_regular.FONT_PATH.read_bytes()))
    return hb.Font(hb.Face(pymupdf_fonts.myfont("figbo" if face == BOLD else "figo")))


def _face_for(letter: str, first: str) -> str | None:
    category = unicodedata.category(letter)
    # Joiners, direction marks and variation selectors take no room.
    if category == "Cf" or "\ufe00" <= letter <= "\ufe0f":
        return first
    faces = () if category in ("Cc", "Cs", "Co") else (first, EAST_ASIAN)
    return next((face for face in faces if _font(face).get_nominal_glyph(ord(letter))), None)


def _runs(text: str, bold: bool) -> Iterator[tuple[list[PlacedGlyph], float]]:
    """Each word, or part of a word in one face and one script, from left to right."""
    if RIGHT_TO_LEFT.search(text):  # python-bidi drops non-joiners, which Persian needs, and cannot handle isolates.
        from bidi.algorithm import get_display

        text = get_display(ISOLATES.sub("", text).replace(NON_JOINER, RIGHT_TO_LEFT_MARK))
    for word in re.findall(r" |[^ ]+", text):
        yield from _word(word, BOLD if bold else REGULAR)


@lru_cache(maxsize=4096)
def _word(word: str, first: str) -> list[tuple[list[PlacedGlyph], float]]:
    def kind(letter: str) -> tuple[str, bool, bool]:
        return _face_for(letter, first) or first, bool(RIGHT_TO_LEFT.match(letter)), letter.isascii()

    parts = ((face, right_to_left, "".join(letters)) for (face, right_to_left, _), letters in groupby(word, kind))
    return [
        _shaped(text[::-1].replace(RIGHT_TO_LEFT_MARK, NON_JOINER) if right_to_left else text, face)
        for face, right_to_left, text in parts
    ]


def _shaped(text: str, face: str) -> tuple[list[PlacedGlyph], float]:
    import uharfbuzz as hb

    buffer = hb.Buffer()
    buffer.add_codepoints([*map(ord, text)])
    buffer.guess_segment_properties()
    hb.shape(_font(face), buffer, {"liga": False})
    starts = sorted({info.cluster for info in buffer.glyph_infos})
    clusters = {start: text[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)}
    placed, x = [], 0
    for info, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        placed.append(
            PlacedGlyph(face, info.codepoint, (x + at.x_offset) / EM, -at.y_offset / EM, clusters.pop(info.cluster, ""))
        )
        x += at.x_advance
    return placed, x / EM


class _Pen:
    """Flattens curves into line segments. HarfBuzz calls its methods, by the names of fontTools' pen protocol."""

    def __init__(self) -> None:
        self.contours: list[list[complex]] = []

    def moveTo(self, point: tuple[float, float]) -> None:
        self.contours.append([complex(*point)])

    def lineTo(self, point: tuple[float, float]) -> None:
        self.contours[-1].append(complex(*point))

    def curveTo(self, *points: tuple[float, float]) -> None:
        controls = [self.contours[-1][-1], *(complex(*point) for point in points)]
        self.contours[-1] += [_bezier_point(controls, step / CURVE_STEPS) for step in range(1, CURVE_STEPS + 1)]

    qCurveTo = curveTo

    def closePath(self) -> None:
        pass


def _bezier_point(points: list[complex], share: float) -> complex:
    """De Casteljau's algorithm."""
    return points[0] if len(points) == 1 else _bezier_point([a + share * (b - a) for a, b in pairwise(points)], share)
