"""Turns an overlay into shapes. They are placed through the lattice, so they follow a bent page."""

from dataclasses import replace

from kuromasu.present.drawing import Drawing
from vision.draw import layers
from vision.draw.look import PLAIN, Look
from vision.draw.overlay import Overlay
from vision.io.page import Shape
from vision.lattice import Lattice


def lattice_of(drawing: Drawing) -> Lattice:
    """Where the grid lies on its page, or on its clean grid if it was typed."""
    placing = drawing.placing
    return placing.lattice if placing else layers.clean_grid_lattice(len(drawing.clues), len(drawing.clues[0]))


def overlay_shapes(drawing: Drawing) -> list[Shape]:
    return inked(drawing, drawing.overlay, lattice_of(drawing), PLAIN)


def inked(drawing: Drawing, overlay: Overlay, lattice: Lattice, look: Look) -> list[Shape]:
    """On a picture the ink is a colour that stands out there, and on a clean grid it is solid black."""
    if drawing.placing and not drawing.is_clean(look):
        return layers.shapes(overlay, lattice, drawing.placing.ink, look)
    solid = replace(look, opacity=1) if look.opacity is None else look
    return layers.shapes(overlay, lattice, layers.PURE_BLACK, solid)
