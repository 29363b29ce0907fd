"""What to draw for a result, and on what. Nothing here touches pixels until a picture is asked for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import reduce
from typing import TYPE_CHECKING, BinaryIO

from kuromasu.errors import OutputError, UsageError, file_errors
from kuromasu.options import cell_name
from kuromasu.source import Source
from vision.draw.look import NO_NOTES, PLAIN, Look, Notes
from vision.draw.overlay import Overlay
from vision.io.formats import PAGED_FORMATS

if TYPE_CHECKING:
    from PIL.Image import Image

    from vision.draw.sheet import Sheet
    from vision.io.page import Colour, Document, Shape, Shown
    from vision.lattice import Lattice


@dataclass(frozen=True, eq=False)
class Placing:
    """Where a grid lies in a picture or a PDF."""

    page: int
    lattice: Lattice  # in the page's units
    ink: Colour


@dataclass(frozen=True)
class Slide:
    """One frame of a walkthrough."""

    heading: str
    text: str
    overlay: Overlay


@dataclass(frozen=True, eq=False)
class Drawing:
    source: Source
    clues: Sequence[Sequence[str]]
    marks: Sequence[str]
    overlay: Overlay
    placing: Placing | None = None  # None for a typed puzzle, which is drawn on a clean board
    caption: str = ""
    lang: str = "en"
    shows_reading: bool = False  # a picture also gets a label for each clue and mark that was read in it
    solved: bool = False  # the overlay is a whole solution
    slides: Sequence[Slide] = ()  # for a walkthrough: each step, and then the end
    notes: Notes = NO_NOTES

    @property
    def page(self) -> int:
        return self.placing.page if self.placing else 1

    def noted(self, notes: Notes) -> Drawing:
        """With the user's own notes, which take the place of the labels for what was read."""
        rows, cols = len(self.clues), len(self.clues[0])
        for row, col in notes.cells:
            if row >= rows or col >= cols:
                raise UsageError("outside", cell=cell_name((row, col)), rows=rows, cols=cols)
        return self if notes == NO_NOTES else replace(self, notes=notes, shows_reading=False)

    def is_clean(self, look: Look) -> bool:
        return self.placing is None or look.view == "clean"

    def shapes(self, look: Look = PLAIN) -> list[Shape]:
        """The overlay alone, in the page's units; for a typed puzzle, on the board of `draw_board`."""
        from vision.draw.board import board_lattice

        lattice = self.placing.lattice if self.placing else board_lattice(len(self.clues), len(self.clues[0]))
        return self.inked(self.overlay, lattice, look)

    def inked(self, overlay: Overlay, lattice: Lattice, look: Look) -> list[Shape]:
        """On a picture, in the ink that stands out there; on a clean board, in solid black."""
        from vision.draw.layers import PURE_BLACK, shapes

        if self.placing and not self.is_clean(look):
            return shapes(overlay, lattice, self.placing.ink, look)
        return shapes(overlay, lattice, PURE_BLACK, replace(look, opacity=1) if look.opacity is None else look)

    def note_shapes(self, lattice: Lattice) -> list[Shape]:
        from vision.draw.notes import note_shapes

        given = ((r, c) for r, c in self.notes.cells if self.clues[r][c] != "." or self.marks[r][c] == "o")
        overlay = self.overlay
        occupied = {*given, *overlay.white, *overlay.dotted, *overlay.wrong, *overlay.differ}.union(*overlay.chain)
        return list(note_shapes(self.notes, lattice, occupied))

    def all_shapes(self, lattice: Lattice, look: Look) -> list[Shape]:
        return self.inked(self.overlay_for(look), lattice, look) + self.note_shapes(lattice)

    def overlay_for(self, look: Look) -> Overlay:
        """A clean board is itself what was read, so it needs no labels and no slips."""
        if self.is_clean(look):
            return replace(self.overlay, edits={})
        if not self.shows_reading:
            return self.overlay
        cells = ((r, c, clue) for r, row in enumerate(self.clues) for c, clue in enumerate(row))
        signs = {
            (r, c): self.marks[r][c] if clue == "." else clue
            for r, c, clue in cells
            if (r, c) not in self.overlay.edits
        }
        return replace(self.overlay, seen={cell: sign for cell, sign in signs.items() if sign != "."})

    @contextmanager
    def opened(self, look: Look, document: Document | None = None) -> Iterator[Document | None]:
        """What it is drawn on: None for a clean board. A document that is open already may still hold its page."""
        with file_errors():
            if self.is_clean(look):
                yield None
            elif document:
                yield document
            else:
                with closing(self.source.open()) as own:
                    yield own

    def sheet(self, shown: Shown | None, look: Look, board_side: int | None = None) -> tuple[Sheet, Lattice]:
        """Its ground in the look's view, with nothing on it yet; and where the grid lies there."""
        from vision.draw import board, views

        if shown and self.placing:
            return views.viewed(shown, self.placing.lattice, look)
        lattice = board.board_lattice(len(self.clues), len(self.clues[0]), board_side or board.LONGER_SIDE)
        marks = self.marks
        if self.solved and look.view == "clean":  # a solution for print keeps only the marks that it points at
            wrong = self.overlay.wrong
            marks = ["".join(m if (r, c) in wrong else "." for c, m in enumerate(row)) for r, row in enumerate(marks)]
        return board.board(self.clues, marks, lattice), lattice


