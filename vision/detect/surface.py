"""Models the smooth shape of a page, as a homography plus a polynomial of low degree for its bend."""

import cv2
import numpy as np

from vision.arrays import Points
from vision.lattice import Lattice

MIN_FOR_PERSPECTIVE = 12
# These are the ridge penalties on the bend. It is higher for a few scattered cells than for a whole lattice.
STIFF, FLEXIBLE = 0.01, 0.001


def surface(places: Points, points: Points, rows: int, cols: int, degree: int, stiffness: float) -> Lattice:
    """Returns the lattice whose `places`, given as (col, row), fall nearest to `points` in the picture."""
    crossings = np.dstack(np.meshgrid(np.arange(cols + 1.0), np.arange(rows + 1.0)))
    matrix = _homography(places, points)
    exponents = np.array([(i, j) for i in range(degree + 1) for j in range(degree + 1 - i) if i < cols and j < rows])

    def powers(at: Points) -> Points:
        x, y = ((2 * at[..., axis, None] / size - 1) ** np.arange(degree + 1) for axis, size in enumerate((cols, rows)))
        return np.asarray(x[..., exponents[:, 0]] * y[..., exponents[:, 1]])

    left_over, terms = points - cv2.perspectiveTransform(places[None], matrix)[0], powers(places)
    cost = np.diag(stiffness * (1 + 100 / len(places)) * np.maximum(exponents.sum(axis=1) - 1, 0.3) ** 2)
    bend = np.linalg.solve(terms.T @ terms + cost, terms.T @ left_over)
    return Lattice(cv2.perspectiveTransform(crossings, matrix) + powers(crossings) @ bend)


def smoothed(lattice: Lattice) -> Lattice:
    places = np.dstack(np.meshgrid(np.arange(lattice.cols + 1.0), np.arange(lattice.rows + 1.0)))
    return surface(places.reshape(-1, 2), lattice.points.reshape(-1, 2), lattice.rows, lattice.cols, 4, FLEXIBLE)


def flattened(lattice: Lattice, around: int = 0) -> Lattice:
    """Returns the nearest flat grid in perspective, with `around` more cells on every side."""
    rows, cols = (np.arange(-around, count + around + 1.0) for count in (lattice.rows, lattice.cols))
    places = np.dstack(np.meshgrid(cols, rows))
    own = places[around:, around:][: lattice.rows + 1, : lattice.cols + 1].reshape(-1, 2)
    return Lattice(cv2.perspectiveTransform(places, _homography(own, lattice.points.reshape(-1, 2))))


def extended(lattice: Lattice, cells: int) -> Lattice:
    """Adds so many cells on every side. The bend of the page is extrapolated, with its slope for the first cell."""
    flat, once, rest = flattened(lattice, cells).points, ((1, 1), (1, 1), (0, 0)), cells - 1
    bend = lattice.points - flat[cells:-cells, cells:-cells]
    onward = (np.pad(bend, once, mode="reflect", reflect_type="odd") + np.pad(bend, once, mode="edge")) / 2
    return Lattice(flat + np.pad(onward, ((rest, rest), (rest, rest), (0, 0)), mode="edge"))


def _homography(places: Points, points: Points) -> Points:
    """Fits a homography, or only an affine map if there are too few points to estimate the perspective."""
    matrix = cv2.findHomography(places, points)[0] if len(places) >= MIN_FOR_PERSPECTIVE else None
    if matrix is None:
        affine = np.linalg.lstsq(np.column_stack([places, np.ones(len(places))]), points, rcond=None)[0]
        return np.vstack([affine.T, [0, 0, 1]])
    return matrix
