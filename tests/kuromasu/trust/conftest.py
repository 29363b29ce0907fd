import pytest

from tests.support import games


@pytest.fixture(scope="session")
def game():
    """Every one of its clues is needed."""
    return games.made(2)


@pytest.fixture(scope="session")
def black(game):
    return [(r, c) for r, row in enumerate(game.solution) for c, fill in enumerate(row) if fill == "#"]


@pytest.fixture(scope="session")
def white(game):
    """Those with no clue."""
    cells = ((r, c) for r, row in enumerate(game.solution) for c, fill in enumerate(row) if fill == ".")
    return [place for place in cells if place not in game.numbers]
