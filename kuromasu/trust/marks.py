"""Gives a meaning to each style of the player's marks, once for the whole grid."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from kuromasu.trust.verdict import Assumption, Doubt, Place
from vision.reading import Reading, Style

SHADED, UNSHADED, UNMARKED = "#", "o", "."
FIXED = {Style.NONE: UNMARKED, Style.SHADED: SHADED, Style.DOT: UNSHADED, Style.RING: UNSHADED, Style.TINT: UNSHADED}
FITS = 0.75  # of a style's cells: a player slips, but not on every fourth mark


@dataclass(frozen=True)
class Marks:
    rows: tuple[str, ...]
    doubts: tuple[Doubt, ...]
    assumptions: tuple[Assumption, ...]


def interpret(
    reading: Reading, clues: Sequence[Sequence[str]], solution: Sequence[str] | None, overruled: Mapping[Place, str]
) -> Marks:
    cells = {
        (row, col): cell
        for row, line in enumerate(reading.cells)
        for col, cell in enumerate(line)
        if clues[row][col] == "." and (row, col) not in overruled
    }
    free: dict[tuple[Style, int], list[Place]] = defaultdict(list)
    for place, cell in cells.items():
        if cell.styles[0] not in FIXED:
            free[cell.styles[0], cell.hue].append(place)
    shades = any(cell.styles[0] is Style.SHADED for cell in cells.values())
    meanings = {look: _meanings(look[0], places, solution, shades) for look, places in free.items()}

    rows, doubts = [[UNMARKED] * len(line) for line in clues], []
    for (row, col), cell in cells.items():
        each = [FIXED.get(style) or meanings.get((style, cell.hue), SHADED + UNSHADED) for style in cell.styles]
        possible = tuple(dict.fromkeys("".join(each)))
        rows[row][col] = possible[0]
        if len(possible) > 1:
            doubts.append(Doubt((row, col), marks=possible))
    for (row, col), mark in overruled.items():
        rows[row][col] = mark if clues[row][col] == "." else UNMARKED
    assumed = (Assumption(style.value, meaning) for (style, _), meaning in meanings.items() if len(meaning) == 1)
    return Marks(tuple(map("".join, rows)), tuple(doubts), tuple(dict.fromkeys(assumed)))


def _meanings(style: Style, places: list[Place], solution: Sequence[str] | None, shades: bool) -> str:
    """The one mark that fits the rules, or else all that the style may mean, best first."""
    if len(places) == 1 and style in (Style.GREY, Style.PALE):  # as likely an app's cursor as a mark
        return UNMARKED + SHADED + UNSHADED
    if solution is None:
        touching = sum((row + 1, col) in places or (row, col + 1) in places for row, col in places)
        return UNSHADED if touching > (1 - FITS) * len(places) and touching > 1 else UNMARKED + SHADED + UNSHADED
    black = sum(solution[row][col] == SHADED for row, col in places) / len(places)
    if black >= FITS:  # beside plain shading, a second way to shade may just as well be a wrong white mark
        return UNSHADED + SHADED if shades or style is Style.PALE else SHADED
    return UNSHADED if 1 - black >= FITS else UNMARKED + SHADED + UNSHADED
