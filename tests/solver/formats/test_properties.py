import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver import Puzzle
from solver.formats import WRITERS, FormatError, is_link, parse, write
from tests.solver.formats.examples import grids, refused, typed, worded
from tests.solver.formats.test_grid import WAYS
from tests.solver.formats.test_tatham import MOVES, saved

PIECES = [*'0129.-_?#o,;|+:/x \t\n"[]%&=²٣', "99999", "pzprv3", "kurodoko", "https://", "\ud800", "\x1b", "\r\n"]
SOUND = [
    *(way for way in WAYS.values() if isinstance(way, str)),
    *(write(typed("4 . .", ". . 2"), to) for to in WRITERS for _ in range(4)),
    *[saved(MOVES, 4)] * 4,
]


@pytest.mark.parametrize("to", WRITERS)
@settings(max_examples=60)
@given(data=st.data())
def test_every_format_round_trips(to, data):
    grid = data.draw(grids(for_range=to == "range", marked=to == "pzprv3"))
    assert parse(write(grid, to)) == grid


def is_read_or_refused(data):
    try:
        grid = parse(data)
    except FormatError as error:
        return all(text.isprintable() and len(text) < 300 for text in worded(error))
    puzzle = Puzzle.from_rows(grid.clues)
    return [len(row) for row in grid.marks] == [puzzle.cols] * puzzle.rows and parse(write(grid, "pzprv3")) == grid


@settings(max_examples=400)
@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_nothing_raises_any_error_but_ours(data):
    assert is_read_or_refused(data)


def test_nor_does_a_damaged_puzzle():
    rng, still_read = random.Random(1), 0
    for _ in range(4000):
        text = rng.choice(SOUND)
        for _ in range(rng.randint(1, 3)):
            at = rng.randint(0, len(text))
            text = text[:at] + rng.choice(["", *PIECES]) + text[at + rng.choice((0, 1, 1, 5, 500)) :]
        is_link(text)
        assert is_read_or_refused(text), text
        with suppress(FormatError):
            still_read += bool(parse(text))
    assert still_read > 400  # Refusing everything must not pass.


@pytest.mark.parametrize(
    ("grid", "to", "cause"),
    [(typed("2 ."), "penpa", "no format"), (typed("0 ."), "text", "clue of 0"), (typed("4096"), "puzzlink", "4096")],
)
def test_what_cannot_be_written_is_refused(grid, to, cause):
    with refused(cause):
        write(grid, to)
