"""The deductions that a player makes at a glance. Each gives the cells that it depends on."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from solver.cdcl.lengths import fitting, members
from solver.cdcl.propagate import forced_white_squares
from solver.explain.position import ClueView, Position
from solver.explain.step import Inference, Rule
from solver.puzzle import Cell

Deduction = Callable[[Position, Cell], Iterator[Inference]]


def reached(position: Position, clue: Cell) -> Iterator[Inference]:
    """A clue that sees its number already: the next cell on each arm is black."""
    view = position.view(clue)
    if view.seen == max(view.numbers) and view.room > view.seen:
        black = position.open_among(arm.cells[arm.seen] for arm in view.arms if arm.is_open)
        yield Inference(Rule.REACHED, black=black, because=(clue,), sight=view.in_sight)


def needs(position: Position, clue: Cell) -> Iterator[Inference]:
    """A clue that needs every cell that it could see: they are all white."""
    view = position.view(clue)
    if view.room == min(view.numbers) and view.room > view.seen:
        yield Inference(Rule.NEEDS, white=position.open_among(_room(view)), because=(clue,), sight=_room(view))


def passage(position: Position, cell: Cell) -> Iterator[Inference]:
    """The only way between two white areas is white."""
    if position.is_open(cell):
        loop = position.loop_through(cell)
        if loop or position.state.square(cell) in forced_white_squares(position.state):
            yield Inference(Rule.PASSAGE, white=(cell,), because=loop)


def overshoot(position: Position, clue: Cell) -> Iterator[Inference]:
    """A cell that would join a clue to too many white cells beyond it is black."""
    view = position.view(clue)
    for arm in view.arms:
        if arm.is_open and (count := view.seen + arm.lengths[1] - arm.seen) > max(view.numbers):
            sight = (*view.in_sight, *arm.cells[arm.seen : arm.lengths[1]])
            yield Inference(Rule.OVERSHOOT, black=(arm.cells[arm.seen],), because=(clue,), sight=sight, count=count)


def stretch(position: Position, clue: Cell) -> Iterator[Inference]:
    """If three arms together are too short for a clue, the first cells of the fourth are white."""
    view = position.view(clue)
    for direction, arm in enumerate(view.arms):
        elsewhere = view.room - len(arm.cells)
        if arm.seen < (least := min(view.numbers) - elsewhere):
            step = Inference(
                Rule.STRETCH, white=position.open_among(arm.cells[:least]), because=(clue,), sight=_room(view)
            )
            yield replace(step, count=elsewhere, direction=direction, lengths=(least,))


def total(position: Position, clue: Cell) -> Iterator[Inference]:
    """An arm cannot end at a white cell, so only some of its lengths may let the four add up."""
    view = position.view(clue)
    for direction, (arm, lengths) in enumerate(zip(view.arms, fitting_lengths(view), strict=True)):
        white = position.open_among(arm.cells[: min(lengths, default=0)])
        black = position.open_among(arm.cells[lengths[0] :][:1]) if len(lengths) == 1 else ()
        if black or white:
            yield Inference(Rule.TOTAL, black, white, (clue,), view.in_reach, 0, direction, lengths, view.choices)


def fitting_lengths(view: ClueView) -> list[tuple[int, ...]]:
    totals = sum(1 << number - 1 for number in view.numbers if 1 <= number <= view.room)
    fits = fitting(totals, *(sum(1 << length for length in arm.lengths) for arm in view.arms))
    return [tuple(members(fit)) for fit in fits]


def _room(view: ClueView) -> tuple[Cell, ...]:
    return tuple(cell for arm in view.arms for cell in arm.cells)


DEDUCTIONS: tuple[Deduction, ...] = (reached, needs, passage, overshoot, stretch, total)  # easiest first
FROM_A_CLUE = tuple(deduction for deduction in DEDUCTIONS if deduction is not passage)
