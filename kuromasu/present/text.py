"""Formats grids for a terminal."""

from collections.abc import Collection, Sequence

from kuromasu.trust.verdict import Place
from vision.draw.overlay import Overlay

SYMBOLS = {"#": "██", "o": "o", ".": "·"}
IN_ASCII = str.maketrans("█·─│┌┐└┘×", "#.-|++++x")


def bare_grid(clues: Sequence[Sequence[str]]) -> list[str]:
    """Formats the clues alone, so that they can be saved and read back as a puzzle."""
    width = max(len(clue) for row in clues for clue in row)
    return [" ".join(clue.rjust(width) for clue in row) for row in clues]


def marked_grid(clues: Sequence[Sequence[str]], marks: Sequence[str], overlay: Overlay, *, one_step: bool) -> list[str]:
    """Formats the grid with the overlay on top of the marks. The cells that it points at are in brackets."""
    drawn = dict.fromkeys(overlay.black, "#") | dict.fromkeys((*overlay.white, *overlay.dotted), "o")
    cells = [
        [SYMBOLS[drawn.get((r, c), marks[r][c])] if clue == "." else clue for c, clue in enumerate(row)]
        for r, row in enumerate(clues)
    ]
    pointed = {*overlay.doubts, *overlay.repairs, *(overlay.fixes or overlay.blamed), *overlay.open, *overlay.wrong}
    return _framed(cells, pointed | {*overlay.black, *overlay.white} if one_step else pointed)


def _framed(cells: Sequence[Sequence[str]], bracketed: Collection[Place]) -> list[str]:
    """Adds a frame with row and column numbers, since every message names cells by them."""
    width = max(2, len(str(len(cells[0]))), *(len(cell) for row in cells for cell in row))
    gutter = len(str(len(cells)))
    header = "".join(f" {col:>{width}} " for col in range(1, len(cells[0]) + 1))
    lines = [f"{'':{gutter}}  {header}".rstrip(), f"{'':{gutter}} ┌{'─' * len(header)}┐"]
    for r, row in enumerate(cells):
        shown = ((f"[{cell}]" if (r, c) in bracketed else f"{cell} ").rjust(width + 2) for c, cell in enumerate(row))
        lines.append(f"{r + 1:>{gutter}} │{''.join(shown)}│")
    return [*lines, f"{'':{gutter}} └{'─' * len(header)}┘"]
