import pytest

import kuromasu
from tests.support.apps import draw


@pytest.mark.parametrize("across", ["1 2 3 4 5 6", "A B C D E F", None])
@pytest.mark.parametrize("down", [True, False])
def test_boxed_headers_are_no_part_of_the_puzzle(across, down, label):
    clues = label("range-dark.png")["clues"]
    rows = [f"{number} {row}" if down else row for number, row in enumerate(clues, 1)]
    header = [". " * down + across] if across else []
    assert kuromasu.solve(draw(header + rows), reader="network").clues == clues
