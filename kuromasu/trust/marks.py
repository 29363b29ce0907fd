"""Groups a grid's ink by its look, and gives each group one meaning: shaded, unshaded, or no mark of the player's.

The network says what a group's look and its places suggest. The solution then weighs in, but as a witness only: players
slip, so a few marks against it are held against the player, and only many against the meaning.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, median

from kuromasu.trust.verdict import Doubt, Group, Place
from vision.evidence import MARKS, SHADED, UNMARKED, UNSHADED, CellEvidence, Evidence, Style

Odds = dict[str, float]  # by mark
Cells = dict[Place, CellEvidence]
Shares = dict[Style, float]

DOUBTFUL = 0.02  # a mark that is this likely is heeded
STANDS_OUT = 3.0  # times as likely as in its group: such a doubt about a cell's style is its own
OPEN_MIND = 0.001  # the least that a look allows to any meaning
WRITTEN = {UNMARKED: 0.88, SHADED: 0.1, UNSHADED: 0.02}  # what passes for a player's number may be a scribble
BENEATH = {UNMARKED: 0.76, SHADED: 0.12, UNSHADED: 0.12}  # what a cover, or ink of no known style, may stand for
SLIPS, SOUND = 0.5, 16.0  # a beta prior on a player's share of wrong marks: mostly none, and 3% in all
MOST_SWAY = 1000.0  # the solution makes a meaning at most so many times likelier, or it alone could decide
OTHER_HUE = 0.3  # in logarithms of colour: two fills that differ by more are two groups
COLOURED = (Style.TINT, Style.COLOUR)
FILLS = (*COLOURED, Style.PATTERN, Style.SHADED)


@dataclass(frozen=True)
class Marks:
    best: dict[Place, str]
    doubts: tuple[Doubt, ...]
    groups: tuple[Group, ...]


def interpret(
    evidence: Evidence, free: Collection[Place], solution: Sequence[str] | None, told: Mapping[Place, str]
) -> Marks:
    """`free` are the cells that may hold no clue."""
    grouped = _groups({place: cell for place, cell in evidence.cells.items() if place in free})
    bare = [place for style, cells in grouped if style is Style.NONE for place in cells]
    filled = [place for style, cells in grouped if style in (*COLOURED, Style.PATTERN) for place in cells]
    black = {(row, col) for row, col in free if solution and solution[row][col] == SHADED}
    # Where all the other black cells are shaded, one that is not seen well most likely is too.
    on_black = BENEATH | {UNMARKED: BENEATH[UNMARKED] * (len(black.intersection(bare)) + 1) / (len(black) + 1)}
    groups, may_be, unmarked_fill = list[Group](), dict[Place, tuple[str, ...]](), 0.0
    for style, cells in grouped:
        usual = {one: median(cell.styles.get(one, 0.0) for cell in cells.values()) for one in Style}
        # Bare cells can be the marked ones only if some fill is what the untouched ones have.
        shares = usual | {one: usual[one] * unmarked_fill for one in FILLS if style is Style.NONE}
        look = _look(shares, cells.values())
        heeded = solution if style is not Style.NONE or unmarked_fill >= DOUBTFUL else None
        rest = filled if style is Style.NONE else bare
        meaning = _with_answers(_with_solution(look, cells, rest, heeded) if heeded else look, cells, told)
        unmarked_fill = max(unmarked_fill, meaning[UNMARKED] * (style in FILLS))
        for place, cell in cells.items():
            may_be[place] = _marks_of(cell, style, usual, meaning, look, on_black if place in black else BENEATH)
        groups.append(Group(style, tuple(cells), _likely(meaning, look)))
    may_be |= {place: (mark,) for place, mark in told.items() if place in may_be}
    doubts = (Doubt(place, marks=may_be[place]) for place in sorted(may_be) if len(may_be[place]) > 1)
    inked = (group for group in groups if group.style is not Style.NONE or group.meanings != (UNMARKED,))
    return Marks({place: marks[0] for place, marks in may_be.items()}, tuple(doubts), tuple(inked))


def _groups(cells: Cells) -> list[tuple[Style, Cells]]:
    """By style, and fills by hue too; the clearest cell first, and the bare cells last."""
    groups: dict[tuple[Style, tuple[float, ...]], Cells] = defaultdict(dict)
    for place, cell in sorted(cells.items(), key=lambda pair: -pair[1].styles[pair[1].style]):
        hue = cell.hue if cell.style in COLOURED else ()
        alike = (key for key in groups if key[0] is cell.style and math.dist(key[1], hue) < OTHER_HUE)
        groups[next(alike, (cell.style, hue))][place] = cell
    return sorted(((style, cells) for (style, _), cells in groups.items()), key=lambda pair: pair[0] is Style.NONE)


def _look(shares: Shares, cells: Collection[CellEvidence]) -> Odds:
    """The cells' mean, not their product: marks that look alike mislead alike."""
    of_ink = {mark: fmean(cell.meanings.get(mark, 0.0) for cell in cells) for mark in MARKS}
    meanings = defaultdict(lambda: of_ink, {Style.NONE: {UNMARKED: 1.0}, Style.NUMBER: WRITTEN})
    odds = {mark: sum(share * meanings[style].get(mark, 0.0) for style, share in shares.items()) for mark in MARKS}
    return _normalised({mark: part + OPEN_MIND for mark, part in odds.items()})


