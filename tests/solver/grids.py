"""Small puzzles for the tests, and their solutions by brute force, which shares no code with the solver."""

import random
from functools import cache

from hypothesis import strategies as st

from solver import Cell, Puzzle, Solution, any_number

STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))


def puzzle(*rows: str) -> Puzzle:
    return Puzzle.from_rows([row.split() for row in rows])


def cells_of(grid: Solution, sign: str) -> list[Cell]:
    return [(r, c) for r, row in enumerate(grid) for c, found in enumerate(row) if found == sign]


def counts(grid: Solution) -> dict[Cell, int]:
    """What each white cell sees."""
    white = set(cells_of(grid, "."))

    def run(r: int, c: int, dr: int, dc: int) -> int:
        return 1 + run(r + dr, c + dc, dr, dc) if (r + dr, c + dc) in white else 0

    return {cell: 1 + sum(run(*cell, *step) for step in STEPS) for cell in sorted(white)}


def is_joined(grid: Solution) -> bool:
    white = cells_of(grid, ".")
    area = white[:1]
    for r, c in area:
        area += [cell for dr, dc in STEPS if (cell := (r + dr, c + dc)) in white and cell not in area]
    return 0 < len(area) == len(white)


@cache
def shadings(rows: int, cols: int) -> dict[Solution, dict[Cell, int]]:
    """Every way to shade a grid by rules 3 and 4, with what its white cells see."""
    lines = [bits for bits in range(1 << cols) if not bits & bits >> 1]
    stacks: list[tuple[int, ...]] = [()]
    for _ in range(rows):
        stacks = [(*stack, line) for stack in stacks for line in lines if not (stack and stack[-1] & line)]
    grids = (tuple("".join(".#"[line >> c & 1] for c in range(cols)) for line in stack) for stack in stacks)
    return {grid: counts(grid) for grid in grids if is_joined(grid)}


def brute_force(puzzle: Puzzle, black=(), white=()) -> list[Solution]:
    return [
        grid
        for grid, sees in shadings(puzzle.rows, puzzle.cols).items()
        if all(sees.get(cell) in numbers for cell, numbers in puzzle.clues.items())
        and all(cell in sees for cell in white)
        and not any(cell in sees for cell in black)
    ]


def only(puzzle: Puzzle, cells) -> Puzzle:
    return Puzzle(puzzle.rows, puzzle.cols, {cell: puzzle.clues[cell] for cell in cells if cell in puzzle.clues})


def planted(rows: int, cols: int, share: float, rng: random.Random) -> tuple[Puzzle, Solution]:
    """A puzzle of any size, made from a random shading that is thus one of its solutions."""
    black: set[Cell] = set()
    walls: list[set[Cell]] = [{(r, c) for r in range(-1, rows + 1) for c in range(-1, cols + 1)}]
    walls[0] -= {(r, c) for r in range(rows) for c in range(cols)}
    for _ in range(rows * cols // 3):
        r, c = rng.randrange(rows), rng.randrange(cols)
        corners = {(r + dr, c + dc) for dr in (-1, 1) for dc in (-1, 1)}
        touched = [wall for wall in walls if wall & corners]
        ends = len(corners & black) + any(not (0 <= y < rows and 0 <= x < cols) for y, x in corners)
        if ends == len(touched) and not black & {(r, c), *((r + dr, c + dc) for dr, dc in STEPS)}:
            black.add((r, c))
            walls = [wall for wall in walls if not wall & corners] + [{(r, c)}.union(*touched)]
    grid = tuple("".join(".#"[(r, c) in black] for c in range(cols)) for r in range(rows))
    return Puzzle(rows, cols, {cell: frozenset({n}) for cell, n in counts(grid).items() if rng.random() < share}), grid


SHAPES = [
    (1, 1),
    (1, 2),
    (1, 3),
    (5, 1),
    (1, 6),
    (2, 2),
    (2, 6),
    (6, 2),
    (3, 3),
    (3, 5),
    (4, 4),
    (5, 4),
    (4, 5),
    (3, 7),
]


def small_puzzle(seed: int, misread: bool = True) -> Puzzle:
    """Clues of every kind taken from a real shading; with `misread`, a few may be wrong."""
    rng = random.Random(seed)
    rows, cols = rng.choice(SHAPES + SHAPES[-4:] * 3)
    sees = rng.choice(list(shadings(rows, cols).values()))
    share, clues = rng.choice((0.15, 0.3, 0.5)), {}
    for cell, number in sees.items():
        if rng.random() < share:
            other = rng.randint(0, rows + cols)
            kinds = [{number}, {number, other}, any_number(rows, cols), {other}]
            clues[cell] = frozenset(rng.choices(kinds, (12, 2, 1, 2 * misread))[0])
    return Puzzle(rows, cols, clues)


def varied_puzzles(count: int) -> list[Puzzle]:
    """Between them they call for every kind of step, a search included."""
    rng = random.Random(4)
    needs_a_search = puzzle("2 . . 4 .", ". . . . .", ". . . . .", "5 . . . .", ". . . . .")
    return [needs_a_search, *(planted(8, 8, 0.25, rng)[0] for _ in range(count))]


seeds = st.integers(0, 2**32)
small_puzzles = seeds.map(small_puzzle)
solvable_puzzles = seeds.map(lambda seed: small_puzzle(seed, misread=False))
