"""A result as a terminal shows it."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from kuromasu.trust.verdict import Place

if TYPE_CHECKING:
    from kuromasu.result import Result

SYMBOLS = {"#": "██", "o": "o", ".": "·"}
IN_ASCII = str.maketrans("█·─│┌┐└┘×", "#.-|++++x")


def as_text(result: Result) -> str:
    return "\n".join([*grid_lines(result), *sentences(result)])


def sentences(result: Result) -> list[str]:
    """The message, and those of a hint's steps that it does not already tell."""
    texts = [step["text"] for step in result.steps]
    if len(texts) > 1:
        texts = [f"{number}. {text}" for number, text in enumerate(texts, 1)]
    return [result.message, *(text for text in texts if text not in result.message)]


def grid_lines(result: Result) -> list[str]:
    if result.clues is None:
        return []
    clues = [row.split() for row in result.clues]
    if result.status == "read" and not result.doubts:  # bare, so that it can be saved and given back as a puzzle
        width = max(len(clue) for row in clues for clue in row)
        return [" ".join(clue.rjust(width) for clue in row) for row in clues]
    overlay = result.drawing.overlay if result.drawing else {}
    pointed = (
        "doubts",
        "repairs",
        "blamed",
        "differ",
        "wrong",
        *(("black", "white") if len(result.steps) == 1 else ()),
    )
    fills = [list(row) for row in result.solution or result.marks or ["." * len(row) for row in clues]]
    for step in result.steps:
        for mark, cells in (("#", step["black"]), ("o", step["white"])):
            for row, col in cells:
                fills[row - 1][col - 1] = mark
    cells = [
        [SYMBOLS[fill] if clue == "." else clue for clue, fill in zip(*pair, strict=True)]
        for pair in zip(clues, fills, strict=True)
    ]
    return _framed(cells, {cell for kind in pointed for cell in overlay.get(kind, ())})


def _framed(cells: Sequence[Sequence[str]], bracketed: Collection[Place]) -> list[str]:
    """With row and column numbers, since every message names cells by them."""
    width = max(2, len(str(len(cells[0]))), *(len(cell) for row in cells for cell in row))
    gutter = len(str(len(cells)))
    header = "".join(f" {col:>{width}} " for col in range(1, len(cells[0]) + 1))
    lines = [f"{'':{gutter}}  {header}".rstrip(), f"{'':{gutter}} ┌{'─' * len(header)}┐"]
    for r, row in enumerate(cells):
        shown = ((f"[{cell}]" if (r, c) in bracketed else f"{cell} ").rjust(width + 2) for c, cell in enumerate(row))
        lines.append(f"{r + 1:>{gutter}} │{''.join(shown)}│")
    return [*lines, f"{'':{gutter}} └{'─' * len(header)}┘"]
