"""The stage at which a failure began."""

from collections.abc import Mapping

from kuromasu.options import Options
from kuromasu.result import Result
from kuromasu.trust.verdict import Place
from vision.evidence import NO_CLUE
from vision.reading import Reading


def stage_at_fault(result: Result, options: Options) -> str | None:
    """As far as a result can tell with no label. Printed puzzles are nearly all sound, so a reading is blamed first."""
    verdict = result.verdict
    if result.ok:
        return None
    if verdict is None:
        return "input" if result.status == "error" else "candidates"
    if verdict.evidence is None or result.status == "timeout":
        return "result"
    if not verdict.lattice_is_trusted:
        return "lattice"
    # A size or corners that were given are trusted unseen, and rows that they leave out leave no doubt behind.
    return "lattice" if (options.size or options.corners) and result.status != "uncertain" else "cells"


def reader_at_fault(reading: Reading | None, true: Mapping[Place, str]) -> str:
    """Tesseract, where it misnamed each of those numbers and the network did not; else the cells as a whole."""

    def tesseract_alone(place: Place) -> bool:
        assert reading
        cell, said = reading.evidence.cells[place], reading.tesseract(place)
        misnamed = said and said.text not in (true[place], NO_CLUE)
        return bool(misnamed and cell.hidden < 0.5 and (not reading.network_names or cell.best == true[place]))

    return "tesseract" if reading and true and all(map(tesseract_alone, true)) else "cells"
