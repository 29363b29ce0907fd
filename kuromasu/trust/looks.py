"""Groups a grid's marks by how they look.

The networks are sure, and wrong, about what they were never trained on, such as a new app's cursor. So each cell's
colours are also compared with those of the rest of its own picture, which needs no training.
"""

import math
from collections import defaultdict
from collections.abc import Sequence

from vision.evidence import CellEvidence, Place, Style

Cells = dict[Place, CellEvidence]

FILLS = (Style.TINT, Style.COLOUR, Style.PATTERN, Style.SHADED)
# All distances are between colours in logarithms, as `CellEvidence.ground` has them.
WHITE = (0.0, 0.0, 0.0)
SAME_LOOK = 0.3  # In even light, two flat marks that are nearer than this look alike.
SCRIBBLED = 0.35  # A fill with more contrast in it is made of pen strokes.
FLAGGED_SHARE = 0.25  # An app flags at most about this share of the shaded cells as wrong.
AS_STRONG_AS_INK = 1.0  # A neutral fill this far from the background is shading, and no highlight.


def grouped(cells: Cells) -> list[tuple[Style, Cells]]:
    """Groups cells by style, and fills and discs by colour too. A group's clearest cell is first, bare cells last."""
    by_style: dict[Style, Cells] = defaultdict(dict)
    for place, cell in sorted(cells.items(), key=lambda pair: -pair[1].styles[pair[1].style]):
        by_style[cell.style][place] = cell
    # Uneven light changes a mark's colour as much as it changes the paper's.
    tolerance = SAME_LOOK + _spread([cell.ground for cell in by_style.get(Style.NONE, {}).values()])
    groups = [
        (style, group)
        for style, alike in by_style.items()
        for group in (_by_colour(alike, tolerance) if style in (*FILLS, Style.DISC) else [alike])
    ]
    return sorted(groups, key=lambda pair: pair[0] is Style.NONE)


def may_be_a_pointer(style: Style, cells: Cells, groups: Sequence[tuple[Style, Cells]]) -> bool:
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
    bare = next((next(iter(group.values())).ground for other, group in groups if other is Style.NONE), WHITE)
    is_ink = abs(cell.middle[0] - bare[0]) > AS_STRONG_AS_INK and math.dist(cell.middle[1:], bare[1:]) < 2 * SAME_LOOK
    return cell.contrast < SCRIBBLED and not is_ink


def may_flag_errors(style: Style, cells: Cells, groups: Sequence[tuple[Style, Cells]]) -> bool:
    """Whether a few shaded cells in a colour of their own could be those that an app has recoloured as wrong."""
    most = max((len(group) for other, group in groups if other is Style.SHADED), default=0)
    return style is Style.SHADED and len(cells) <= FLAGGED_SHARE * most


def _by_colour(cells: Cells, tolerance: float) -> list[Cells]:
    """Single-linkage clustering. A scribble's colour depends on how dense it is, so its contrast widens the bound."""
    groups, left = [], list(cells)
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
