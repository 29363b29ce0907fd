import pytest

from kuromasu import UsageError
from kuromasu.pipeline.choice import choose

PUZZLES = ["a", "bbb", "ccc", "dd"]


@pytest.mark.parametrize(("wanted", "chosen"), [(1, "a"), (4, "dd"), ("largest", "bbb")])
def test_a_puzzle_is_chosen_by_its_number_or_its_size(wanted, chosen):
    assert choose(PUZZLES, wanted, len) == chosen


def test_with_no_wish_there_must_be_only_one():
    assert choose(["a"], None, len) == "a"
    with pytest.raises(UsageError, match="several puzzles"):
        choose(PUZZLES, None, len)


@pytest.mark.parametrize("wanted", [None, 1, "largest"])
def test_an_input_with_no_puzzle_is_no_error(wanted):
    assert choose([], wanted, len) is None


@pytest.mark.parametrize(("puzzles", "wanted"), [(PUZZLES, 5), ([], 2)])
def test_a_number_past_the_last_is_refused(puzzles, wanted):
    with pytest.raises(UsageError) as raised:
        choose(puzzles, wanted, len)
    assert raised.value.values == {"puzzle": wanted, "count": len(puzzles)}


def test_later_pages_are_not_scanned():
    puzzles = iter(PUZZLES)
    assert choose(puzzles, 2, len) == "bbb" and list(puzzles) == ["ccc", "dd"]
