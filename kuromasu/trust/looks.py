"""Groups a grid's marks by how they look.

The networks are sure, and wrong, about what they were never trained on, such as a new app's cursor. So each cell's
colours are also compared with those of the rest of its own picture, which needs no training.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from statistics import fmean, median

from vision.evidence import FLAT, MARKS, NO_CLUE, PALE, CellEvidence, Evidence, Place, Style

Cells = dict[Place, CellEvidence]
Shares = dict[Style, float]
Look = tuple[Style | None, Cells]  # These cells look alike. An unfamiliar sign has no style.
# This says how much better the solution fits if the first cells are marked white, and the others are untouched.
FitAsWhite = Callable[[Collection[Place], Collection[Place]], float]

FILLS = (Style.TINT, Style.COLOUR, Style.PATTERN, Style.SHADED)
STRONG = (Style.SHADED, Style.COLOUR)  # A coloured fill can be either of these.
# All distances are between colours in logarithms, as `CellEvidence.ground` has them.
WHITE = (0.0, 0.0, 0.0)
OTHER_GROUND = 0.08  # Two flat fills that are further apart than this were meant to differ.
MAY_BE_A_FILL = 0.05  # Below this probability, a second colour is a shadow or a highlighter that the networks know.
MIN_SHARE = 1e-4  # Any colour has at least this probability of being a fill, and of being bare.
SAME_LOOK = 0.3  # In even light, two flat marks that are nearer than this look alike.
SAME_FILL = 0.03  # A screen repeats a fill exactly, so only compression makes two cells of one look differ.
SCRIBBLED = 0.35  # A fill with more contrast in it is made of pen strokes.
FLAGGED_SHARE = 0.25  # An app flags at most about this share of the shaded cells as wrong.
RED = 1.0  # A fill is red if its red exceeds its green by this much.
AS_STRONG_AS_INK = 1.0  # A neutral fill this far from the background is shading, and no highlight.


def reconciled(evidence: Evidence, fit_as_white: FitAsWhite) -> Evidence:
    """Gives one style to all the cells of a screenshot that have the same flat fill.

    Where the context network is torn between two styles, it may tip equal cells different ways, and so split a group.
    """
    changed: Cells = {}
    for seen_as, family in ((PALE, PALE), (STRONG, STRONG + PALE)):
        fills = _flat_fills(evidence, seen_as)
        rivals = _rivals_for_bare(evidence, fills, fit_as_white) if family is PALE else {}
        for key, cells in fills.items():
            styles = rivals.get(key) or _mean_styles(cells)
            meanings = {mark: fmean(cell.meanings.get(mark, 0.0) for cell in cells.values()) for mark in MARKS}
            for place, cell in cells.items():
                own = sum(cell.styles.get(style, 0.0) for style in family) / sum(styles[style] for style in family)
                shared = {style: own * styles[style] for style in family}
                changed[place] = replace(cell, styles={**cell.styles, **shared}, meanings=meanings)
    return evidence.mapped(lambda place, cell: changed.get(place, cell))


def _flat_fills(evidence: Evidence, styles: Sequence[Style]) -> dict[Place, Cells]:
    """Groups the flat cells of those styles by their colour. Each group's key is its first cell."""
    fills: dict[Place, Cells] = defaultdict(dict)
    for place, cell in evidence.cells.items():
        if cell.best == NO_CLUE and cell.style in styles and cell.contrast < FLAT:
            fills[next((key for key in fills if _has_colour(fills[key], cell.middle)), place)][place] = cell
    return fills


def _mean_styles(cells: Cells) -> Shares:
    return {style: fmean(cell.styles.get(style, 0.0) for cell in cells.values()) for style in Style}


def _rivals_for_bare(evidence: Evidence, fills: dict[Place, Cells], fit_as_white: FitAsWhite) -> dict[Place, Shares]:
    """An app has one colour for untouched cells. So if two colours both look bare, or neither does, just one is.

    Returns the styles of those two, which share the probability of being bare.
    """
    means = {key: _mean_styles(cells) for key, cells in fills.items()}
    bare = [key for key, styles in means.items() if max(PALE, key=styles.__getitem__) is Style.NONE] or list(means)
    if len(bare) != 2 or math.dist(*(evidence.cells[key].middle for key in bare)) < OTHER_GROUND:
        return {}
    filled = {key: sum(means[key][style] for style in FILLS) + MIN_SHARE for key in bare}
    if max(filled.values()) < MAY_BE_A_FILL:
        return {}
    weights = {
        key: filled[key] * fit_as_white(fills[key], fills[other]) * (means[other][Style.NONE] + MIN_SHARE)
        for key, other in (bare, bare[::-1])
    }
    is_a_fill = {key: weight / sum(weights.values()) for key, weight in weights.items()}
    return {
        key: means[key] | {style: share * means[key][style] / filled[key] for style in FILLS} | {Style.NONE: 1 - share}
        for key, share in is_a_fill.items()
    }


def _has_colour(cells: Cells, colour: tuple[float, ...]) -> bool:
    return math.dist(next(iter(cells.values())).middle, colour) < FLAT


