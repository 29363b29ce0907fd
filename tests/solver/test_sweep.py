import random
from itertools import islice
from math import inf

from solver.cdcl.search import Search
from solver.sweep import sweep
from tests.solver.grids import planted


def test_finishes_most_puzzles_with_one_solution_and_none_with_several():
    rng, unique, swept = random.Random(1), 0, 0
    for _ in range(300):
        grid, solution = planted(rng.randint(2, 9), rng.randint(2, 9), 0.5, rng)
        is_unique = len(list(islice(Search(grid, inf).solutions(), 2))) == 1
        found = sweep(grid, (), (), inf)
        assert found is None or (is_unique and found == solution)
        unique, swept = unique + is_unique, swept + bool(found)
    assert swept > 0.9 * unique > 50
