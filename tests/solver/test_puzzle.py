import pytest

from solver import Puzzle, any_number
from tests.solver.grids import puzzle


def test_tokens_become_sets():
    made = puzzle("4 . ?", ". . 12")
    assert made.clues == {(0, 0): {4}, (0, 2): {1, 2, 3, 4}, (1, 2): {12}}


def test_any_number_runs_up_to_a_whole_row_and_column():
    assert any_number(1, 1) == {1}
    assert any_number(3, 5) == set(range(1, 8))


def test_equal_puzzles_hash_alike():
    assert len({puzzle("4 .", ". ."), puzzle("4 .", ". ."), puzzle("3 .", ". .")}) == 2


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: puzzle(), "at least one row"),
        (lambda: puzzle("1 .", "."), "same number of cells"),
        (lambda: Puzzle(2, 2, {(2, 0): frozenset({2})}), "outside"),
    ],
)
def test_a_malformed_puzzle_is_refused(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()
