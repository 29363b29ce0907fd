"""Gives a drawing its shapes, and the sheet that they are drawn on."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from kuromasu.errors import OutputError, file_errors
from kuromasu.load import codecs
from kuromasu.present.drawing import Drawing
from kuromasu.present.notes import shapes_by_note
from kuromasu.present.shapes import inked
from vision.deadline import OutOfTime, time_limit
from vision.draw import layers
from vision.draw.look import Look
from vision.draw.overlay import Place
from vision.draw.sheets import views
from vision.draw.sheets.clean_grid import clean_grid
from vision.draw.sheets.sheet import Sheet
from vision.io.page import Document, PageImage, Shape
from vision.lattice import Lattice


def all_shapes(drawing: Drawing, lattice: Lattice, look: Look) -> list[Shape]:
    return inked(drawing, drawing.overlay_for(look), lattice, look) + note_shapes(drawing, lattice, look)


def note_shapes(drawing: Drawing, lattice: Lattice, look: Look) -> list[Shape]:
    return [shape for _, shapes in shapes_by_note(drawing, lattice, look) for shape in shapes]


@contextmanager
def opened(drawing: Drawing, look: Look, document: Document | None = None) -> Iterator[Document | None]:
    """The document to draw on, or None for a clean grid. One that is open already may have the page cached."""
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
    """Limits the time for drawing. Work that is finished is kept, even if it is late."""
    finished = False
    try:
        with time_limit(seconds):
            yield
            finished = True
    except OutOfTime as error:
        if not finished:
            raise OutputError("draw-timeout", seconds=seconds) from error


def sheet(
    drawing: Drawing,
    page: PageImage | None,
    look: Look,
    side: int = layers.LONGER_SIDE,
    most: int = views.STRAIGHT_SIDE,
) -> tuple[Sheet, Lattice]:
    """The sheet in the look's view, before any overlay, and the grid's lattice on it.

    `side` is the size of a clean grid, and `most` bounds that of a straightened one.
    """
    if page and drawing.placing:
        return views.viewed(page, drawing.placing.lattice, look, most)
    lattice = layers.clean_grid_lattice(len(drawing.clues), len(drawing.clues[0]), side)
    supposed = {note.first for note in look.notes.on_cells if note.kind == "mark"}  # Its note draws such a mark.
    for_print = drawing.solved and look.view == "clean"  # A solution for print keeps only the wrong marks.

    def is_kept(cell: Place) -> bool:
        return cell not in supposed and (not for_print or cell in drawing.overlay.wrong)

    marks = ["".join(m if is_kept((r, c)) else "." for c, m in enumerate(row)) for r, row in enumerate(drawing.marks)]
    return clean_grid(drawing.clues, marks, lattice, circled=look.style == "circled"), lattice
