import numpy as np
import pytest

from tests.support.apps import Look, draw
from vision.lattice import Lattice


@pytest.fixture(scope="module")
def clues(label):
    return label("range-dark.png")["clues"]


@pytest.fixture(scope="module")
def framed(clues):
    return draw(clues, Look(frame=3))


@pytest.fixture(scope="module")
def truth():
    """The lattice of those clues in the plain look."""
    return Lattice.from_corners(59.5 + 40 * np.array([[0, 0], [6, 0], [6, 10], [0, 10]]), 10, 6)
