"""Gives a meaning to each style of the player's marks, once for the whole grid."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import mode

from kuromasu.trust.verdict import Assumption, Doubt, Place
from vision.reading import CellReading, Reading, Style

SHADED, UNSHADED, UNMARKED = "#", "o", "."
DRAWN = (Style.DOT, Style.RING, Style.DASH)
WHITE_STYLES = (*DRAWN, Style.TINT)
FIXED = {Style.NONE: UNMARKED, Style.SHADED: SHADED} | dict.fromkeys(WHITE_STYLES, UNSHADED)
FITS = 0.75  # of a style's cells: a player slips, but not on every fourth mark
HABIT = 5  # so many marks in one style show a player's habit, and a lone mark in another is then in doubt
HEEDLESS = 0.1  # of the tinted cells: half as many black ones as chance would give
TOUCHING = 4  # so many shaded cells beside another are no player's slips
MOSTLY = 0.6  # of a pattern: marks, covers and shadows hide the rest
TONES = (Style.GREY, Style.PALE)
FILLS = (*TONES, Style.TINT, Style.COLOUR)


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
        cells = _without_decoration(_tones_by_the_rules(cells, solution), solution, reading.patchwork)
    habits = Counter(cell.styles[0] for cell in cells.values() if cell.styles[0] in (*WHITE_STYLES, Style.CROSS))
    odd = {style for style, count in habits.items() if count == 1 and habits.total() > HABIT}
    free = {look: places for look, places in _by_look(cells).items() if look[0] not in FIXED}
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


def _without_decoration(
    cells: dict[Place, CellReading], solution: Sequence[str], patchwork: bool
) -> dict[Place, CellReading]:
    """A fill that takes no heed of the black cells may be the page's own, and is never held against the player."""
    looks = _by_look(cells)
    black = {(row, col) for row, col in cells if solution[row][col] == SHADED}
    shading = {look for look, places in looks.items() if len(places & black) >= FITS * len(places)}
    plain, shaded = looks[Style.NONE, 0], looks[Style.SHADED, 0]
    tinted = {place for look in looks.keys() - shading if look[0] in FILLS for place in looks[look]}
    draws_white = sum(len(looks[style, 0]) for style in DRAWN) >= HABIT
    doubted: set[Place] = set()
    if (Style.TINT, 0) in shading and (len(looks[Style.TINT, 0]) > 1 or tinted or draws_white):
        doubted |= looks[Style.TINT, 0]  # shading, in a pale colour
    if (Style.SHADED, 0) not in shading:
        heedless = _touching(shaded) >= TOUCHING or (len(shaded) >= HABIT and not shaded & black)
        if heedless or patchwork or _is_pattern(shaded, plain, MOSTLY):
            doubted |= shaded
    if tinted & black:
        if _is_pattern(tinted, plain, 1) or (patchwork and draws_white):
            cells = cells | {place: replace(cells[place], styles=(Style.NONE,)) for place in tinted}
        elif _heedless(tinted, black) or patchwork or draws_white or _is_pattern(tinted, plain, MOSTLY):
            doubted |= tinted
    if (Style.CROSS, 0) not in shading and _heedless(looks[Style.CROSS, 0], black):
        doubted |= looks[Style.CROSS, 0]  # one sign for both colours
    return cells | {place: replace(cells[place], styles=(*cells[place].styles, Style.NONE)) for place in doubted}


def _by_look(cells: Mapping[Place, CellReading]) -> dict[tuple[Style, int], set[Place]]:
    """By style and hue."""
    looks: dict[tuple[Style, int], set[Place]] = defaultdict(set)
    for place, cell in cells.items():
        looks[cell.styles[0], cell.hue].add(place)
    return looks


def _heedless(marked_white: set[Place], black: set[Place]) -> bool:
    return len(marked_white & black) >= max(3, HEEDLESS * len(marked_white))


def _touching(places: Collection[Place]) -> int:
    return sum((row + 1, col) in places or (row, col + 1) in places for row, col in places)


def _is_pattern(filled: set[Place], plain: set[Place], least: float) -> bool:
    """Whether they are chequers, boxes, a row and a column, or all but those, in at least that share of the cells."""
    if len(filled) < HABIT:
        return False
    bare = filled | plain
    patterns = [{(r, c) for r, c in bare if (r // size + c // size) % 2} for size in (1, 2, 3)]
    for some in filter(None, (filled, plain)):
        row, col = (mode(place[axis] for place in some) for axis in (0, 1))
        patterns.append({(r, c) for r, c in bare if r == row or c == col})
    return any(
        len(filled ^ one) <= (1 - least) * min(len(one), len(bare - one))
        for pattern in patterns
        for one in (pattern, bare - pattern)
    )


def _meanings(style: Style, places: set[Place], solution: Sequence[str] | None, shades: bool) -> str:
    """The one mark that fits the rules, or else all that the style may mean, best first."""
    if len(places) == 1 and style in TONES:  # as likely an app's cursor as a mark
        return UNMARKED + SHADED + UNSHADED
    if solution is None:
        touching = _touching(places)
        return UNSHADED if touching > (1 - FITS) * len(places) and touching > 1 else UNMARKED + SHADED + UNSHADED
    black = sum(solution[row][col] == SHADED for row, col in places) / len(places)
    if black >= FITS:  # beside plain shading, a second way to shade may just as well be a wrong white mark
        return UNSHADED + SHADED if shades or style is Style.PALE else SHADED
    return UNSHADED if 1 - black >= FITS else UNMARKED + SHADED + UNSHADED
