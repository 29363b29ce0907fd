import math

import pytest

from kuromasu import UsageError
from kuromasu.options import checked

SQUARE = ((-1, 0), (9, 0), (9, 9), (0, 9.5))


@pytest.mark.parametrize(
    ("name", "given", "value"),
    [
        (
            "clues",
            ["r3c4=12", "R1C1 = ?", "r2c2=.", "ｒ５ｃ５=０７"],
            {(2, 3): "12", (0, 0): "?", (1, 1): ".", (4, 4): "7"},
        ),
        ("clues", {(3, 4): 12, "r1c2": None}, {(2, 3): "12", (0, 1): "."}),
        ("marks", "r1c1=O", {(0, 0): "o"}),
        ("size", "9X12", (9, 12)),
        ("size", "9 × 12", (9, 12)),
        ("size", [9, 12], (9, 12)),
        ("corners", "-1,0,9,0,9,9,0,9.5", SQUARE),
        ("corners", "[[-1, 0], [9, 0], [9, 9], [0, 9.5]]", SQUARE),
        ("corners", SQUARE, SQUARE),
        ("timeout", "0,5", 0.5),
        ("timeout", math.inf, math.inf),
    ],
)
def test_what_an_option_means(name, given, value):
    assert getattr(checked({name: given}), name) == value


@pytest.mark.parametrize(
    ("name", "given"),
    [
        *(
            ("clues", [text])
            for text in ("r0c1=3", "r1c1=0", "r1c1=", "r1c1=x", "3,4=5", "r1c1=-2", "r1c1=" + "9" * 5000)
        ),
        ("marks", ["r1c1=4"]),
        *(("size", text) for text in ("9", "0x5", "101x5", "9x9x9")),
        *(
            ("corners", text)
            for text in ("1,2,3", "0,0,0,9,9,9,9,0", "0,0,9,0,0,9,9,9", "0,0,0,0,0,0,0,0", "nan,0,9,0,9,9,0,9")
        ),
        *(("pages", text) for text in ("0", "5-2", "a", "", "1,,2")),
        *(("timeout", text) for text in ("0", "-1", "nan", "soon")),
        *(("puzzle", text) for text in ("0", "1.5", "inf")),
        ("reader", "eyes"),
        ("lang", "fr"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_option_is_refused(name, given):
    with pytest.raises(UsageError):
        checked({name: given})


@pytest.mark.parametrize(
    ("given", "pages"),
    [("2-4", [2, 3, 4]), ("5-", [5, 6]), ("4, 1,4-99", [1, 4, 5, 6]), (3, [3]), (range(1, 3), [1, 2])],
)
def test_pages(given, pages):
    assert checked({"pages": given}).page_numbers(6) == pages


def test_a_page_past_the_end_is_refused():
    with pytest.raises(UsageError, match="no page 7"):
        checked({"pages": "1,7-9"}).page_numbers(6)
