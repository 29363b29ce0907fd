"""One Drawing's shapes, and the ground that they go on."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace

from kuromasu.errors import OutputError, file_errors
from kuromasu.output.drawing import Drawing
from vision.deadline import OutOfTime, time_limit
from vision.draw import board, layers, notes, views
from vision.draw.look import PLAIN, Look
from vision.draw.overlay import Overlay
from vision.draw.sheet import Sheet
from vision.io.page import Document, Shape, Shown
from vision.lattice import Lattice


def overlay_shapes(drawing: Drawing) -> list[Shape]:
    """The overlay alone, in the page's units; for a typed puzzle, on the board of `draw_board`."""
    placing, rows, cols = drawing.placing, len(drawing.clues), len(drawing.clues[0])
    return inked(drawing, drawing.overlay, placing.lattice if placing else layers.board_lattice(rows, cols), PLAIN)


def all_shapes(drawing: Drawing, lattice: Lattice, look: Look) -> list[Shape]:
    return inked(drawing, drawing.overlay_for(look), lattice, look) + note_shapes(drawing, lattice)


def inked(drawing: Drawing, overlay: Overlay, lattice: Lattice, look: Look) -> list[Shape]:
    """On a picture, in the ink that stands out there; on a clean board, in solid black."""
    if drawing.placing and not drawing.is_clean(look):
        return layers.shapes(overlay, lattice, drawing.placing.ink, look)
    return layers.shapes(
        overlay, lattice, layers.PURE_BLACK, replace(look, opacity=1) if look.opacity is None else look
    )


def note_shapes(drawing: Drawing, lattice: Lattice) -> list[Shape]:
    given = ((r, c) for r, c in drawing.notes.cells if drawing.clues[r][c] != "." or drawing.marks[r][c] == "o")
    overlay = drawing.overlay
    occupied = {*given, *overlay.white, *overlay.dotted, *overlay.wrong, *overlay.differ}.union(*overlay.chain)
    return list(notes.note_shapes(drawing.notes, lattice, occupied))


@contextmanager
def opened(drawing: Drawing, look: Look, document: Document | None = None) -> Iterator[Document | None]:
    """What it is drawn on: None for a clean board. A document that is open already may still hold its page."""
    with file_errors():
        if drawing.is_clean(look):
            yield None
        elif document:
            yield document
        else:
            with closing(drawing.source.open()) as own:
                yield own


@contextmanager
def in_time(seconds: float) -> Iterator[None]:
    """Work that is finished is kept, even if it is late."""
    finished = False
    try:
        with time_limit(seconds):
            yield
            finished = True
    except OutOfTime as error:
        if not finished:
            raise OutputError("draw-timeout", seconds=seconds) from error


def sheet(drawing: Drawing, shown: Shown | None, look: Look, side: int = layers.LONGER_SIDE) -> tuple[Sheet, Lattice]:
    """Its ground in the look's view, with nothing on it yet; and where the grid lies there. `side` is a board's."""
    if shown and drawing.placing:
        return views.viewed(shown, drawing.placing.lattice, look)
    lattice, marks = layers.board_lattice(len(drawing.clues), len(drawing.clues[0]), side), drawing.marks
    if drawing.solved and look.view == "clean":  # a solution for print keeps only the marks that it points at
        wrong = drawing.overlay.wrong
        marks = ["".join(m if (r, c) in wrong else "." for c, m in enumerate(row)) for r, row in enumerate(marks)]
    return board.board(drawing.clues, marks, lattice), lattice
