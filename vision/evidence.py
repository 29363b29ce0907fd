"""The evidence about one grid: all that recognition found, as probabilities. This is what `vision` hands on."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Self

Place = tuple[int, int]  # This is a row and a column, counted from 0.
Extent = tuple[slice, slice]  # These are the rows and the columns of a part of a grid.

SIDES = ("top", "right", "bottom", "left")
NO_CLUE = "."
ANY_NUMBER = "?"  # This stands for a printed question mark, or an empty circle among circled numbers.
UNNAMED = "*"  # This stands for ink that a reader sees but cannot name.
UNMARKED, SHADED, UNSHADED = MARKS = (".", "#", "o")
CONFIDENT = 0.85  # Tesseract is confident from this score.
FLAT = 0.015  # The logarithm of a fill on a screen varies by less than this. That of paper in a photo seldom does.


class Style(StrEnum):
    """The look of ink that is not a clue. A grid's cells of one style form a group, which has one meaning."""

    NONE = "none"
    SHADED = "shaded"  # The cell is filled with the colour of the ink, or scribbled over.
    DISC = "disc"
    DOT = "dot"
    RING = "ring"
    DASH = "dash"  # A sight line counts as a dash too.
    CROSS = "cross"
    TINT = "tint"  # The fill is close to the grid's own background, or to that of its clues.
    COLOUR = "colour"  # The fill is a strong colour.
    PATTERN = "pattern"  # The fill belongs to the page: it tints boxes, rows or chequers, or is a cursor.
    NUMBER = "number"  # The player has written a number among printed ones, or a small one at the cell's edge.


PALE = (Style.NONE, Style.TINT, Style.PATTERN)  # The same pixels can be any of these, in different apps.


@dataclass(frozen=True)
class Guess:
    text: str  # This is a number, NO_CLUE, ANY_NUMBER or UNNAMED.
    probability: float

    @property
    def is_confident(self) -> bool:
        return self.probability >= CONFIDENT


@dataclass(frozen=True)
class CellEvidence:
    """What was seen in one cell. Each float is a probability, unless its comment says otherwise."""

    # The keys are texts as in a Guess, with the likeliest first.
    clue: Mapping[str, float] = field(default_factory=lambda: {NO_CLUE: 1.0})
    hidden: float = 0.0  # The cell is covered, washed out or out of view, so it may hold anything.
    tesseract: Guess | None = None  # This is what Tesseract read, if it was asked.
    by_hand: float = 0.0  # A pen has written its number, or has struck, ticked or ringed it.
    pencilled: float = 0.0  # Its number was added by the player, among printed clues.
    styles: Mapping[Style, float] = field(default_factory=lambda: {Style.NONE: 1.0})  # The likeliest style comes first.
    # These are the marks that its ink may mean, judged by its look and by where such ink lies.
    meanings: Mapping[str, float] = field(default_factory=dict)
    # This is its background's colour, in logarithms: lightness, red over green, and yellow over blue.
    ground: tuple[float, ...] = (0.0, 0.0, 0.0)
    middle: tuple[float, ...] = (0.0, 0.0, 0.0)  # This is the colour at its middle, where a fill or a disc shows.
    contrast: float = 0.0  # This is the range of the log lightness at its middle.
    third_colour: float = 0.0  # Its colours are this far, in grey levels, from being blends of one ink and one ground.
    unread: float = 0.0  # It has ink that is no clue, and that no style accounts for.
    on_black: bool = False  # Its number is light on dark, unlike the rest of the page, which no Kuromasu has.
    struck: bool = False  # Its number is printed, and a pen has touched it.
    # This is a unit vector for a written number. Numbers that look alike have similar ones.
    shape: tuple[float, ...] = ()
    # Cells with the same pixels share this number if the networks are unsure of what they show. Otherwise it is 0.
    sign: int = 0
    pdf_text: str | None = None  # This number of a PDF's own text lies in the cell, though it may not be what shows.

    @property
    def best(self) -> str:
        return next(iter(self.clue))

    @property
    def style(self) -> Style:
        return max(self.styles, key=self.styles.__getitem__)

    @property
    def unaccounted(self) -> float:
        """The probability that, if the cell holds no clue, it has ink of no known style or a mark that is hidden."""
        mistaken = self.best != NO_CLUE and self.pencilled < 0.5
        # Ink that the networks half take for a number, and give no style, is still there if it is no number.
        styleless = (1 - self.clue.get(NO_CLUE, 0.0)) * (1 - self.pencilled) * (self.style is Style.NONE)
        return max(self.unread, self.hidden, self.clue.get(UNNAMED, 0.0), mistaken, styleless)


