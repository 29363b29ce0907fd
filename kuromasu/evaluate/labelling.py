"""Writes what was read as a label, either a new one or an update of an old one."""

import json
from collections.abc import Sequence
from typing import Any

import solver
from kuromasu.evaluate.claims import VERDICTS_ON_MARKS, Claim, is_success
from kuromasu.evaluate.judge import counterpart
from kuromasu.evaluate.labels import NOT_COMPARED, Label, Truth
from kuromasu.options import Options
from kuromasu.result import Result

READ_KEYS = ("page", "clues", "marks", "count", "solution", "corners")
CELL_KEYS = ("centres", "hidden")  # These are valid only for a grid of the same size.


def label_text(name: str, results: Sequence[Result], options: Options, old: Label | None) -> str:
    """Keeps what only the old label can know, and its puzzles that were not read this time."""
    partial = options.is_partial
    whole = [result for result in results if result.clues and not result.cut_off]
    label = {"source": f"{name}, saved by kuromasu debug"} | (old.data if old else {})
    failed = not whole or not all(is_success(result.status) for result in results)
    entries, left = [], list(map(Claim.of, whole))
    for truth, entry in zip(old.puzzles, old.data["puzzles"], strict=True) if old else ():
        claim = counterpart(truth, left, alone=len(label["puzzles"]) == 1 and not options.puzzle)
        if claim and claim.result:
            left.remove(claim)
            entries.append(_updated_entry(entry, truth, claim.result, options))
        elif partial:
            entries.append(entry)
    label["puzzles"] = entries + [_entry(claim.result, options.timeout) for claim in left if claim.result]
    label["draft"] = failed or bool(old and old.draft and partial and len(entries) > 1)
    label.pop("statuses", None)
    if not label["puzzles"]:
        label["statuses"] = sorted({result.status for result in results})
    elif (partial and not old) or len(whole) < len(results):
        label["other_grids"] = True
    return json.dumps(label, indent=1) + "\n"


def _updated_entry(old: dict[str, Any], truth: Truth, result: Result, options: Options) -> dict[str, Any]:
    assert result.verdict
    entry, clues = _entry(result, options.timeout), [list(row) for row in result.verdict.clues]
    if (len(clues), len(clues[0])) != (len(truth.clues), len(truth.clues[0])):
        return entry | {key: value for key, value in old.items() if key not in READ_KEYS + CELL_KEYS}
    for row, line in enumerate(truth.clues):
        for col, clue in enumerate(line):
            unseen = clue == NOT_COMPARED or (row, col) in (truth.hidden or ())
            clues[row][col] = clue if unseen and (row, col) not in options.clues else clues[row][col]
    entry["clues"] = [" ".join(row) for row in clues]
    return entry | {key: value for key, value in old.items() if key not in READ_KEYS}


def _entry(result: Result, timeout: float) -> dict[str, Any]:
    """Only a unique solution is recorded. Any other count would stay wrong after a misread clue is corrected."""
    assert result.verdict
    outcome = result.verdict.outcome
    if result.verdict.status == "uncertain" or (outcome is None and result.status in VERDICTS_ON_MARKS):
        # A label assumes that the best reading is true.
        outcome = solver.solve(solver.Puzzle.from_rows(result.verdict.clues), timeout, explain=False)
    solution = list(outcome.solution or ()) if outcome and outcome.count == 1 else None
    values = result.page, result.clues, result.marks, 1 if solution else None, solution, result.corners
    return {key: value for key, value in zip(READ_KEYS, values, strict=True) if value is not None}
