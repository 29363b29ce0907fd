"""What to draw for a result, and on what. Nothing here touches pixels until a picture is asked for."""

from __future__ import annotations

from contextlib import closing, nullcontext
from dataclasses import dataclass
from typing import TYPE_CHECKING, BinaryIO

from kuromasu.errors import OutputError, file_errors
from kuromasu.source import Source
from kuromasu.trust.verdict import Verdict
from vision.draw.overlay import Overlay

if TYPE_CHECKING:
    from PIL.Image import Image

    from vision.io.page import Colour, Document, Shape
    from vision.lattice import Lattice


@dataclass(frozen=True, eq=False)
class Placing:
    """Where a grid lies in a picture or a PDF."""

    page: int
    lattice: Lattice  # in the page's units
    ink: Colour


@dataclass(frozen=True, eq=False)
class Drawing:
    source: Source
    verdict: Verdict
    overlay: Overlay
    placing: Placing | None = None  # None for a typed puzzle, which is drawn on a clean board

    @property
    def page(self) -> int:
        return self.placing.page if self.placing else 1

    def shapes(self) -> list[Shape]:
        from vision.draw.layers import shapes

        if self.placing:
            return shapes(self.overlay, self.placing.lattice, self.placing.ink)
        from vision.draw.board import INK, board_lattice

        clues = self.verdict.clues
        return shapes(self.overlay, board_lattice(len(clues), len(clues[0])), INK, solid=True)

    def open(self) -> Document:
        """What the shapes go on."""
        if self.placing:
            return self.source.open()
        from vision.draw.board import draw_board
        from vision.io.image import Picture

        return Picture(draw_board(self.verdict.clues, self.verdict.marks))

    def picture(self) -> Image:
        with closing(self.open()) as document, file_errors():
            return document.drawn(self.page, self.shapes())


class FileDrawing:
    """All that is drawn on one file. It collects shapes page by page, and is written once."""

    def __init__(self) -> None:
        self._shapes: dict[int, list[Shape]] = {}
        self._latest: Drawing | None = None

    @property
    def blank(self) -> bool:
        return self._latest is None

    def add(self, drawing: Drawing) -> None:
        self._latest = drawing
        self._shapes.setdefault(drawing.page, []).extend(drawing.shapes())

    def write(self, file: BinaryIO, file_format: str, document: Document | None = None) -> None:
        """An open document may still hold its page, which saves decoding it again."""
        if self._latest is None:
            raise OutputError("no-puzzle")
        opened = nullcontext(document) if document else closing(self._latest.open())
        with opened as ground, file_errors():
            ground.write(file, self._shapes, file_format)