class Ending(StrEnum):
    BORDER = "border"  # The grid's border is in view.
    HIDDEN = "hidden"  # Something lies over this side.
    PAST_EDGE = "past-edge"  # The grid runs off the edge of the picture.


@dataclass(frozen=True)
class Side:
    """How one side of a grid ends, with the finder's probabilities."""

    ending: Ending
    stops: float  # This is the probability that no more cells show beyond it.
    border: float  # This is the probability that its line is the puzzle's border, and that no lines continue past it.


@dataclass(frozen=True)
class Fault:
    """Something that is wrong with the picture itself."""

    # This is "blurred", "small" or "glare"; "size" if the size that was given does not fit the lines; or "outdated" if
    # a video's game changed in later frames that cannot be read.
    kind: str
    rows: tuple[int, ...] = ()  # If only some rows are affected, these are they, counted from 0.


@dataclass(frozen=True)
class Evidence:
    grid: tuple[tuple[CellEvidence, ...], ...]  # The cells are in the puzzle's own orientation.
    sides: tuple[Side, ...] = ()  # They follow SIDES. There are none if the user has said that the grid is whole.
    sure_of_size: bool = True
    sure_of_orientation: bool = True  # It is clear which side of the grid is the top.
    faults: tuple[Fault, ...] = ()
    other_sizes: tuple[tuple[int, int], ...] = ()  # These are plausible too, if outer rows may be an app's buttons.

    @property
    def rows(self) -> int:
        return len(self.grid)

    @property
    def cols(self) -> int:
        return len(self.grid[0])

    @property
    def size(self) -> tuple[int, int]:
        return self.rows, self.cols

    @cached_property
    def cells(self) -> dict[Place, CellEvidence]:
        return {(row, col): cell for row, line in enumerate(self.grid) for col, cell in enumerate(line)}

    @property
    def cut_off(self) -> tuple[str, ...]:
        """The names of the sides past which the grid may continue."""
        return self.ending(Ending.HIDDEN, Ending.PAST_EDGE)

    @property
    def is_whole(self) -> bool:
        """Whether all of the grid is in view, and its size and orientation are certain."""
        return self.sure_of_size and self.sure_of_orientation and not self.cut_off

    def mapped(self, change: Callable[[Place, CellEvidence], CellEvidence]) -> Self:
        grid = (tuple(change((row, col), cell) for col, cell in enumerate(line)) for row, line in enumerate(self.grid))
        return replace(self, grid=tuple(grid))

    def part(self, rows: slice, cols: slice) -> Self:
        """Returns the evidence about only those cells."""
        kept = range(self.rows)[rows]
        moved = (replace(one, rows=tuple(row - kept[0] for row in one.rows if row in kept)) for one in self.faults)
        return replace(self, grid=tuple(line[cols] for line in self.grid[rows]), faults=tuple(moved))

    def ending(self, *endings: Ending) -> tuple[str, ...]:
        return tuple(name for name, side in zip(SIDES, self.sides, strict=False) if side.ending in endings)

    def whole(self) -> Self:
        """Returns the evidence as it stands once the user has confirmed that this is all of the grid."""
        return replace(self, sides=(), sure_of_size=True, other_sizes=())
