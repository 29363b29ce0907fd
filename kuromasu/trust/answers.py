"""What the user says of a cell makes it certain, and informs the written numbers that look the same."""

import math
from collections.abc import Mapping
from dataclasses import replace

from vision.evidence import NO_CLUE, CellEvidence, Evidence, Place

ALIKE = 0.85  # the cosine between two written numbers' shapes, from which one hand most likely meant the same
LESSON = 10.0  # how many times likelier that makes the number


def given(evidence: Evidence, clues: Mapping[Place, str]) -> Evidence:
    examples = [(evidence.cells[place].shape, clue) for place, clue in clues.items() if clue.isdigit()]

    def informed(place: Place, cell: CellEvidence) -> CellEvidence:
        if place in clues:
            return _told(cell, clues[place])
        taught = {clue for shape, clue in examples if math.fsum(map(float.__mul__, shape, cell.shape)) > ALIKE}
        return _favouring(cell, taught) if taught else cell

    return evidence.mapped(informed) if clues else evidence


def _told(cell: CellEvidence, clue: str) -> CellEvidence:
    """What was read as a clue and is none, or was hidden, is still unaccounted for as a mark."""
    unread = cell.unaccounted if clue == NO_CLUE else 0.0
    return replace(cell, clue={clue: 1.0}, hidden=0.0, witness=None, by_hand=0.0, pencilled=0.0, unread=unread)


def _favouring(cell: CellEvidence, numbers: set[str]) -> CellEvidence:
    weights = {text: chance * (LESSON if text in numbers else 1) for text, chance in cell.clue.items()}
    total = sum(weights.values())
    return replace(
        cell, clue={text: weights[text] / total for text in sorted(weights, key=lambda text: -weights[text])}
    )
