"""Checks a solution against the rules. It shares no code with the solver, and verifies every answer that is shown."""

from collections.abc import Sequence

from solver.puzzle import BLACK, WHITE, Cell, Puzzle


def seen(solution: Sequence[str], cell: Cell) -> int:
    """How many white cells a white cell sees along its row and column, itself once."""
    row, col = cell
    return _run(solution[row], col) + _run("".join([line[col] for line in solution]), row) - 1


def obeys_rules(puzzle: Puzzle, solution: Sequence[str]) -> bool:
    if [len(line) for line in solution] != [puzzle.cols] * puzzle.rows or set("".join(solution)) - {BLACK, WHITE}:
        return False
    columns = ["".join(column) for column in zip(*solution, strict=True)]
    clues_are_met = all(
        solution[r][c] == WHITE and _run(solution[r], c) + _run(columns[c], r) - 1 in numbers
        for (r, c), numbers in puzzle.clues.items()
    )
    blacks_are_apart = not any(BLACK * 2 in line for line in (*solution, *columns))
    return clues_are_met and blacks_are_apart and _whites_are_joined(solution)


def _run(line: str, at: int) -> int:
    """The length of the unbroken run of white cells around a place in a line."""
    return (line + BLACK).index(BLACK, at) - line.rfind(BLACK, 0, at) - 1


def _whites_are_joined(solution: Sequence[str]) -> bool:
    width = len(solution[0]) + 1  # a black cell after each row keeps its end from touching the next row's start
    unreached = {at for at, colour in enumerate(BLACK.join(solution)) if colour == WHITE}
    if not unreached:
        return False
    flood = [unreached.pop()]
    for at in flood:
        for beside in (at - width, at - 1, at + 1, at + width):
            if beside in unreached:
                unreached.remove(beside)
                flood.append(beside)
    return not unreached
