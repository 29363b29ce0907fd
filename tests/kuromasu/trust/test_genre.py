import pytest

import kuromasu
from tests.support.apps import draw

SUDOKU = [
    " ".join(str((3 * r + r // 3 + c) % 9 + 1) if (r + 2 * c) % 3 == 0 else "." for c in range(9)) for r in range(9)
]
CALENDAR = [" ".join(str(day) if 0 < (day := 7 * r + c - 1) < 32 else "." for c in range(7)) for r in range(5)]


@pytest.mark.parametrize("rows", [SUDOKU, CALENDAR])
def test_another_kind_of_grid_is_told_so(rows):
    result = kuromasu.solve(draw(rows))
    assert result.status != "solved" and "may not be a Kuromasu" in result.message


def test_a_misprinted_kuromasu_is_not(samples):
    assert "may not be" not in kuromasu.solve(samples / "misprint.png").message
