"""The solver's steps and broken rules as messages."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from kuromasu.messages import Capitalised, Message, Series, Text
from solver import Cell, Puzzle
from solver.explain import Breach, Flaw, Rule, Step

MOST_NAMED = 12  # cells in a list that need not be whole
REMINDERS = {
    Flaw.TOUCHING: "touching",
    Flaw.TOO_MANY: "sight",
    Flaw.TOO_FEW: "sight",
    Flaw.CUT_OFF: "area",
    Flaw.NO_WHITE: "area",
}


def name(cell: Cell) -> str:
    return f"r{cell[0] + 1}c{cell[1] + 1}"


@dataclass(frozen=True)
class Narrator:
    puzzle: Puzzle

    def say(self, phrase: str, **values: object) -> Text:
        return Message(f"coach.{phrase}", **values)

    def counted(self, phrase: str, n: int, **values: object) -> Text:
        return self.say(f"{phrase}.{'one' if n == 1 else 'many'}", n=n, **values)

    def cells(self, cells: Iterable[Cell]) -> Text:
        return self._list("and", [name(cell) for cell in sorted(cells)])

    def some_cells(self, cells: Iterable[Cell]) -> Text:
        names = [name(cell) for cell in sorted(cells)]
        if len(names) <= MOST_NAMED + 1:
            return self._list("and", names)
        return self.say("more", first=", ".join(names[:MOST_NAMED]), n=len(names) - MOST_NAMED)

    def step(self, step: Step) -> Text:
        if step.breach:
            opening = self.say(f"step.suppose.{'white' if step.black else 'black'}", **self._about(step))
            links = Series(tuple(self.say(f"link.{link.rule}", **self._about(link)) for link in step.chain), "; ")
            breach = self._breach("end", step.breach)
            return self.say("step.suppose", opening=opening, links=links, breach=breach, result=self._result(step))
        rule = self._kind_of_passage(step) if step.rule is Rule.PASSAGE else step.rule
        return Capitalised(self.say(f"step.{rule}", **self._about(step)))

    def breaches(self, breaches: Sequence[Breach]) -> list[Text]:
        """A sentence for each, then a reminder of the common mistakes with each rule."""
        reminders = dict.fromkeys(REMINDERS[breach.flaw] for breach in breaches)
        named: list[Text] = [Capitalised(self._breach("broken", breach)) for breach in breaches]
        return named + [self.say(f"reminder.{rule}") for rule in reminders]

    def _kind_of_passage(self, step: Step) -> str:
        rows, cols = self.puzzle.rows, self.puzzle.cols
        on_the_edge = sum(r in (0, rows - 1) or c in (0, cols - 1) for r, c in (*step.white, *step.because))
        return "lone-passage" if not step.because else "edge-passage" if on_the_edge > 1 else "passage"

    def _about(self, step: Step) -> dict[str, Text]:
        about: dict[str, Text] = {
            "result": self._result(step),
            "cell": name((*step.black, *step.white)[0]),
            "source": self.cells(step.because),
            "count": self.counted("cells", step.count),
            "direction": self.say(f"direction.{step.direction}"),
            "lengths": self._numbers(step.lengths),
            "choices": self._choices(step.choices),
        }
        if len(step.because) == 1 and (numbers := self.puzzle.clues.get(step.because[0])):
            others = [number - 1 for number in sorted(numbers)]
            about["clue"] = self._clue(step.because[0])
            about["most"], about["least"] = self.counted("cells", max(numbers)), self.counted("cells", min(numbers))
            about["others"] = self.say("cells.one" if others == [1] else "cells.many", n=self._numbers(others))
        return about

    def _result(self, step: Step) -> Text:
        colours = (("white", step.white), ("black", step.black))
        return self._list(
            "and",
            [self.counted(f"is.{colour}", len(cells), cells=self.cells(cells)) for colour, cells in colours if cells],
        )

    def _breach(self, form: str, breach: Breach) -> Text:
        first = breach.cells[0]
        return self.say(
            f"{form}.{breach.flaw}",
            source=self.some_cells(breach.cells),
            clue=self._clue(first) if first in self.puzzle.clues else "",
            count=self.counted("cells", breach.count),
            cell=name(breach.stranded or first),
            choices=self._choices(breach.choices),
        )

    def _choices(self, arms: Sequence[Sequence[int]]) -> Text:
        told = (Series((self._numbers(lengths), self.say(f"direction.{n}")), " ") for n, lengths in enumerate(arms))
        return Series(tuple(told), "; ")

    def _clue(self, cell: Cell) -> Text:
        return self.say("clue", number=self._numbers(sorted(self.puzzle.clues[cell])), cell=name(cell))

    def _numbers(self, numbers: Sequence[int]) -> Text:
        if len(numbers) > 3 and numbers[-1] - numbers[0] == len(numbers) - 1:
            return self.say("span", first=numbers[0], last=numbers[-1])
        return self._list("or", [str(number) for number in numbers])

    def _list(self, joint: str, items: Sequence[Text]) -> Text:
        if len(items) > 1:
            return self.say(joint, first=Series(tuple(items[:-1])), last=items[-1])
        return items[0] if items else ""
