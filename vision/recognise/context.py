"""The network that reads a grid's cells together: a small transformer, in numpy. `vision.training` makes it.

A person knows that a zigzag is no 3 because the page's 3s are printed and its zigzags are all alike. So each cell looks
at the others, through what the cell network made of them and through their tones and colours.
"""

from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np

from vision import deadline
from vision.arrays import Floats, Pixels
from vision.evidence import ANY_NUMBER, MARKS, NO_CLUE, UNNAMED, Style
from vision.inference import softmax
from vision.recognise import network
from vision.recognise.appearance import appearance

WEIGHTS = Path(__file__).with_name("context.npz")
WIDTH, LAYERS, ATTENTIONS = 128, 3, 4
NEAR = 2  # rows or columns: a cell that is further off is just "far", so that any size of grid looks alike
BLOCK = 14  # cells each way that see each other; a larger grid is read in parts, so the cost grows only with the cells
PLACES = 9  # steps across a cell, in which a number's middle is told
CONTENTS = (NO_CLUE, "number", ANY_NUMBER, UNNAMED)
NUMBER = CONTENTS.index("number")
HEADS = {
    "content": len(CONTENTS),
    "covered": 2,
    "tens": 10,
    "units": 10,
    "circled": 2,
    "written": 2,
    "struck": 2,
    "across": PLACES,
    "down": PLACES,
    "pencilled": 2,
    "style": len(Style),
    "meaning": len(MARKS),
    "outside": 2,
}
CORRECTED = ("tens", "units")  # for these it says only how to amend the cell network's scores


@dataclass(frozen=True, eq=False)
class Heads:
    """Each head's probabilities, as rows × cols × choices."""

    content: Floats  # by CONTENTS; under a cover, of what shows
    covered: Floats  # something lies on the cell, or it is washed out or out of view
    tens: Floats
    units: Floats
    circled: Floats
    written: Floats  # by hand
    struck: Floats  # or ticked
    across: Floats  # where its number has its middle
    down: Floats
    pencilled: Floats  # its number is the player's, among printed clues
    style: Floats  # by Style
    meaning: Floats  # by MARKS, if it has a style at all
    outside: Floats  # it is none of the grid's cells, but a key of a keypad or a piece of the page beside it

    def part(self, rows: slice, cols: slice) -> "Heads":
        return Heads(*(head[rows, cols] for head in vars(self).values()))

    @property
    def by_hand(self) -> Floats:
        """That a pen has written or struck each cell's number."""
        return np.asarray(1 - self.written[..., 0] * self.struck[..., 0])

    @property
    def middles(self) -> Floats:
        """Where each number has its middle, as x and y in cells from the cell's."""
        steps = (np.arange(PLACES) + 0.5) / PLACES - 0.5
        return np.dstack([self.across @ steps, self.down @ steps])


def tokens(crops: Pixels, scores: Floats, features: Floats) -> Floats:
    """What the network is told of each cell: rows × cols × values, of which the first are the cell network's scores."""
    heads = np.split(scores, np.cumsum(list(network.HEADS.values()))[:-1], axis=1)
    logs = np.hstack([np.log(softmax(head) + 1e-7) for head in heads])
    looks = appearance(crops, np.exp(logs[:, network.Kind.NUMBER]))
    return np.dstack([np.hstack([logs, features]).reshape(*crops.shape[:2], -1), looks])


def read(cells: Floats) -> Heads:
    """`cells` are a grid's tokens."""
    rows, cols = cells.shape[:2]
    scores = np.empty((rows, cols, sum(HEADS.values())), np.float32)
    for down, across in product(_parts(rows), _parts(cols)):
        deadline.check()
        scores[down, across] = _forward(cells[down, across], _weights())
    return Heads(*map(softmax, np.split(scores, np.cumsum(list(HEADS.values()))[:-1], axis=2)))


def offsets(rows: int, cols: int) -> Floats:
    """For each pair of cells, a number for how the one lies from the other."""
    places = np.indices((rows, cols)).reshape(2, -1)
    down, across = (places[:, :, None] - places[:, None]).clip(-NEAR, NEAR) + NEAR
    return np.asarray(down * (2 * NEAR + 1) + across)


def corrected() -> Floats:
    """The matrix that takes a token's scores to the heads that amend them."""
    own, theirs = (np.repeat(list(heads), list(heads.values())) for heads in (HEADS, network.HEADS))
    matrix = np.zeros((len(theirs), len(own)), np.float32)
    matrix[np.isin(theirs, CORRECTED), np.isin(own, CORRECTED)] = 1
    return matrix


def _parts(count: int) -> list[slice]:
    ends = np.linspace(0, count, -(-count // BLOCK) + 1).round().astype(int).tolist()
    return list(map(slice, ends, ends[1:]))


@cache
def _weights() -> dict[str, Floats]:
    with np.load(WEIGHTS) as file:
        return {name: file[name].astype(np.float32) for name in file} | {"corrected": corrected()}


def _forward(block: Floats, weights: dict[str, Floats]) -> Floats:
    """The same as `vision.training.models.Context`."""

    def linear(name: str, values: Floats) -> Floats:
        return np.asarray(values @ weights[f"{name}.weight"].T + weights[f"{name}.bias"])

    def normed(values: Floats) -> Floats:
        return np.asarray(values / np.sqrt(np.square(values).mean(axis=-1, keepdims=True) + 1e-5))

    rows, cols = block.shape[:2]
    cells, apart = block.reshape(rows * cols, -1), offsets(rows, cols)
    state = linear("enter.2", linear("enter.0", (cells - weights["mean"]) / weights["spread"]).clip(0))
    for layer in (f"layers.{index}" for index in range(LAYERS)):
        parts = linear(f"{layer}.ask", normed(state)).reshape(len(cells), 3, ATTENTIONS, -1)
        queries, keys, values = parts.transpose(1, 2, 0, 3)
        likeness = queries @ keys.swapaxes(1, 2) / keys.shape[-1] ** 0.5 + weights[f"{layer}.place"][:, apart]
        state += linear(f"{layer}.tell", (softmax(likeness) @ values).swapaxes(0, 1).reshape(len(cells), -1))
        state += linear(f"{layer}.think.2", linear(f"{layer}.think.0", normed(state)).clip(0))
    scores = linear("heads", normed(state)) + cells[:, : len(weights["corrected"])] @ weights["corrected"]
    return np.asarray(scores.reshape(rows, cols, -1))
