import re
from contextlib import contextmanager

import pytest
from hypothesis import strategies as st

from kuromasu.errors import text_error
from solver.formats import FormatError, Typed


def worded(error):
    """In English and in Italian."""
    return [text_error(error).message(lang) for lang in ("en", "it")]


@contextmanager
def refused(cause):
    with pytest.raises(FormatError) as raised:
        yield
    english, italian = worded(raised.value)
    assert re.search(cause, english), english
    assert italian != english


def typed(*rows: str, marks: tuple[str, ...] = ()) -> Typed:
    clues = tuple(tuple(row.split()) for row in rows)
    return Typed(clues, marks or tuple("." * len(row) for row in clues))


@st.composite
def grids(draw: st.DrawFn, for_range: bool = False, marked: bool = False) -> Typed:
    """Grids of every shape, sparse and full. Range has no `?`, and no clue larger than the grid allows."""
    rng = draw(st.randoms(use_true_random=True))
    rows, cols = (rng.choice((1, 2, 3, 5, 12, 30, 60)) for _ in "rc")
    numbers = range(1, rows + cols) if for_range else ["?", 1, 2, 3, 9, 10, 15, 16, 100, 199, 255, 256, 4095]
    share = rng.choice((0, 0.02, 0.3, 1))
    clues = [str(rng.choice(numbers)) if rng.random() < share else "." for _ in range(rows * cols)]
    return Typed.from_cells(cols, clues, rng.choices(".o#", k=rows * cols) if marked else ())
