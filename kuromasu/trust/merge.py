"""Combines several views of one cell.

The views are averaged, weighted by how clearly each shows the cell. They are never multiplied, because frames share
their errors and twenty views of one smudge prove nothing. So the result is never surer than the surest view.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from kuromasu.trust.align import is_pencilled, unseen
from vision.evidence import NO_CLUE, UNNAMED, CellEvidence, Evidence, Place, Style

Sample = tuple[CellEvidence, float]  # a cell in one view, and its clarity

EQUALLY_CLEAR = 0.02  # Probabilities of being hidden that are below this differ only by noise.
POOR_PICTURE = 0.1  # This is the weight of a blurred or small view, relative to a good one.
# A view needs this share of the largest weight to decide the marks, or to pass on Tesseract's dissent.
MIN_WEIGHT = 0.2


def clarity(evidence: Evidence, place: Place) -> float:
    """A view's weight for a cell. It falls steeply, so that glare in one view cannot spoil what another shows."""
    poor = any(fault.kind in ("blurred", "small") for fault in evidence.faults)
    return (POOR_PICTURE if poor else 1.0) / (unseen(evidence, place) + EQUALLY_CLEAR) ** 2


def merged(samples: Sequence[Sample]) -> CellEvidence:
    """`samples` are in the order of time. Clues are averaged, but marks change, so they are the latest."""
    if len(samples) < 2:
        return samples[0][0] if samples else CellEvidence(hidden=1.0)
    last = _latest_marks(samples)
    printed = [(_without_pencil(cell), weight) for cell, weight in samples]
    votes = _normalised([(cell, weight * _legibility(cell)) for cell, weight in printed])
    chances: dict[str, float] = defaultdict(float)
    for cell, share in votes:
        for text, chance in cell.clue.items():
            chances[text] += share * chance
    clue = {text: chances[text] for text in sorted(chances, key=lambda text: -chances[text])}
    best = next(iter(clue))
    hidden = sum(share * cell.hidden for cell, share in _normalised(samples))
    if best == NO_CLUE and is_pencilled(last):
        return replace(last, hidden=hidden)
    agreeing = _normalised([vote for vote in votes if vote[0].best == best] or votes)
    surest, heaviest = max(agreeing, key=lambda vote: vote[1])[0], max(share for _, share in votes)
    guesses = [cell.tesseract for cell, share in votes if cell.tesseract and share >= MIN_WEIGHT * heaviest]
    return replace(
        last,
        clue=clue,
        hidden=hidden,
        tesseract=next((one for one in guesses if one.text not in (best, UNNAMED)), surest.tesseract),
        by_hand=sum(share * cell.by_hand for cell, share in agreeing),
        pencilled=sum(share * cell.pencilled for cell, share in agreeing),
        unread=last.unread if best == NO_CLUE else 0.0,
        on_black=surest.on_black,
        struck=surest.struck,
        shape=surest.shape,
    )


def _latest_marks(samples: Sequence[Sample]) -> CellEvidence:
    """Returns the cell in the last clear view, or in a later and poorer one if that shows that the mark has changed."""
    clearest = max(weight for _, weight in samples)
    index = max(index for index, (_, weight) in enumerate(samples) if weight >= MIN_WEIGHT * clearest)
    clear, later = samples[index][0], [cell for cell, _ in samples[index + 1 :]]
    # Ink that a later view shows too poorly to name may be a new mark.
    unread = max([clear.unaccounted, *(cell.hidden for cell in later if cell.style not in (Style.NONE, clear.style))])
    latest = next((cell for cell in reversed(later) if cell.hidden < 0.5), clear)
    if latest.style is clear.style:
        return replace(clear, unread=unread)
    if clear.style is Style.NONE:
        return replace(latest, unread=max(unread, latest.unaccounted))
    # The player may have changed the mark, or blur may have changed its look.
    return replace(clear, unread=1.0)


def _without_pencil(cell: CellEvidence) -> CellEvidence:
    """Removes the player's number, which may appear or disappear between views."""
    if not is_pencilled(cell):
        return cell
    rest = {text: chance * (1 - cell.pencilled) for text, chance in cell.clue.items() if text != NO_CLUE}
    return replace(cell, clue={NO_CLUE: 1 - sum(rest.values())} | rest, pencilled=0.0, tesseract=None)


def _legibility(cell: CellEvidence) -> float:
    """A view that is unsure of the cell counts for less than one that is sure."""
    return max([EQUALLY_CLEAR, *(chance for text, chance in cell.clue.items() if text != UNNAMED)]) ** 4


def _normalised(samples: Sequence[Sample]) -> list[Sample]:
    total = sum(weight for _, weight in samples)
    return [(cell, weight / total) for cell, weight in samples]
