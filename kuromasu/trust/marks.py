"""Gives a meaning to each style of the player's marks, once for the whole grid."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from kuromasu.trust.decoration import DRAWN, FITS, HABIT, TONES, by_look, touching, without_decoration
from kuromasu.trust.verdict import Assumption, Doubt, Place
from vision.reading import CellReading, Reading, Style

SHADED, UNSHADED, UNMARKED = "#", "o", "."
WHITE_STYLES = (*DRAWN, Style.TINT)
FIXED = {Style.NONE: UNMARKED, Style.SHADED: SHADED} | dict.fromkeys(WHITE_STYLES, UNSHADED)


@dataclass(frozen=True)
class Marks:
    rows: tuple[str, ...]
    doubts: tuple[Doubt, ...]
    assumptions: tuple[Assumption, ...]


def interpret(
    reading: Reading,
    clues: Sequence[Sequence[str]],
    solution: Sequence[str] | None,
    overruled: Mapping[Place, str],
    doubted: Collection[Place] = (),
) -> Marks:
    """A mark in a `doubted` cell, which may hold a clue, is never sure."""
    cells = {
        (row, col): cell
        for row, line in enumerate(reading.cells)
        for col, cell in enumerate(line)
        if clues[row][col] == "." and (row, col) not in overruled
    }
    if solution:
        black = {(row, col) for row, col in cells if solution[row][col] == SHADED}
        cells = without_decoration(_tones_by_the_rules(cells, solution), black, reading.patchwork)
    habits = Counter(cell.styles[0] for cell in cells.values() if cell.styles[0] in (*WHITE_STYLES, Style.CROSS))
    # Against a habit, a lone mark in another style is in doubt.
    odd = {style for style, count in habits.items() if count == 1 and habits.total() > HABIT}
    free = {look: places for look, places in by_look(cells).items() if look[0] not in FIXED}
    shades = any(cell.styles[0] is Style.SHADED for cell in cells.values())
    meanings = {look: _meanings(look[0], places, solution, shades) for look, places in free.items()}

    rows, doubts = [[UNMARKED] * len(line) for line in clues], []
    for (row, col), cell in cells.items():
        each = [FIXED.get(style) or meanings.get((style, cell.hue), SHADED + UNSHADED) for style in cell.styles]
        each += [UNMARKED] * ((row, col) in doubted or cell.styles[0] in odd)
        possible = tuple(dict.fromkeys("".join(each)))
        rows[row][col] = possible[0]
        if len(possible) > 1:
            doubts.append(Doubt((row, col), marks=possible))
    for (row, col), mark in overruled.items():
        rows[row][col] = mark if clues[row][col] == "." else UNMARKED
    assumed = (Assumption(style.value, meaning) for (style, _), meaning in meanings.items() if len(meaning) == 1)
    return Marks(tuple(map("".join, rows)), tuple(doubts), tuple(dict.fromkeys(assumed)))


def _tones_by_the_rules(cells: dict[Place, CellReading], solution: Sequence[str]) -> dict[Place, CellReading]:
    """Of two flat tones, either may be the untouched one. The marked one has the fewer cells that must be shaded."""
    tones = Counter(cell.styles[0] for cell in cells.values() if cell.styles[0] in TONES)
    tone, count = max(tones.items(), key=lambda pair: pair[1], default=(Style.GREY, 0))
    marked, plain = (
        sum(solution[row][col] == SHADED for (row, col), cell in cells.items() if cell.styles[0] is style)
        for style in (tone, Style.NONE)
    )
    if count < 2 or marked <= plain or marked >= FITS * count:
        return cells
    other = Style.PALE if tone is Style.GREY else Style.GREY
    swapped: dict[Style, tuple[Style, ...]] = {tone: (Style.NONE,), Style.NONE: (other,)}
    if marked == plain + 1:  # one slip of the player's would explain it as well
        swapped = {tone: (tone, Style.NONE)}
    return {place: replace(cell, styles=swapped.get(cell.styles[0], cell.styles)) for place, cell in cells.items()}


def _meanings(style: Style, places: set[Place], solution: Sequence[str] | None, shades: bool) -> str:
    """The one mark that fits the rules, or else all that the style may mean, best first."""
    if len(places) == 1 and style in TONES:  # as likely an app's cursor as a mark
        return UNMARKED + SHADED + UNSHADED
    if solution is None:
        return UNSHADED if touching(places) > max(1, (1 - FITS) * len(places)) else UNMARKED + SHADED + UNSHADED
    black = sum(solution[row][col] == SHADED for row, col in places) / len(places)
    if black >= FITS:  # beside plain shading, a second way to shade may just as well be a wrong white mark
        return UNSHADED + SHADED if shades or style is Style.PALE else SHADED
    return UNSHADED if 1 - black >= FITS else UNMARKED + SHADED + UNSHADED
