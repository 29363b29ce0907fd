"""One Drawing's shapes, and the ground that they go on."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from kuromasu.errors import OutputError, file_errors
from kuromasu.load import codecs
from kuromasu.present.drawing import Drawing
from kuromasu.present.shapes import inked
from vision.deadline import OutOfTime, time_limit
from vision.draw import board, layers, notes, views
from vision.draw.look import Look
from vision.draw.sheet import Sheet
from vision.io.page import Document, Shape, Shown
from vision.lattice import Lattice


def all_shapes(drawing: Drawing, lattice: Lattice, look: Look) -> list[Shape]:
    return inked(drawing, drawing.overlay_for(look), lattice, look) + note_shapes(drawing, lattice)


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
            with closing(codecs.open_document(drawing.source)) as own:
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