def _with_solution(look: Odds, cells: Collection[Place], bare: list[Place], solution: Sequence[str]) -> Odds:
    """The page's own ink takes no heed of the solution: it lies on black cells as often as no ink does."""
    black, unmarked = sum(solution[row][col] == SHADED for row, col in cells), {*cells, *bare}
    white, rate = len(cells) - black, (sum(solution[r][c] == SHADED for r, c in unmarked) + 0.5) / (len(unmarked) + 1)
    logs = {SHADED: _log_chance(white, black, 1 - rate), UNSHADED: _log_chance(black, white, rate)}
    logs[UNMARKED] = black * math.log(rate) + white * math.log1p(-rate)
    likelihoods = {mark: max(math.exp(logs[mark] - max(logs.values())), 1 / MOST_SWAY) for mark in MARKS}
    return _normalised({mark: look[mark] * likelihoods[mark] for mark in MARKS})


def _with_answers(meaning: Odds, cells: Cells, told: Mapping[Place, str]) -> Odds:
    """What is said of one mark settles a doubt about its group. Said of a group that is sure, it is a move."""
    answers = {mark for place, mark in told.items() if place in cells and meaning[mark] >= DOUBTFUL}
    return {mark: float(mark in answers) for mark in MARKS} if len(answers) == 1 else meaning


def _marks_of(
    cell: CellEvidence, style: Style, usual: Shares, meaning: Odds, look: Odds, under: Odds
) -> tuple[str, ...]:
    """Its group's meaning, and what else this cell alone may be. Ink that is unaccounted for may be any mark."""
    own = {one: max(0.0, share - STANDS_OUT * usual[one]) for one, share in cell.styles.items() if one is not style}
    apart = sum(own.values())
    alone = _look(own, [cell]) if apart else look
    odds, order = ({mark: (1 - apart) * of[mark] + apart * alone[mark] for mark in MARKS} for of in (meaning, look))
    return _likely({mark: odds[mark] + cell.unaccounted * under[mark] for mark in MARKS}, order)


def _likely(odds: Odds, order: Odds) -> tuple[str, ...]:
    return tuple(sorted((mark for mark in MARKS if odds[mark] >= DOUBTFUL), key=lambda mark: -order[mark]))


def _normalised(odds: Odds) -> Odds:
    return {mark: part / sum(odds.values()) for mark, part in odds.items()}


def _log_chance(wrong: int, right: int, by_chance: float) -> float:
    """That a player has marked so. One slip is as likely as in the page's ink, or it would explain itself away."""
    first = min(wrong, 1)
    return first * math.log(by_chance) + _log_beta(SLIPS + wrong - first, SOUND + right) - _log_beta(SLIPS, SOUND)


def _log_beta(a: float, b: float) -> float:
    return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
