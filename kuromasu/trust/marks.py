"""Groups a grid's ink by its look, and gives each group one meaning: shaded, unshaded, or not the player's.

The context network says what a group's look and its positions suggest. The solution is then used as evidence too, but
only within limits, because players make mistakes. A few marks that disagree with it count against the player, and only
many count against the meaning.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from statistics import fmean, median

from kuromasu.trust import looks
from kuromasu.trust.looks import FILLS, Cells, Look, Shares
from kuromasu.trust.verdict import USUAL_MEANING, Doubt, Group, Place
from vision.evidence import MARKS, SHADED, UNMARKED, UNSHADED, CellEvidence, Evidence, Fault, Style

Odds = dict[str, float]  # The keys are MARKS.

DOUBTFUL = 0.02  # A meaning with at least this probability cannot be ignored.
# A cell has a doubt of its own about a style that is this many times likelier in it than in its group.
STANDS_OUT = 3.0
MIN_PRIOR = 0.001  # Every meaning gets at least this probability, whatever the look.
WRITTEN_PRIOR = {UNMARKED: 0.88, SHADED: 0.1, UNSHADED: 0.02}  # What looks like a player's number may be a scribble.
# This is the prior for a mark under a cover, or for ink of no known style.
HIDDEN_PRIOR = {UNMARKED: 0.76, SHADED: 0.12, UNSHADED: 0.12}
# This beta prior on a player's share of wrong marks has a mean of 3%, and most players have none.
PRIOR_WRONG, PRIOR_RIGHT = 0.5, 16.0
MAX_LIKELIHOOD_RATIO = 1000.0  # The solution makes a meaning at most so many times likelier, or it could decide alone.
PLAINLY_SHADED_ODDS = 50.0  # A fill is so many times likelier to be shading if it is just what apps draw for that.
# What looks like the page's own tint may be the player's white marks, and so may dots in every free cell.
WHITE_MARK_PRIOR = 0.05
POINTER_PRIOR = 0.5  # A look that one cell alone has is as likely a cursor or a tap as a mark.


@dataclass(frozen=True)
class Marks:
    best: dict[Place, str]
    doubts: tuple[Doubt, ...]
    groups: tuple[Group, ...]


def interpret(
    evidence: Evidence,
    free: Collection[Place],
    solution: Sequence[str] | None,
    overrides: Mapping[Place, str],
    moves: Collection[Place] = (),
) -> Marks:
    """Returns the marks in the `free` cells, which are those that may hold no clue.

    Those of the `overrides` that are not `moves` are the user's answers, and may settle their groups.
    """
    # An answer about ink that has no style says nothing about the bare cells that it is grouped with.
    answered = ((at, evidence.cells[at]) for at in overrides)
    nameless = {at for at, cell in answered if cell.style is Style.NONE and cell.unaccounted >= DOUBTFUL}
    answers = {place: mark for place, mark in overrides.items() if place not in moves and place not in nameless}
    if Fault("outdated") in evidence.faults:
        evidence = evidence.mapped(lambda _, cell: replace(cell, unread=1.0))
    evidence = looks.reconciled(evidence, partial(_fit_as_white, solution))
    free_cells = {place: cell for place, cell in evidence.cells.items() if place in free}
    grouped = looks.grouped(free_cells, looks.ground_of_clues(evidence))
    bare = [place for style, cells in grouped if style is Style.NONE for place in cells]
    filled = [place for style, cells in grouped if style in FILLS and style is not Style.SHADED for place in cells]
    black = {(row, col) for row, col in free if solution and solution[row][col] == SHADED}
    # If all the other black cells are shaded, one that cannot be seen well is probably shaded too.
    on_black = HIDDEN_PRIOR | {
        UNMARKED: HIDDEN_PRIOR[UNMARKED] * (len(black.intersection(bare)) + 1) / (len(black) + 1)
    }
    groups, possible, unmarked_fill = list[Group](), dict[Place, tuple[str, ...]](), 0.0
    for style, cells in grouped:
        usual = {one: median(cell.styles.get(one, 0.0) for cell in cells.values()) for one in Style}
        # Bare cells can be the marked ones only if some fill is the look of untouched cells.
        shares = usual | {one: usual[one] * unmarked_fill for one in FILLS if style is Style.NONE}
        look = _beside_others(_look(shares, cells.values()), style, cells, grouped, evidence)
        usable_solution = solution if style is not Style.NONE or unmarked_fill >= DOUBTFUL else None
        if looks.may_flag_errors(style, cells, grouped):  # Being wrong is then no sign that they are not marks.
            usable_solution = None
        rest = filled if style is Style.NONE else bare
        meaning = _with_answers(
            _with_solution(look, cells, rest, usable_solution) if usable_solution else look, cells, answers
        )
        unmarked_fill = max(unmarked_fill, meaning[UNMARKED] * (style in FILLS and len(cells) > 1))
        for place, cell in cells.items():
            possible[place] = _marks_of(cell, style, usual, meaning, look, on_black if place in black else HIDDEN_PRIOR)
        groups.append(Group(style, tuple(cells), _likely(meaning, look)))
    possible |= {place: (mark,) for place, mark in overrides.items() if place in possible}
    doubts = (Doubt(place, marks=possible[place]) for place in sorted(possible) if len(possible[place]) > 1)
    inked = (group for group in groups if group.style is not Style.NONE or group.meanings != (UNMARKED,))
    return Marks({place: marks[0] for place, marks in possible.items()}, tuple(doubts), tuple(inked))


def _look(shares: Shares, cells: Collection[CellEvidence]) -> Odds:
    """Returns what the look suggests. It is the cells' mean, not their product, as their errors are shared."""
    of_ink = {mark: fmean(cell.meanings.get(mark, 0.0) for cell in cells) for mark in MARKS}
    meanings = defaultdict(lambda: of_ink, {Style.NONE: {UNMARKED: 1.0}, Style.NUMBER: WRITTEN_PRIOR})
    odds = {mark: sum(share * meanings[style].get(mark, 0.0) for style, share in shares.items()) for mark in MARKS}
    return _normalised({mark: part + MIN_PRIOR for mark, part in odds.items()})


