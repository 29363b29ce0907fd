"""Prepares the label that the report lets the user correct. `templates/editor.js` edits and saves it."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TypedDict

from kuromasu.evaluate.claims import Claim
from kuromasu.evaluate.judge import counterpart, lattice_fault
from kuromasu.evaluate.labelling import label_text
from kuromasu.evaluate.labels import Label, parse_label
from kuromasu.options import Options


class EditableGrid(TypedDict):
    index: int  # of its entry in the label
    clues: Sequence[Sequence[str]]
    marks: Sequence[Sequence[str]]  # They are the label's, or if it has none, those that were read.
    is_puzzle: bool  # It is meant to be solved, and not only read.


class EditableLabel(TypedDict):
    name: str  # of the label's file
    label: str  # It is JSON text, because `tojson` would sort the keys of an object.
    grids: dict[str, EditableGrid]  # by the key of their views


def editable_label(picture: Path, claims: Sequence[Claim], options: Options, old: Label | None) -> EditableLabel | None:
    """Starts from the picture's label, or else from what was read.

    A grid can be edited only if its crops are the cells of a labelled puzzle, so it returns None if there is none such.
    """
    path, results = picture.with_suffix(".json"), [claim.result for claim in claims if claim.result]
    if path == picture or not any(result.reading for result in results):
        return None
    label = old if old and old.puzzles else parse_label(label_text(picture.name, results, options, old), path.name)
    grids, left = {}, list(claims)
    for index, truth in enumerate(label.puzzles):
        claim = counterpart(truth, left, alone=len(label.puzzles) == 1)
        if claim and not lattice_fault(truth, claim):
            left.remove(claim)
            grids[f"puzzle{claim.number}"] = EditableGrid(
                index=index,
                clues=truth.clues,
                marks=truth.marks or [list(row) for row in claim.marks],
                is_puzzle=bool(truth.status) or claim.status != "read",
            )
    return EditableLabel(name=path.name, label=json.dumps(label.data), grids=grids) if grids else None
