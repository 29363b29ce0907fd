"""A fill that takes no heed of the black cells may be the page's own, and is never held against the player."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace
from statistics import mode

from kuromasu.trust.verdict import Place
from vision.reading import CellReading, Style

DRAWN = (Style.DOT, Style.RING, Style.DASH)
TONES = (Style.GREY, Style.PALE)
FILLS = (*TONES, Style.TINT, Style.COLOUR)
FITS = 0.75  # of a style's cells: a player slips, but not on every fourth mark
HABIT = 5  # so many marks in one style show a player's habit
HEEDLESS = 0.1  # of the tinted cells: half as many black ones as chance would give
SIDE_BY_SIDE = 4  # so many shaded cells beside another are no player's slips
MOSTLY = 0.6  # of a pattern: marks, covers and shadows hide the rest

Places = set[Place]


def without_decoration(cells: dict[Place, CellReading], black: Places, patchwork: bool) -> dict[Place, CellReading]:
    """What is surely the page's own becomes no mark, and what may be becomes a doubt."""
    looks = by_look(cells)
    plain, shaded, tint, crosses = (looks[style, 0] for style in (Style.NONE, Style.SHADED, Style.TINT, Style.CROSS))
    fills = [places for (style, _), places in looks.items() if style in FILLS and not _means_black(places, black)]
    tinted, draws_white = set[Place]().union(*fills), sum(len(looks[style, 0]) for style in DRAWN) >= HABIT

    erased = tinted if tinted & black and (_is_pattern(tinted, plain, 1) or (patchwork and draws_white)) else set()
    pale_shading = _means_black(tint, black) and (len(tint) > 1 or tinted or draws_white)
    page_tints = tinted & black and (
        patchwork or draws_white or _heedless(tinted, black) or _is_pattern(tinted, plain, MOSTLY)
    )
    page_shading = not _means_black(shaded, black) and (
        patchwork or _no_slips(shaded, black) or _is_pattern(shaded, plain, MOSTLY)
    )
    one_sign_for_both = not _means_black(crosses, black) and _heedless(crosses, black)

    suspects = (tint, pale_shading), (tinted, page_tints), (shaded, page_shading), (crosses, one_sign_for_both)
    doubted = {place for places, suspected in suspects if suspected for place in places}
    styles = {place: (*cells[place].styles, Style.NONE) for place in doubted} | dict.fromkeys(erased, (Style.NONE,))
    return cells | {place: replace(cells[place], styles=new) for place, new in styles.items()}


def by_look(cells: Mapping[Place, CellReading]) -> dict[tuple[Style, int], Places]:
    """By style and hue."""
    looks: dict[tuple[Style, int], Places] = defaultdict(set)
    for place, cell in cells.items():
        looks[cell.styles[0], cell.hue].add(place)
    return looks


def touching(places: Collection[Place]) -> int:
    return sum((row + 1, col) in places or (row, col + 1) in places for row, col in places)


def _means_black(places: Places, black: Places) -> bool:
    return len(places & black) >= FITS * len(places)


def _heedless(marked_white: Places, black: Places) -> bool:
    return len(marked_white & black) >= max(3, HEEDLESS * len(marked_white))


def _no_slips(shaded: Places, black: Places) -> bool:
    """Whether the shading is too far from the rules to be meant as black."""
    return touching(shaded) >= SIDE_BY_SIDE or (len(shaded) >= HABIT and not shaded & black)


def _is_pattern(filled: Places, plain: Places, least: float) -> bool:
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
