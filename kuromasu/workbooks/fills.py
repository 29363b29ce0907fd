"""Decides which of a sheet's fill colours are a player's marks."""

from collections import Counter
from collections.abc import Sequence

from kuromasu.workbooks.sheet import Rgb, SheetCell

SHADED, UNSHADED, UNSURE = "#", "o", "?"
DARK, MID_GREY, PALE, WHITE = 0.25, 0.7, 0.7, 0.97  # lightness, from 0 to 1
GREY_SPREAD = 32  # The channels of a grey differ by no more than this.
MOST_COLOURS = 4  # With more, the sheet is decorated, and only dark cells are marks.


def meanings(cells: Sequence[SheetCell]) -> dict[Rgb, str]:
    """SHADED, UNSHADED or UNSURE for each colour that is a mark. The others belong to the sheet's design."""
    on_clues = Counter(cell.fill for cell in cells if cell.text.isdecimal())
    background = on_clues.most_common(1)[0][0] if on_clues else None
    colours = {cell.fill for cell in cells if cell.fill and not cell.text.isdecimal()} - {background}
    if background is None or _lightness(background) > DARK:
        colours = {colour for colour in colours if colour and _lightness(colour) < WHITE}
    ordered = sorted(filter(None, colours), key=_lightness)
    darkest = [colour for colour in ordered[:1] if _looks_shaded(colour)]
    others = [colour for colour in ordered if colour not in darkest and not on_clues[colour]]
    found = dict.fromkeys(darkest, SHADED)
    for colour in others if len(others) <= MOST_COLOURS else ():
        if _lightness(colour) < DARK and darkest:
            found[colour] = SHADED
        else:
            found[colour] = UNSHADED if darkest and _lightness(colour) > PALE and not _is_grey(colour) else UNSURE
    return found


def _looks_shaded(colour: Rgb) -> bool:
    return _lightness(colour) < (MID_GREY if _is_grey(colour) else DARK)


def _is_grey(colour: Rgb) -> bool:
    return max(colour) - min(colour) <= GREY_SPREAD


def _lightness(colour: Rgb) -> float:
    red, green, blue = colour
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255
