"""Names the stage at which a failure began."""

from collections.abc import Mapping

from kuromasu.options import Options
from kuromasu.result import Result
from kuromasu.trust.verdict import Place
from vision.evidence import NO_CLUE
from vision.reading import Reading


def stage_at_fault(result: Result, options: Options) -> str | None:
    """Guesses the stage without a label. Printed puzzles are nearly all sound, so the reading is blamed first."""
    verdict = result.verdict
    if result.ok:
        return None
    if verdict is None:
        return "input" if result.status == "error" else "candidates"
    if verdict.evidence is None or result.status == "timeout":
        return "result"
    if not verdict.lattice_is_trusted:
        return "lattice"
    # A size or corners from the user are trusted unchecked, so rows that they cut off leave no doubt behind.
    return "lattice" if (options.size or options.corners) and result.status != "uncertain" else "cells"


def reader_at_fault(reading: Reading | None, true_clues: Mapping[Place, str]) -> str:
    """Blames Tesseract if it misread each of these clues and the network did not. Otherwise it blames the cells."""

    def tesseract_alone(place: Place) -> bool:
        assert reading
        cell, guess = reading.evidence.cells[place], reading.tesseract(place)
        misread = guess and guess.text not in (true_clues[place], NO_CLUE)
        return bool(misread and cell.hidden < 0.5 and (not reading.network_names or cell.best == true_clues[place]))

    return "tesseract" if reading and true_clues and all(map(tesseract_alone, true_clues)) else "cells"
