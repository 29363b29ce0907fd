"""Turns the networks' outputs and Tesseract's guesses into the evidence about each cell."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from vision.arrays import Floats, Pixels
from vision.evidence import ANY_NUMBER, FLAT, MARKS, NO_CLUE, PALE, UNNAMED, CellEvidence, Guess, Place, Style
from vision.recognise.appearance import middles_of, surrounds_of, third_colours
from vision.recognise.context import CONTENTS, NUMBER, Heads
from vision.recognise.crops import crops_of, grounds_of
from vision.recognise.network import Probabilities
from vision.recognise.twins import overlooked_signs, unfamiliar_signs

Name = TypeVar("Name")

MIN_PROBABILITY = 1e-4
BLACK = 0.35  # A background is black if it has less than this share of the usual brightness.
# The training pages have far more numbers that a player typed in than real games do, so their odds are scaled by this.
TYPED_PRIOR = 0.2
FAMILIAR = 0.97  # The networks know what a cell shows if they are this sure of it.
TUNED = ("tens", "units", "written", "struck")
NAMES = (*CONTENTS, *map(str, range(1000)))


def with_tuning(heads: Heads, shipped: Probabilities, tuned: Probabilities) -> Heads:
    """Lets tuned weights name the digits, and add the numbers that they see and the shipped cell network does not."""

    def laid_out(values: Floats) -> Floats:
        return values.reshape(*heads.content.shape[:2], -1)

    taught = laid_out((tuned.plain_number - shipped.plain_number).clip(0))

    short = heads.hundreds[..., :1]  # Tuned weights know only numbers of one or two digits.

    def towards(head: Floats, choice: int) -> Floats:
        return np.asarray(head * (1 - taught) + taught * np.eye(head.shape[-1])[choice])

    return replace(
        heads,
        content=towards(heads.content, NUMBER),
        covered=towards(heads.covered, 0),
        pencilled=towards(heads.pencilled, 0),
        style=towards(heads.style, 0),
        **{name: short * laid_out(getattr(tuned, name)) + (1 - short) * getattr(heads, name) for name in TUNED},
    )


def cells_of(
    heads: Heads, features: Floats, tesseract_guesses: Mapping[Place, Guess], straight: Pixels, *, network_names: bool
) -> tuple[tuple[CellEvidence, ...], ...]:
    """Without `network_names`, the networks only say which cells hold numbers, and Tesseract alone names them."""
    grounds, crops = grounds_of(straight), crops_of(straight)
    (rows, cols), colours, (middles, contrasts) = grounds.shape[:2], surrounds_of(crops), middles_of(crops)
    thirds = third_colours(crops)
    on_black = (light := grounds.max(axis=2)) < BLACK * np.median(light)
    clues = np.dstack([heads.content, heads.numbers * heads.content[..., [NUMBER]]])
    clues[..., NUMBER] = 0
    by_hand, written = heads.by_hand, heads.written[..., 1] * heads.content[..., NUMBER] > 0.5
    # A player's numbers can be told from the clues only if some numbers are printed.
    has_print = min(1.0, float((heads.content[..., NUMBER] * heads.written[..., 0]).sum()))
    added = heads.pencilled[..., 1] * (heads.written @ [TYPED_PRIOR, 1]) * has_print
    pencilled = added / (added + heads.pencilled[..., 0])
    sure = np.minimum(clues.max(axis=2), heads.covered[..., 0]) * (1 - pencilled * heads.content[..., NUMBER])
    pale_styles = np.array([style in PALE for style in Style])
    pale = pale_styles[heads.style.argmax(axis=2)]
    sure *= np.where(pale, heads.style @ pale_styles, 1)  # It may have a mark that is a little like several styles.
    bare = pale & (clues.argmax(axis=2) == 0) & (contrasts < FLAT)
    overlooked = overlooked_signs(crops, bare)
    signs = np.where(overlooked, overlooked, unfamiliar_signs(crops, sure < FAMILIAR))
    # Tesseract can fail on one copy of a number and read the next.
    named = {signs[at]: guess for at, guess in tesseract_guesses.items() if signs[at] and guess.text != UNNAMED}
    shapes = features - features.mean(axis=2, keepdims=True)
    shapes /= np.linalg.norm(shapes, axis=2, keepdims=True) + 1e-9

    def cell(at: Place) -> CellEvidence:
        clue, guess = _ranked(NAMES, clues[at]), tesseract_guesses.get(at)
        if network_names and guess and guess.text == UNNAMED:
            guess = named.get(signs[at], guess)
        if not network_names and heads.content[at].argmax() == NUMBER:
            clue = {guess.text if guess and len(guess.text) <= 3 else UNNAMED: 1.0}
        elif not network_names:
            none, number, question, other = heads.content[at]
            clue = _ranked((NO_CLUE, ANY_NUMBER, UNNAMED), np.array([none, question, number + other]))
        return CellEvidence(
            clue,
            float(heads.covered[at][1]),
            guess,
            float(by_hand[at]),
            float(pencilled[at]),
            _ranked(list(Style), heads.style[at]),
            dict(zip(MARKS, heads.meaning[at].tolist(), strict=True)),
            tuple(colours[at].tolist()),
            tuple(middles[at].tolist()),
            float(contrasts[at]),
            third_colour=float(thirds[at]),
            unread=float(overlooked[at] > 0),
            on_black=bool(on_black[at]),
            struck=bool(by_hand[at] > 0.5 and not written[at]),
            shape=tuple(shapes[at].tolist()) if written[at] else (),
            sign=int(signs[at]),
        )

    return tuple(tuple(cell((row, col)) for col in range(cols)) for row in range(rows))


def _ranked(names: Sequence[Name], chances: Floats) -> dict[Name, float]:
    kept = np.flatnonzero(chances >= MIN_PROBABILITY)
    return {names[index]: float(chances[index]) for index in kept[np.argsort(-chances[kept], kind="stable")].tolist()}
