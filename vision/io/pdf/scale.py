"""The resolution at which a PDF's page is rendered."""

import math

DPI = 200  # a 4 mm cell is then 31 pixels wide
LONGER_SIDE = (1600, 4000)  # The bounds in pixels, since a scan often states an absurd page size.
LONG_PAGE = 1.6  # A page longer than this many widths gets the resolution of a page of that shape.
MOST_PIXELS, MOST_ALONG = 25_000_000, 32_000  # These hold for long pages too. OpenCV warps nothing longer.


def render_scale(shorter: float, longer: float) -> float:
    """The pixels per point at which to render a page of this size."""
    usual = min(max(DPI / 72, LONGER_SIDE[0] / longer), LONGER_SIDE[1] / min(longer, LONG_PAGE * shorter))
    return min(usual, math.sqrt(MOST_PIXELS / (shorter * longer)), MOST_ALONG / longer)