def _beside_others(look: Odds, style: Style | None, cells: Cells, groups: Sequence[Look], evidence: Evidence) -> Odds:
    """Amends what a group's look suggests, by how it compares with the rest of the picture."""
    if style is None:
        return _normalised({mark: look[mark] + HIDDEN_PRIOR[mark] for mark in MARKS})
    if looks.flags_touching_cells(style, cells, groups) or looks.is_first_black_cell(style, groups):
        return _normalised(look | {SHADED: PLAINLY_SHADED_ODDS * look[SHADED]})
    if looks.may_be_a_pointer(style, cells, groups):
        look = {mark: (1 - POINTER_PRIOR) * look[mark] + POINTER_PRIOR * (mark == UNMARKED) for mark in MARKS}
    has_white_marks = any(other and USUAL_MEANING.get(other) == UNSHADED for other, _ in groups)
    is_a_free_tint = style is Style.PATTERN and not has_white_marks and not looks.lies_under_a_clue(cells, evidence)
    if style is Style.DOT or is_a_free_tint:
        return _normalised(look | {UNSHADED: max(look[UNSHADED], WHITE_MARK_PRIOR)})
    return look


def _with_solution(look: Odds, cells: Collection[Place], bare: Collection[Place], solution: Sequence[str]) -> Odds:
    """Updates the meaning by the solution. The page's own ink falls on black cells only by chance."""
    black, unmarked = sum(solution[row][col] == SHADED for row, col in cells), {*cells, *bare}
    white, rate = len(cells) - black, (sum(solution[r][c] == SHADED for r, c in unmarked) + 0.5) / (len(unmarked) + 1)
    logs = {SHADED: _log_likelihood(white, black, 1 - rate), UNSHADED: _log_likelihood(black, white, rate)}
    logs[UNMARKED] = black * math.log(rate) + white * math.log1p(-rate)
    likelihoods = {mark: max(math.exp(logs[mark] - max(logs.values())), 1 / MAX_LIKELIHOOD_RATIO) for mark in MARKS}
    return _normalised({mark: look[mark] * likelihoods[mark] for mark in MARKS})


def _fit_as_white(solution: Sequence[str] | None, cells: Collection[Place], bare: Collection[Place]) -> float:
    if not solution:
        return 1.0
    likelihoods = _with_solution(dict.fromkeys(MARKS, 1.0), cells, bare, solution)
    return likelihoods[UNSHADED] / likelihoods[UNMARKED]


def _with_answers(meaning: Odds, cells: Cells, overrides: Mapping[Place, str]) -> Odds:
    """An answer about one mark settles a doubt about its whole group. If the group is not in doubt, it is a move.

    The same answer about every cell of a group, as the page's legend gives, overrules even a sure meaning.
    """
    if len(cells) > 1 and len(given := {overrides.get(place) for place in cells}) == 1 and None not in given:
        return {mark: float(mark in given) for mark in MARKS}
    answers = {mark for place, mark in overrides.items() if place in cells and meaning[mark] >= DOUBTFUL}
    return {mark: float(mark in answers) for mark in MARKS} if len(answers) == 1 else meaning


def _marks_of(
    cell: CellEvidence, style: Style | None, usual: Shares, meaning: Odds, look: Odds, under: Odds
) -> tuple[str, ...]:
    """Returns what one cell may mean: its group's meaning, and whatever its own look or hidden ink adds."""
    own = {one: max(0.0, share - STANDS_OUT * usual[one]) for one, share in cell.styles.items() if one is not style}
    apart = sum(own.values())
    alone = _look(own, [cell]) if apart else look
    odds, order = ({mark: (1 - apart) * of[mark] + apart * alone[mark] for mark in MARKS} for of in (meaning, look))
    return _likely({mark: odds[mark] + cell.unaccounted * under[mark] for mark in MARKS}, order)


def _likely(odds: Odds, order: Odds) -> tuple[str, ...]:
    return tuple(sorted((mark for mark in MARKS if odds[mark] >= DOUBTFUL), key=lambda mark: -order[mark]))


def _normalised(odds: Odds) -> Odds:
    return {mark: part / sum(odds.values()) for mark, part in odds.items()}


def _log_likelihood(wrong: int, right: int, by_chance: float) -> float:
    """Returns the log-likelihood of so many wrong and right marks, if a player made them.

    The first wrong mark is taken to be as likely as it would be by chance. Otherwise a single mistake would count as
    evidence that the ink is not the player's.
    """
    first = min(wrong, 1)
    return (
        first * math.log(by_chance)
        + _log_beta(PRIOR_WRONG + wrong - first, PRIOR_RIGHT + right)
        - _log_beta(PRIOR_WRONG, PRIOR_RIGHT)
    )


def _log_beta(a: float, b: float) -> float:
    return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
