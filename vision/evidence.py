"""All that was seen of one grid, as numbers and with no pixels. It is what `vision` hands on."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Self

Place = tuple[int, int]  # row and column, from 0

SIDES = ("top", "right", "bottom", "left")
NO_CLUE = "."
ANY_NUMBER = "?"  # a printed question mark, or an empty circle among circled numbers
UNNAMED = "*"  # ink that a reader sees and cannot name
UNMARKED, SHADED, UNSHADED = MARKS = (".", "#", "o")


class Style(StrEnum):
    """How ink that is no clue looks. A grid's cells of one style are a group, and have one meaning."""

    NONE = "none"
    SHADED = "shaded"  # filled with the ink's colour, or scribbled over
    DISC = "disc"
    DOT = "dot"
    RING = "ring"
    DASH = "dash"  # or a line of sight
    CROSS = "cross"
    TINT = "tint"  # a fill close to the grid's own ground, or to its clues'
    COLOUR = "colour"  # a strong colour
    PATTERN = "pattern"  # tints in boxes, rows or chequers
    NUMBER = "number"  # written among printed ones, or small at the cell's edge


@dataclass(frozen=True)
class Guess:
    text: str  # a number, NO_CLUE, ANY_NUMBER or UNNAMED
    probability: float


@dataclass(frozen=True)
class CellEvidence:
    """Each value is a probability."""

    clue: Mapping[str, float] = field(default_factory=lambda: {NO_CLUE: 1.0})  # as in a Guess, best first
    hidden: float = 0.0  # it is covered, washed out or out of view, and so may hold anything
    witness: Guess | None = None  # Tesseract's word, where it was asked
    by_hand: float = 0.0  # a pen has written or crossed its number
    pencilled: float = 0.0  # its number is the player's, among printed clues
    styles: Mapping[Style, float] = field(default_factory=lambda: {Style.NONE: 1.0})  # best first
    meanings: Mapping[str, float] = field(default_factory=dict)  # of its ink, by its look and where such ink lies
    hue: tuple[float, ...] = (0.0, 0.0)  # of its ground, in logarithms: red over green, and yellow over blue
    unread: float = 0.0  # it holds no clue, as the user has said, and yet ink that was taken for one
    on_black: bool = False  # its number is light on dark, unlike the page, as no Kuromasu's is
    struck: bool = False  # its number is print that a pen has crossed
    shape: tuple[float, ...] = ()  # of a written number: a unit vector, close to those of numbers that look the same

    @property
    def best(self) -> str:
        return next(iter(self.clue))

    @property
    def style(self) -> Style:
        return max(self.styles, key=self.styles.__getitem__)

    @property
    def unaccounted(self) -> float:
        """If it holds no clue: the probability that it has ink of no known style, or a mark that cannot be seen."""
        mistaken = self.best != NO_CLUE and self.pencilled < 0.5
        return max(self.unread, self.hidden, self.clue.get(UNNAMED, 0.0), mistaken)


class Ending(StrEnum):
    BORDER = "border"  # the grid is seen to end
    HIDDEN = "hidden"  # something lies over it
    PAST_EDGE = "past-edge"  # of the picture


@dataclass(frozen=True)
class Side:
    """How one side of a grid ends, with the finder's probabilities."""

    ending: Ending
    stops: float  # that no more cells show beyond it
    border: float  # that its line is the puzzle's border, and no lines run on from it


@dataclass(frozen=True)
class Fault:
    """Something wrong with the picture itself."""

    kind: str  # "blurred", "small", "glare", or "size" where the size that was given does not fit the lines
    rows: tuple[int, ...] = ()  # from 0, where it is only some rows


@dataclass(frozen=True)
class Evidence:
    grid: tuple[tuple[CellEvidence, ...], ...]  # the right side up
    sides: tuple[Side, ...] = ()  # by SIDES; none where the user has said that the grid is whole
    sure_of_size: bool = True
    sure_of_turn: bool = True  # which side is up
    faults: tuple[Fault, ...] = ()

    @property
    def rows(self) -> int:
        return len(self.grid)

    @property
    def cols(self) -> int:
        return len(self.grid[0])

    @cached_property
    def cells(self) -> dict[Place, CellEvidence]:
        return {(row, col): cell for row, line in enumerate(self.grid) for col, cell in enumerate(line)}

    @property
    def cut_off(self) -> tuple[str, ...]:
        """The sides past which the grid may go on."""
        return self.ending(Ending.HIDDEN, Ending.PAST_EDGE)

    @property
    def is_whole(self) -> bool:
        """Whether all of it is in view, and its size and side up are sure."""
        return self.sure_of_size and self.sure_of_turn and not self.cut_off

    def mapped(self, change: Callable[[Place, CellEvidence], CellEvidence]) -> Self:
        grid = (tuple(change((row, col), cell) for col, cell in enumerate(line)) for row, line in enumerate(self.grid))
        return replace(self, grid=tuple(grid))

    def ending(self, *endings: Ending) -> tuple[str, ...]:
        return tuple(name for name, side in zip(SIDES, self.sides, strict=False) if side.ending in endings)

    def whole(self) -> Self:
        """Once the user has said that this is all of the grid."""
        return replace(self, sides=(), sure_of_size=True)
