"""The drawing options. They are plain data, so that they can be checked without importing an image library."""

from dataclasses import dataclass
from itertools import product
from typing import Literal, get_args

from vision.draw.overlay import Place

ShadingStyle = Literal["fill", "hatch", "outline", "circled"]  # "circled" fills, and rings a clean grid's clues.
NoteKind = Literal["fill", "sight", "mark", "ring", "arrow", "label"]  # bottom layer first
NOTE_KINDS: tuple[NoteKind, ...] = get_args(NoteKind)
ViewName = Literal["original", "crop", "straight", "clean"]
PRINTED_INCHES = 7.5  # the longer side of a picture on paper: it fits A4 and Letter


@dataclass(frozen=True)
class CellNote:
    """One of the user's notes. Only a fill or an arrow has a `last` cell that differs from its `first`."""

    kind: NoteKind
    first: Place
    last: Place
    text: str = ""  # a label's words, or a mark's sign
    colour: tuple[int, int, int] | None = None

    @property
    def area(self) -> list[Place]:
        """The cells of the rectangle between its two cells, in reading order."""
        rows, cols = (range(min(ends), max(ends) + 1) for ends in zip(self.first, self.last, strict=True))
        return list(product(rows, cols))


@dataclass(frozen=True)
class Notes:
    """The user's own annotations."""

    on_cells: tuple[CellNote, ...] = ()
    text: str = ""

    def in_layers(self) -> list[CellNote]:
        """The notes in the order of painting. A later one replaces one of the same kind on the same cells."""
        latest = {(note.kind, note.first, note.last): note for note in self.on_cells}
        return sorted(latest.values(), key=lambda note: NOTE_KINDS.index(note.kind))


NO_NOTES = Notes()


@dataclass(frozen=True)
class Look:
    """How a result is to be drawn."""

    colour: tuple[int, int, int] | None = None  # None for one that stands out on the page
    opacity: float | None = None  # None for solid on a clean grid, and nearly so on a picture
    style: ShadingStyle = "fill"
    view: ViewName = "original"
    coordinates: bool = False
    caption: bool = False
    notes: Notes = NO_NOTES


PLAIN = Look()


@dataclass(frozen=True)
class KeyDesign:
    """How an answer key, or a booklet of its puzzles, is to be printed."""

    paper: tuple[float, float]  # in points
    per_page: int
    style: ShadingStyle = "fill"
    unsolved: bool = False
    start: int | None = None
    titles: tuple[str, ...] = ()
