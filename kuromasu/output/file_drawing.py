"""Makes the output picture or document for one input."""

from collections.abc import Sequence
from functools import reduce
from typing import BinaryIO

from PIL.Image import Image

from kuromasu.output import painter
from kuromasu.present.drawing import Drawing
from vision.draw.layers import PURE_WHITE
from vision.draw.look import Look
from vision.draw.render import export
from vision.draw.render.raster import pixels
from vision.draw.sheets import views
from vision.draw.sheets.margins import with_caption, with_caption_on_page, with_coordinates
from vision.draw.sheets.sheet import Box, PdfAddition, Sheet, tiled
from vision.io.formats import PAGED_FORMATS
from vision.io.page import Document, Shape
from vision.lattice import Lattice


class FileDrawing:
    """Everything that is drawn on one file. There must be at least one drawing."""

    def __init__(self, drawings: Sequence[Drawing], look: Look) -> None:
        self._look, self._first = look, min(drawings, key=lambda drawing: drawing.page)
        self._pages: dict[int, list[Drawing]] = {}
        for drawing in drawings:
            self._pages.setdefault(drawing.page, []).append(drawing)
        # The picture may be the input as it is, with only shapes added.
        self._keeps_the_page = look.view == "original" and not (look.coordinates or look.caption or look.notes.text)

    def picture(self) -> Image:
        """The first page that is drawn on."""
        first = self._first
        with painter.in_time(first.seconds), painter.opened(first, self._look) as document:
            if document and self._keeps_the_page:
                return document.drawn(first.page, self._shapes(first.page))
            return pixels(self._first_sheet(document))

    def write(self, file: BinaryIO, file_format: str, open_document: Document | None = None) -> None:
        first = self._first
        with (
            painter.in_time(first.seconds * len(self._pages)),
            painter.opened(first, self._look, open_document) as document,
        ):
            if document and self._look.view == "original" and first.source.format == file_format == "PDF":
                self._add_to_pdf(file, document)
            elif document and self._keeps_the_page and file_format not in ("SVG", "PDF"):
                document.write(file, {number: self._shapes(number) for number in self._pages}, file_format)
            else:
                self._write_sheets(file, file_format, document)

    def _add_to_pdf(self, file: BinaryIO, document: Document) -> None:
        def addition(number: int) -> PdfAddition:
            if self._keeps_the_page:  # The page then need not be rendered again.
                sheet = Sheet(Box(0, 0, 0, 0), PURE_WHITE, shapes=tuple(self._shapes(number)))
                return PdfAddition(number, sheet)
            (sheet,) = self._sheets(number, document)
            return PdfAddition(number, sheet, 1 / sheet.points_per_pixel)

        content = self._first.source.content
        assert isinstance(content, bytes)
        export.add_to_pdf(file, content, map(addition, sorted(self._pages)))

    def _write_sheets(self, file: BinaryIO, file_format: str, document: Document | None) -> None:
        source, numbers = self._first.source, sorted(self._pages)
        whole = document is not None and self._look.view == "original"
        if file_format not in PAGED_FORMATS:
            export.write_one(file, self._first_sheet(document), file_format)
        elif document and whole and file_format == "TIFF":
            document.write_tiff(file, numbers, (pixels(sheet) for n in numbers for sheet in self._sheets(n, document)))
        else:
            if document and whole and source.format == "TIFF":  # A TIFF comes back with all its pages.
                numbers = list(range(1, document.page_count + 1))
            export.write_pages(file, (sheet for n in numbers for sheet in self._sheets(n, document)), file_format)

    def _shapes(self, number: int) -> list[Shape]:
        placed = ((drawing, drawing.placing.lattice) for drawing in self._pages[number] if drawing.placing)
        return [shape for drawing, lattice in placed for shape in painter.all_shapes(drawing, lattice, self._look)]

    def _first_sheet(self, document: Document | None) -> Sheet:
        return tiled(self._sheets(self._first.page, document))

    def _sheets(self, number: int, document: Document | None) -> list[Sheet]:
        """One sheet for the whole page, or in other views one for each of its puzzles."""
        page, drawings = document.page_image(number) if document else None, self._pages.get(number, [])
        grids = [(drawing, *painter.sheet(drawing, page, self._look)) for drawing in drawings]
        if page and self._look.view == "original":
            sheet = grids[0][1] if grids else views.whole(page)
            return [self._finished(sheet, [(drawing, lattice) for drawing, _, lattice in grids])]
        return [self._finished(sheet, [(drawing, lattice)]) for drawing, sheet, lattice in grids]

    def _finished(self, sheet: Sheet, grids: Sequence[tuple[Drawing, Lattice]]) -> Sheet:
        look = self._look
        for drawing, lattice in grids:
            sheet = with_coordinates(sheet, lattice) if look.coordinates else sheet
            sheet = sheet.adding(painter.all_shapes(drawing, lattice, look))
        captions = [look.notes.text] if look.notes.text and grids else []
        if look.caption:
            captions += [
                f"{n}. " * (len(grids) > 1) + drawing.caption
                for n, (drawing, _) in enumerate(grids, 1)
                if drawing.caption
            ]
        if not captions:
            return sheet
        if look.view == "original" and sheet.backgrounds and sheet.true_size:
            around = reduce(Box.joined, (Box.around(lattice.points) for _, lattice in grids))
            return with_caption_on_page(sheet, "\n".join(captions), around)
        return with_caption(sheet, "\n".join(captions))
