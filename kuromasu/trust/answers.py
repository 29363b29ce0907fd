"""Applies the clues that the user has given. Each is certain, and is evidence for handwriting that looks the same."""

import math
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace

from kuromasu.trust.candidates import candidates
from vision.evidence import NO_CLUE, UNMARKED, UNNAMED, CellEvidence, Evidence, Place

# Two handwritten numbers are probably the same if the cosine similarity of their shapes is above this.
SAME_SHAPE = 0.85
CLEARLY_SHOWN = 0.995  # The user is warned if an answer differs from a reading that is this probable.
SAME_SHAPE_ODDS = 10.0  # A given clue makes such a number this many times likelier.


def given(evidence: Evidence, clues: Mapping[Place, str]) -> Evidence:
    examples = [(evidence.cells[place].shape, clue) for place, clue in clues.items() if clue.isdigit()]

    def updated(place: Place, cell: CellEvidence) -> CellEvidence:
        if place in clues:
            return _overridden(cell, clues[place])
        similar = {clue for shape, clue in examples if math.fsum(map(float.__mul__, shape, cell.shape)) > SAME_SHAPE}
        return _favouring(cell, similar) if similar else cell

    return evidence.mapped(updated) if clues else evidence


def copies_of_marks(evidence: Evidence, marks: Mapping[Place, str], moves: Collection[Place]) -> dict[Place, str]:
    """Where the user says what an unfamiliar sign means, returns that mark for every copy of the sign.

    Copies of a sticker can each hide something else, so an answer that one is no mark does not settle the others.
    """
    answers = {(evidence.cells[at].sign, mark) for at, mark in marks.items() if at not in moves}
    counts = Counter(sign for sign, _ in answers)
    meanings = {sign: mark for sign, mark in answers if sign and counts[sign] == 1}
    copies = ((place, cell, meanings[cell.sign]) for place, cell in evidence.cells.items() if cell.sign in meanings)
    return {place: mark for place, cell, mark in copies if mark != UNMARKED or list(candidates(cell)) == [NO_CLUE]}


def contradicted(evidence: Evidence, clues: Mapping[Place, str]) -> dict[Place, str]:
    """Returns what the picture clearly shows in those cells for which the user gave something else."""
    seen = {place: evidence.cells[place] for place in clues}
    clear = {at: cell.best for at, cell in seen.items() if cell.clue[cell.best] * (1 - cell.hidden) >= CLEARLY_SHOWN}
    return {place: text for place, text in clear.items() if text not in (clues[place], UNNAMED)}


def _overridden(cell: CellEvidence, clue: str) -> CellEvidence:
    """If the user says that ink or a covered cell is no clue, it may still be a mark, so it stays in doubt as one."""
    unread = cell.unaccounted if clue == NO_CLUE else 0.0
    return replace(cell, clue={clue: 1.0}, hidden=0.0, tesseract=None, by_hand=0.0, pencilled=0.0, unread=unread)


def _favouring(cell: CellEvidence, numbers: set[str]) -> CellEvidence:
    weights = {text: chance * (SAME_SHAPE_ODDS if text in numbers else 1) for text, chance in cell.clue.items()}
    total = sum(weights.values())
    return replace(
        cell, clue={text: weights[text] / total for text in sorted(weights, key=lambda text: -weights[text])}
    )