def grouped(cells: Cells, clue_ground: Sequence[float]) -> list[Look]:
    """Groups cells by style, and fills and discs by colour too. A group's clearest cell is first, bare cells last.

    The copies of an unfamiliar sign form a group of their own where the networks took their cells for plain ones.
    """
    by_style, by_sign = defaultdict[Style, Cells](dict), defaultdict[int, Cells](dict)
    for place, cell in sorted(cells.items(), key=lambda pair: -pair[1].styles[pair[1].style]):
        (by_sign[cell.sign] if cell.sign and cell.style in PALE else by_style[cell.style])[place] = cell
    # If no cell looks bare, those with the clues' own background are.
    bare = [at for at, cell in by_style.get(Style.TINT, {}).items() if math.dist(cell.middle, clue_ground) < FLAT]
    if bare and Style.NONE not in by_style:
        by_style[Style.NONE] = {at: by_style[Style.TINT].pop(at) for at in bare}
    # Uneven light changes a mark's colour as much as it changes the paper's.
    unevenness = _spread([cell.ground for cell in by_style.get(Style.NONE, {}).values()])
    groups: list[Look] = [
        (style, group)
        for style, alike in by_style.items()
        for group in (_by_colour(alike, unevenness) if style in (*FILLS, Style.DISC) else [alike])
    ]
    groups += [(None, copies) for copies in by_sign.values()]
    return sorted(groups, key=lambda pair: pair[0] is Style.NONE)


def ground_of_clues(evidence: Evidence) -> list[float]:
    grounds = [cell.ground for cell in evidence.cells.values() if cell.best != NO_CLUE] or [WHITE]
    return [median(channel) for channel in zip(*grounds, strict=True)]


def lies_under_a_clue(cells: Cells, evidence: Evidence) -> bool:
    """Whether a clue has this fill too. A page's own tints run under its clues, and a player's marks do not."""
    colour = next(iter(cells.values())).ground
    clues = (cell for cell in evidence.cells.values() if cell.best != NO_CLUE)
    return any(math.dist(colour, cell.ground) < OTHER_GROUND for cell in clues)


def may_be_a_pointer(style: Style | None, cells: Cells, groups: Sequence[Look]) -> bool:
    """Whether a look that one cell alone has could be a cursor, or the ring that shows a tap.

    A dot, a scribble or a first black cell could not: no app points at a cell with those.
    """
    if len(cells) > 1:
        return False
    (cell,) = cells.values()
    if style is not Style.SHADED:
        return style in (*FILLS, Style.DISC, Style.RING)
    if sum(other is Style.SHADED for other, _ in groups) > 1:
        return cell.contrast < SCRIBBLED
    return cell.contrast < SCRIBBLED and abs(_neutral_contrast(cell, groups)) <= AS_STRONG_AS_INK


def is_first_black_cell(style: Style | None, groups: Sequence[Look]) -> bool:
    """Whether it is the only shaded cell, and as dark as ink. The networks lean towards a cursor for any lone fill."""
    shaded = [cell for other, group in groups if other is Style.SHADED for cell in group.values()]
    return style is Style.SHADED and len(shaded) == 1 and _neutral_contrast(shaded[0], groups) < -AS_STRONG_AS_INK


def _neutral_contrast(cell: CellEvidence, groups: Sequence[Look]) -> float:
    """How much lighter the cell is than the bare ones. It is 0 for a cell of another hue."""
    bare = next((next(iter(group.values())).ground for other, group in groups if other is Style.NONE), WHITE)
    return (cell.middle[0] - bare[0]) * (math.dist(cell.middle[1:], bare[1:]) < 2 * SAME_LOOK)


def may_flag_errors(style: Style | None, cells: Cells, groups: Sequence[Look]) -> bool:
    """Whether a few shaded cells in a colour of their own could be those that an app has recoloured as wrong."""
    most = max((len(group) for other, group in groups if other is Style.SHADED), default=0)
    return style is Style.SHADED and len(cells) <= FLAGGED_SHARE * most


def flags_touching_cells(style: Style | None, cells: Cells, groups: Sequence[Look]) -> bool:
    """Whether these are red fills that each touch a shaded cell, which is how apps show that rule to be broken."""
    shaded = {place for other, group in groups if other in STRONG for place in group}
    are_red = all(cell.middle[1] > RED and cell.contrast < SCRIBBLED for cell in cells.values())
    touch = (shaded & {(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)} for row, col in cells)
    return style in STRONG and len(cells) > 1 and are_red and all(touch)


def _by_colour(cells: Cells, unevenness: float) -> list[Cells]:
    """Single-linkage clustering. A scribble's colour depends on how dense it is, so its contrast widens the bound."""
    on_screen = all(cell.contrast < FLAT for cell in cells.values())
    groups, left, tolerance = [], list(cells), unevenness + (SAME_FILL if on_screen else SAME_LOOK)
    while left:
        members = [left.pop(0)]
        for member in members:
            one, rest = cells[member], list[Place]()
            for place in left:
                bound = tolerance + max(one.contrast, cells[place].contrast)
                (members if math.dist(one.middle, cells[place].middle) < bound else rest).append(place)
            left = rest
        groups.append({place: cells[place] for place in members})
    return groups


def _spread(colours: Sequence[tuple[float, ...]]) -> float:
    return math.hypot(*(max(channel) - min(channel) for channel in zip(*colours, strict=True)))
