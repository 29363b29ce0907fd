"""Evidence written by hand, for the tests of trust/."""

from vision.evidence import CellEvidence, Evidence, Guess, Style


def cell(clue, tesseract=None, **more):
    return CellEvidence(clue, tesseract=tesseract and Guess(tesseract, 0.9), **more)


def ink(style, share=1.0, shaded=0.0, unshaded=0.0, **more):
    """A cell with no clue, whose ink looks so much like a shaded and an unshaded mark."""
    more.setdefault("middle", (-2.4 * (style is Style.SHADED), 0, 0))
    meanings = {".": 1 - shaded - unshaded, "#": shaded, "o": unshaded}
    return CellEvidence(styles={style: share, Style.NONE: 1 - share}, meanings=meanings, **more)


def sure(rows, changes=None):
    """Those clues, seen beyond doubt, but for the cells in `changes`."""
    grid = tuple(tuple(CellEvidence({clue: 1.0}) for clue in row.split()) for row in rows)
    return Evidence(grid).mapped(lambda place, seen: (changes or {}).get(place, seen))
