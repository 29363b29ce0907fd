"""Several views of a cell become one.

They are averaged, by how clearly each shows it, and never multiplied: frames share their errors, and twenty looks at
one smudge are no proof. So the result is never surer of a reading than the surest of its views.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from kuromasu.trust.align import is_pencilled, unseen
from vision.evidence import NO_CLUE, UNNAMED, CellEvidence, Evidence, Place, Style

Look = tuple[CellEvidence, float]  # a cell in one view, and its clarity

EQUALLY_CLEAR = 0.02  # chances of being hidden that are smaller than this differ by noise alone
POOR_PICTURE = 0.1  # the weight of a blurred or small view beside a good one
HEEDED = 0.2  # of the clearest view's weight: such a view may speak for the marks, or object through Tesseract


def clarity(evidence: Evidence, place: Place) -> float:
    """It falls steeply, or glare in one view would cast doubt on what another shows plainly."""
    poor = any(fault.kind in ("blurred", "small") for fault in evidence.faults)
    return (POOR_PICTURE if poor else 1.0) / (unseen(evidence, place) + EQUALLY_CLEAR) ** 2


def merged(looks: Sequence[Look]) -> CellEvidence:
    """`looks` are in the order of time. A player goes on marking, so the marks are the last clear view's."""
    if len(looks) < 2:
        return looks[0][0] if looks else CellEvidence(hidden=1.0)
    clearest = max(clear for _, clear in looks)
    heeded = [index for index, (_, clear) in enumerate(looks) if clear >= HEEDED * clearest]
    last, since = looks[heeded[-1]][0], [cell for cell, _ in looks[heeded[-1] + 1 :]]
    printed = [(_as_printed(cell), clear) for cell, clear in looks]
    votes = _shares([(cell, clear * _legibility(cell)) for cell, clear in printed])
    chances: dict[str, float] = defaultdict(float)
    for cell, share in votes:
        for text, chance in cell.clue.items():
            chances[text] += share * chance
    clue = {text: chances[text] for text in sorted(chances, key=lambda text: -chances[text])}
    best = next(iter(clue))
    hidden = sum(share * cell.hidden for cell, share in _shares(looks))
    if best == NO_CLUE and is_pencilled(last):
        return replace(last, hidden=hidden)
    naming = _shares([vote for vote in votes if vote[0].best == best] or votes)
    surest, heaviest = max(naming, key=lambda vote: vote[1])[0], max(share for _, share in votes)
    witnesses = [cell.witness for cell, share in votes if cell.witness and share >= HEEDED * heaviest]
    # Ink that a later view shows too poorly to name may be a new mark.
    newer = [last.unaccounted, *(cell.hidden for cell in since if cell.style not in (Style.NONE, last.style))]
    return replace(
        last,
        clue=clue,
        hidden=hidden,
        witness=next((one for one in witnesses if one.text not in (best, UNNAMED)), surest.witness),
        by_hand=sum(share * cell.by_hand for cell, share in naming),
        pencilled=sum(share * cell.pencilled for cell, share in naming),
        unread=max(newer) if best == NO_CLUE else 0.0,
        on_black=surest.on_black,
        struck=surest.struck,
        shape=surest.shape,
    )


def _as_printed(cell: CellEvidence) -> CellEvidence:
    """Without the player's number, which may come and go between views."""
    if not is_pencilled(cell):
        return cell
    rest = {text: chance * (1 - cell.pencilled) for text, chance in cell.clue.items() if text != NO_CLUE}
    return replace(cell, clue={NO_CLUE: 1 - sum(rest.values())} | rest, pencilled=0.0, witness=None)


def _legibility(cell: CellEvidence) -> float:
    """A view that wavers yields to one that does not."""
    return max([EQUALLY_CLEAR, *(chance for text, chance in cell.clue.items() if text != UNNAMED)]) ** 4


def _shares(looks: Sequence[Look]) -> list[Look]:
    total = sum(weight for _, weight in looks)
    return [(cell, weight / total) for cell, weight in looks]
