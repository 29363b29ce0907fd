"""What to draw for a result, and on what. Nothing here touches pixels until a picture is asked for."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, BinaryIO

from kuromasu.errors import file_errors
from kuromasu.source import Source
from kuromasu.trust.verdict import Verdict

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
    overlay: Mapping[str, Any]  # the fields of vision.draw.overlay.Overlay
    placing: Placing | None = None  # None for a typed puzzle, which is drawn on a clean board

    @property
    def page(self) -> int:
        return self.placing.page if self.placing else 1

    def shapes(self) -> list[Shape]:
        from vision.draw.overlay import Overlay, shapes

        if self.placing:
            return shapes(Overlay(**self.overlay), self.placing.lattice, self.placing.ink)
        from vision.draw.board import INK, board_lattice

        clues = self.verdict.clues
        return shapes(Overlay(**self.overlay), board_lattice(len(clues), len(clues[0])), INK, solid=True)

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

    def write(self, file: BinaryIO, file_format: str) -> None:
        with closing(self.open()) as document, file_errors():
            document.write(file, {self.page: self.shapes()}, file_format)
