"""What a scan of a page returns. The debug report shows these same values."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Self

from vision.arrays import Pixels, Points
from vision.evidence import Evidence, Guess, Place
from vision.lattice import Lattice


@dataclass(frozen=True, eq=False)
class Reading:
    """One grid: where it lies, what was seen in it, and the pixels that the readers were given."""

    lattice: Lattice  # turned upright
    evidence: Evidence
    straight: Pixels  # the straightened grid
    crops: Pixels  # rows × cols × side × side × 3: each cell as the network saw it
    sheet: Pixels | None = None  # its printed numbers, as Tesseract got them
    # It is False if the networks only classify the cells, and Tesseract alone reads the numbers.
    network_names: bool = True
    alternatives: tuple["Reading", ...] = ()  # the same grid in each of its evidence's other sizes

    def whole(self) -> Self:
        """Returns the reading once the user has said that none of the grid is cut off."""
        lattice = replace(self.lattice, cut_off=())
        return replace(self, lattice=lattice, evidence=self.evidence.whole(), alternatives=())

    def network(self, place: Place) -> Mapping[str, float]:
        """The networks' guesses for a cell, best first."""
        return self.evidence.cells[place].clue if self.network_names else {}

    def tesseract(self, place: Place) -> Guess | None:
        """Tesseract's guess for a cell. If it is the only reader, it is also credited with the empty cells."""
        cell = self.evidence.cells[place]
        return cell.tesseract or (None if self.network_names else Guess(cell.best, cell.clue[cell.best]))


class Rejection(StrEnum):
    """Why a place that looked like a grid was not read."""

    TOO_LARGE = "too-large"
    NO_NUMBERS = "no-numbers"
    WEAK = "weak"  # Too little of it is visible.
    OVERLAPPED = "overlapped"  # A larger or better grid lies there.


@dataclass(frozen=True, eq=False)
class Proposal:
    """A place that looked like a grid."""

    outline: Points  # four corners
    size: tuple[int, int] | None  # rows and columns, if they were counted
    score: float
    lost: Rejection | None = None  # None for one that was read


@dataclass(frozen=True, eq=False)
class Scan:
    """Everything that was seen on one page."""

    readings: tuple[Reading, ...]  # every grid with numbers in it, in reading order
    candidates: tuple[Proposal, ...] = ()
    maps: dict[str, Pixels] = field(default_factory=dict)  # the first network's maps, "centres" and "borders"
    seconds: dict[str, float] = field(default_factory=dict)  # by stage: evidence, locate, cells, network, tesseract
    tesseract_trouble: "TesseractError | None" = None  # why the network had to read alone


class TesseractError(Exception):
    """Tesseract could not be used."""

    def __init__(self, kind: str, detail: str = "") -> None:
        super().__init__(kind, detail)
        self.kind = kind  # "missing", "no-language", "hung" or "failed"
        self.detail = detail
