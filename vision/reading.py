"""What recognition saw. The debug report shows these very values."""

from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from vision.arrays import Pixels, Points
from vision.lattice import SIDES, Lattice

NO_CLUE = "."
ANY_NUMBER = "?"  # a printed question mark, or an empty circle among circled numbers
UNNAMED = "*"  # ink that a reader sees and cannot name


class Style(StrEnum):
    """How a player's mark looks. What it means is for the rules to say."""

    NONE = "none"
    SHADED = "shaded"  # filled with the ink's colour, or scribbled over
    DOT = "dot"
    RING = "ring"
    TINT = "tint"  # a fill close to the grid's own background
    DASH = "dash"  # or a line of sight
    CROSS = "cross"
    COLOUR = "colour"  # a strong colour
    PALE = "pale"  # white on grey
    GREY = "grey"  # halfway between the background and the ink


@dataclass(frozen=True)
class Guess:
    text: str  # a number, NO_CLUE, ANY_NUMBER or UNNAMED
    probability: float


@dataclass(frozen=True)
class CellReading:
    network: tuple[Guess, ...] = ()  # best first; empty where the network was not asked
    tesseract: Guess | None = None  # None where Tesseract was not asked
    styles: tuple[Style, ...] = (Style.NONE,)  # best first; more than one is a doubt
    hue: int = 0  # tells one strong colour from another
    on_black: bool = False  # the cell's own ground is shaded, as no Kuromasu clue's is
    obscured: bool = False  # it is unlike the grid's other cells and may hide anything, which no closer look can mend
    written: float = 0.0  # the probability that its number is by hand, or in another ink than the grid's clues
    struck: bool = False  # or ticked
    odd: bool = False  # a lone kind of mark, or a hint of a cover: if the puzzle does not work out, it may be why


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


@dataclass(frozen=True, eq=False)
class Reading:
    lattice: Lattice  # the right side up
    cells: tuple[tuple[CellReading, ...], ...]
    straight: Pixels  # the straightened grid
    crops: Pixels  # rows × cols × side × side × 3: each cell as the network saw it
    strips: tuple[Pixels, ...] = ()  # the images that Tesseract was given
    faults: tuple[Fault, ...] = ()
    sure_of_lattice: bool = True  # False where the size or the side up is in doubt
    sides: tuple[Side, ...] = ()  # top, right, bottom and left; none where the user gave the size or the corners
    weights: Path | None = None  # of the network that read it, where that is not the shipped one
    patchwork: bool = False  # the cells have more tints than a player's marks explain

    @property
    def hidden(self) -> tuple[str, ...]:
        """The sides in `lattice.cut_off` over which something lies."""
        return tuple(name for name, side in zip(SIDES, self.sides, strict=False) if side.ending is Ending.HIDDEN)

    @property
    def past_edge(self) -> tuple[str, ...]:
        return tuple(name for name in self.lattice.cut_off if name not in self.hidden)


class Rejection(StrEnum):
    """Why a place that looked like a grid was not read."""

    TOO_LARGE = "too-large"
    NO_NUMBERS = "no-numbers"
    WEAK = "weak"  # too little of it shows
    OVERLAPPED = "overlapped"  # a larger or better grid lies there


@dataclass(frozen=True, eq=False)
class Proposal:
    """A place that looked like a grid."""

    outline: Points  # four corners
    size: tuple[int, int] | None  # rows and columns, where it came that far
    score: float
    lost: Rejection | None = None  # None for one that was read


@dataclass(frozen=True, eq=False)
class Scan:
    """All that was seen on one page."""

    readings: tuple[Reading, ...]  # every grid with numbers in it, in reading order
    candidates: tuple[Proposal, ...] = ()
    evidence: dict[str, Pixels] = field(default_factory=dict)  # the first network's maps, "centres" and "borders"
    seconds: dict[str, float] = field(default_factory=dict)  # by stage: evidence, locate, cells, network, tesseract
    tesseract_trouble: "TesseractError | None" = None  # why the network had to read alone


class TesseractError(Exception):
    """Tesseract could not be used."""

    def __init__(self, kind: str, detail: str = "") -> None:
        super().__init__(kind, detail)
        self.kind = kind  # "missing", "no-language", "hung" or "failed"
        self.detail = detail
