import pytest

import kuromasu
from tests.support.apps import draw
from vision.recognise import readers


@pytest.mark.parametrize("turn", range(4))
def test_tesseract_settles_an_unclear_vote_only_if_the_grid_is_upright(turn, label, monkeypatch):
    monkeypatch.setattr(readers, "orientation", lambda *_: (turn, False))
    result = kuromasu.read(draw(label("range-dark.png")["clues"]))
    assert result.reading.evidence.sure_of_orientation is (turn == 0)