class FileDrawing:
    """All that is drawn on one file. It collects the puzzles page by page, and is written once."""

    def __init__(self, look: Look = PLAIN) -> None:
        self._look = look
        self._pages: dict[int, list[Drawing]] = {}

    @property
    def blank(self) -> bool:
        return not self._pages

    @property
    def _keeps_the_page(self) -> bool:
        """Whether the picture is the input as it is, with only shapes added."""
        look, texts = self._look, (drawing.notes.text for page in self._pages.values() for drawing in page)
        return look.view == "original" and not (look.coordinates or look.caption or any(texts))

    def add(self, drawing: Drawing, notes: Notes = NO_NOTES) -> None:
        """A puzzle with no notes of its own gets the look's."""
        self._pages.setdefault(drawing.page, []).append(drawing.noted(self._look.notes if notes == NO_NOTES else notes))

    def picture(self, document: Document | None = None) -> Image:
        """The first page that is drawn on."""
        from vision.draw.raster import pixels

        first = self._first()
        with first.opened(self._look, document) as ground:
            if ground and self._keeps_the_page:
                return ground.drawn(first.page, self._shapes(first.page))
            return pixels(self._first_sheet(ground))

    def write(self, file: BinaryIO, file_format: str, document: Document | None = None) -> None:
        with self._first().opened(self._look, document) as ground:
            if ground and self._look.view == "original" and self._first().source.format == file_format == "PDF":
                self._add_to_pdf(file, ground)
            elif ground and self._keeps_the_page and file_format not in ("SVG", "PDF"):
                ground.write(file, {number: self._shapes(number) for number in self._pages}, file_format)
            else:
                self._write_sheets(file, file_format, ground)

    def _add_to_pdf(self, file: BinaryIO, ground: Document) -> None:
        from vision.draw import export
        from vision.draw.layers import PURE_WHITE
        from vision.draw.sheet import Addition, Box, Sheet

        def addition(number: int) -> Addition:
            if self._keeps_the_page:  # so the page need not be rendered again
                sheet = Sheet(Box(0, 0, 0, 0), PURE_WHITE, shapes=tuple(self._shapes(number)))
                return Addition(number, sheet)
            (sheet,) = self._sheets(number, ground)
            return Addition(number, sheet, 1 / sheet.points_per_pixel)

        content = self._first().source.content
        assert isinstance(content, bytes)
        export.add_to_pdf(file, content, map(addition, sorted(self._pages)))

    def _write_sheets(self, file: BinaryIO, file_format: str, ground: Document | None) -> None:
        from vision.draw import export

        source, numbers = self._first().source, sorted(self._pages)
        whole = ground is not None and self._look.view == "original"
        if file_format not in PAGED_FORMATS:
            export.write_one(file, self._first_sheet(ground), file_format)
        else:
            if ground and whole and source.format == "TIFF":  # it comes back with all its pages
                numbers = list(range(1, ground.page_count + 1))
            export.write_pages(file, (sheet for n in numbers for sheet in self._sheets(n, ground)), file_format)

    def _first(self) -> Drawing:
        if self.blank:
            raise OutputError("no-puzzle")
        return self._pages[min(self._pages)][0]

    def _shapes(self, number: int) -> list[Shape]:
        placed = ((drawing, drawing.placing.lattice) for drawing in self._pages[number] if drawing.placing)
        return [shape for drawing, lattice in placed for shape in drawing.all_shapes(lattice, self._look)]

    def _first_sheet(self, ground: Document | None) -> Sheet:
        from vision.draw.sheet import tiled

        return tiled(self._sheets(self._first().page, ground))

    def _sheets(self, number: int, ground: Document | None) -> list[Sheet]:
        """One for the whole page, or else one for each of its puzzles."""
        from vision.draw import views

        shown, drawings = ground.shown(number) if ground else None, self._pages.get(number, [])
        grids = [(drawing, *drawing.sheet(shown, self._look)) for drawing in drawings]
        if shown and self._look.view == "original":
            sheet = grids[0][1] if grids else views.whole(shown)
            return [self._finished(sheet, [(drawing, lattice) for drawing, _, lattice in grids])]
        return [self._finished(sheet, [(drawing, lattice)]) for drawing, sheet, lattice in grids]

    def _finished(self, sheet: Sheet, grids: Sequence[tuple[Drawing, Lattice]]) -> Sheet:
        from vision.draw.margins import with_caption, with_caption_on_page, with_coordinates
        from vision.draw.sheet import Box

        look = self._look
        for drawing, lattice in grids:
            sheet = with_coordinates(sheet, lattice) if look.coordinates else sheet
            sheet = sheet.adding(drawing.all_shapes(lattice, look))
        captions = [*filter(None, dict.fromkeys(drawing.notes.text for drawing, _ in grids))]
        if look.caption:
            captions += [f"{n}. " * (len(grids) > 1) + drawing.caption for n, (drawing, _) in enumerate(grids, 1)]
        if not captions:
            return sheet
        if look.view == "original" and sheet.grounds and sheet.true_size:
            around = reduce(Box.joined, (Box.around(lattice.points) for _, lattice in grids))
            return with_caption_on_page(sheet, "\n".join(captions), around)
        return with_caption(sheet, "\n".join(captions))
