import random
from math import inf

import pytest
from hypothesis import given, settings

import solver.cdcl.search
from solver.cdcl.search import Search, SearchAborted
from tests.solver.grids import brute_force, only, planted, small_puzzles


@settings(max_examples=120)
@given(small_puzzles)
def test_finds_every_solution_once(grid):
    search = Search(grid, inf)
    found = list(search.solutions())
    assert sorted(found) == sorted(brute_force(grid))
    assert found or not brute_force(only(grid, search.blamed()))


def test_restarts_and_forgetting_lose_no_solution(monkeypatch):
    grids = [planted(7, 7, 0.3, random.Random(seed))[0] for seed in range(6)]
    expected = [sorted(Search(grid, inf).solutions()) for grid in grids]
    monkeypatch.setattr(solver.cdcl.search, "RESTART_AFTER", 1)
    monkeypatch.setattr(solver.cdcl.search, "SHORT_NOGOOD", 0)
    monkeypatch.setattr(solver.cdcl.search, "NOGOODS_KEPT", 2)
    assert [sorted(Search(grid, inf).solutions()) for grid in grids] == expected


def test_stops_at_its_allowance_of_work():
    with pytest.raises(SearchAborted):
        next(Search(planted(20, 20, 0.2, random.Random(1))[0], inf, allowance=500).solutions())
