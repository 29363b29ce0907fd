"""The context network: a small transformer that reads a grid's cells together, run in numpy.

A person knows that a zigzag is not a 3, because the page's 3s are printed and its zigzags are all alike. In the same
way, each cell here attends to the others, through the cell network's features and through their tones and colours.
"""

from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np

from vision import deadline
from vision.arrays import Floats, Pixels
from vision.evidence import ANY_NUMBER, MARKS, NO_CLUE, UNNAMED, Style
from vision.inference import WEIGHTS_FOLDER, softmax
from vision.recognise import network
from vision.recognise.appearance import appearance

WEIGHTS = WEIGHTS_FOLDER / "context.npz"
WIDTH, LAYERS, ATTENTION_HEADS = 128, 4, 4
NEAR = 2  # Relative positions are clipped to so many rows and columns, so that grids of every size look alike.
BLOCK = 14  # A larger grid is read in blocks of at most so many cells each way, so that the cost stays linear.
PLACES = 9  # The position of a number's middle is classified into so many steps across its cell.
SIZES = np.geomspace(0.18, 0.9, 10)  # These are the classes of a number's size, in cells.
CONTENTS = (NO_CLUE, "number", ANY_NUMBER, UNNAMED)
NUMBER = CONTENTS.index("number")
HEADS = {
    "content": len(CONTENTS),
    "covered": 2,
    "hundreds": 10,
    "tens": 10,
    "units": 10,
    "circled": 2,
    "written": 2,
    "struck": 2,
    "across": PLACES,
    "down": PLACES,
    "size": len(SIZES),
    "pencilled": 2,
    "style": len(Style),
    "meaning": len(MARKS),
    "outside": 2,
}
RESIDUAL_HEADS = ("tens", "units")  # For these heads, the network outputs a correction to the cell network's logits.


@dataclass(frozen=True, eq=False)
class Heads:
    """Each head's probabilities, as rows × cols × choices."""

    content: Floats  # The choices are CONTENTS. Under a cover, they describe what still shows.
    covered: Floats  # Something lies on the cell, or it is washed out or out of view.
    hundreds: Floats
    tens: Floats
    units: Floats
    circled: Floats
    written: Floats  # Its number is handwritten.
    struck: Floats  # A pen has struck, ticked or ringed its number.
    across: Floats  # This and `down` give the position of its number's middle.
    down: Floats
    size: Floats  # The choices are SIZES.
    pencilled: Floats  # Its number was added by the player, among printed clues.
    style: Floats  # The choices are the members of Style.
    meaning: Floats  # The choices are MARKS. They apply only if the cell has a style.
    outside: Floats  # It is not one of the grid's cells, but a key of a keypad or a piece of the page beside it.

    def part(self, rows: slice, cols: slice) -> "Heads":
        return Heads(*(head[rows, cols] for head in vars(self).values()))

    @property
    def numbers(self) -> Floats:
        """The probability of each of 0 to 999, if the cell holds a number."""
        product = np.einsum("rch,rct,rcu->rchtu", self.hundreds, self.tens, self.units)
        return np.asarray(product.reshape(*product.shape[:2], -1))

    @property
    def by_hand(self) -> Floats:
        """The probability that a pen has written or touched each cell's number."""
        return np.asarray(1 - self.written[..., 0] * self.struck[..., 0])

    @property
    def middles(self) -> Floats:
        """The expected middle of each number, as x and y in cells from the middle of its cell."""
        steps = (np.arange(PLACES) + 0.5) / PLACES - 0.5
        return np.dstack([self.across @ steps, self.down @ steps])

    @property
    def sizes(self) -> Floats:
        """The expected size of each cell's number, in cells."""
        return np.asarray(np.exp(self.size @ np.log(SIZES)))


def tokens(crops: Pixels, logits: Floats, features: Floats) -> Floats:
    """Returns the network's input, as rows × cols × values. The cell network's log-probabilities come first."""
    heads = np.split(logits, np.cumsum(list(network.HEADS.values()))[:-1], axis=1)
    logs = np.hstack([np.log(softmax(head) + 1e-7) for head in heads])
    looks = appearance(crops, np.exp(logs[:, network.Kind.NUMBER]))
    return np.dstack([np.hstack([logs, features]).reshape(*crops.shape[:2], -1), looks])


def read(cells: Floats) -> Heads:
    """Runs the network on a grid's tokens."""
    rows, cols = cells.shape[:2]
    logits = np.empty((rows, cols, sum(HEADS.values())), np.float32)
    for down, across in product(_parts(rows), _parts(cols)):
        deadline.check()
        logits[down, across] = _forward(cells[down, across], _weights())
    return Heads(*map(softmax, np.split(logits, np.cumsum(list(HEADS.values()))[:-1], axis=2)))


def offsets(rows: int, cols: int) -> Floats:
    """Returns the index of the relative position of each pair of cells."""
    places = np.indices((rows, cols)).reshape(2, -1)
    down, across = (places[:, :, None] - places[:, None]).clip(-NEAR, NEAR) + NEAR
    return np.asarray(down * (2 * NEAR + 1) + across)


def skip_connection() -> Floats:
    """Returns the matrix that adds a token's log-probabilities to the RESIDUAL_HEADS."""
    own, theirs = (np.repeat(list(heads), list(heads.values())) for heads in (HEADS, network.HEADS))
    matrix = np.zeros((len(theirs), len(own)), np.float32)
    matrix[np.isin(theirs, RESIDUAL_HEADS), np.isin(own, RESIDUAL_HEADS)] = 1
    return matrix


def _parts(count: int) -> list[slice]:
    ends = np.linspace(0, count, -(-count // BLOCK) + 1).round().astype(int).tolist()
    return list(map(slice, ends, ends[1:]))


@cache
def _weights() -> dict[str, Floats]:
    with np.load(WEIGHTS) as file:
        return {name: file[name].astype(np.float32) for name in file} | {"skip_connection": skip_connection()}


def _forward(block: Floats, weights: dict[str, Floats]) -> Floats:
    """Computes the same as `vision.training.models.Context`."""

    def linear(name: str, values: Floats) -> Floats:
        return np.asarray(values @ weights[f"{name}.weight"].T + weights[f"{name}.bias"])

    def rms_norm(values: Floats) -> Floats:
        return np.asarray(values / np.sqrt(np.square(values).mean(axis=-1, keepdims=True) + 1e-5))

    rows, cols = block.shape[:2]
    cells, relative = block.reshape(rows * cols, -1), offsets(rows, cols)
    state = linear("embedding.2", linear("embedding.0", (cells - weights["mean"]) / weights["deviation"]).clip(0))
    for layer in (f"layers.{index}" for index in range(LAYERS)):
        parts = linear(f"{layer}.qkv", rms_norm(state)).reshape(len(cells), 3, ATTENTION_HEADS, -1)
        queries, keys, values = parts.transpose(1, 2, 0, 3)
        attention = (
            queries @ keys.swapaxes(1, 2) / keys.shape[-1] ** 0.5 + weights[f"{layer}.position_bias"][:, relative]
        )
        state += linear(f"{layer}.projection", (softmax(attention) @ values).swapaxes(0, 1).reshape(len(cells), -1))
        state += linear(f"{layer}.mlp.2", linear(f"{layer}.mlp.0", rms_norm(state)).clip(0))
    logits = linear("heads", rms_norm(state)) + cells[:, : len(weights["skip_connection"])] @ weights["skip_connection"]
    return np.asarray(logits.reshape(rows, cols, -1))
