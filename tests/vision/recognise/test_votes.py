import pytest

from vision.evidence import UNNAMED, Guess
from vision.recognise.ocr import _vote


@pytest.mark.parametrize(
    ("second", "dissent", "read"), [(0.9, 0.5, "6"), (0.9, 0.9, UNNAMED), (0.6, 0.5, UNNAMED), (0.6, 0.9, UNNAMED)]
)
def test_only_two_confident_readings_outvote_a_hesitant_one(second, dissent, read):
    assert _vote([Guess("6", 0.95), Guess("6", second), Guess("66", dissent)]).text == read
