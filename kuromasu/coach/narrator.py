"""Turns the solver's deductions and broken rules into messages."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import inf

from kuromasu.messages import Capitalised, Message, Reminder, Series, Text, paragraph
from kuromasu.options import cell_name
from solver import Cell, Puzzle
from solver.explain import Inference, Misconception, Rule, Violation

MOST_NAMED = 12  # A list that need not be complete names at most this many cells.
MOST_IN_GIST = 3


@dataclass(frozen=True)
class Narrator:
    puzzle: Puzzle

    def say(self, phrase: str, **values: object) -> Text:
        return Message(f"coach.{phrase}", **values)

    def counted(self, phrase: str, n: int, **values: object) -> Text:
        return self.say(f"{phrase}.{'one' if n == 1 else 'many'}", n=n, **values)

    def cells(self, cells: Iterable[Cell], more: int = 0) -> Text:
        """Lists cells. English uses names such as r7c1, and Italian spells out their rows and columns."""
        ordered = sorted(cells)
        names = [cell_name(cell) for cell in ordered]
        *first, last = [*self._lines(ordered)] or [""]
        lines = Series((Series(tuple(first), self.say("place.then")), last), self.say("place.and"))
        if more:
            return self.say("more", first=self.say("places", names=Series(tuple(names)), spelt=lines), n=more)
        return self.say("places", names=self._list("and", names), spelt=lines)

    def some_cells(self, cells: Iterable[Cell]) -> Text:
        ordered = sorted(cells)
        more = len(ordered) - MOST_NAMED
        return self.cells(ordered[:MOST_NAMED], more) if more > 1 else self.cells(ordered)

    def step(self, step: Inference) -> Text:
        implied = [white for white, _ in step.implied]
        given = [Capitalised(self.counted("implied", len(implied), cells=self.cells(implied)))] if implied else []
        return paragraph(*given, Capitalised(self._reasoning(step)))

    def gist(self, step: Inference) -> Text:
        """The step in one short sentence, for a caption. The picture shows the rest."""
        values = self._blanks(step) | {"result": self._result(step, MOST_IN_GIST)}
        own = step.rule in (Rule.NEIGHBOURS, Rule.SUPPOSE, Rule.SEARCH)
        return Capitalised(Series((self.say(f"{'gist' if own else 'link'}.{step.rule}", **values), "."), ""))

    def violations(self, violations: Sequence[Violation], misconceptions: Iterable[Misconception]) -> list[Text]:
        """One sentence for each broken rule, and then a reminder for each common misunderstanding."""
        named: list[Text] = [Capitalised(self._violation("broken", violation)) for violation in violations]
        return named + [Reminder(f"coach.reminder.{kind}") for kind in misconceptions]

    def _reasoning(self, step: Inference) -> Text:
        if step.violation:
            opening = self.say(f"step.suppose.{'white' if step.black else 'black'}", **self._blanks(step))
            parts = (self.say(f"link.{link.rule}", **self._blanks(link)) for link in step.chain)
            links = Series(tuple(Series((f"({n})", link), " ") for n, link in enumerate(parts, 1)), "; ")
            violation = self._violation("end", step.violation)
            return self.say(
                "step.suppose", opening=opening, links=links, violation=violation, result=self._result(step)
            )
        if step.rule is Rule.NEIGHBOURS and len(step.white) > MOST_NAMED:  # This step covers all such cells at once.
            return self.say("step.neighbours.many", n=len(step.white))
        return self.say(
            f"step.{self._kind_of_passage(step) if step.rule is Rule.PASSAGE else step.rule}", **self._blanks(step)
        )

    def _lines(self, cells: list[Cell]) -> Iterator[Text]:
        """Groups the cells by the rows and columns that they share, the largest group first."""
        while cells:
            ((axis, index), count) = Counter((axis, cell[axis]) for cell in cells for axis in (0, 1)).most_common(1)[0]
            others = [str(cell[1 - axis] + 1) for cell in cells if cell[axis] == index]
            kind = "cell" if count == 1 else ("row", "column")[axis]
            yield self.say(f"place.{kind}", line=index + 1, others=self._list("and", others))
            cells = [cell for cell in cells if cell[axis] != index]

    def _kind_of_passage(self, step: Inference) -> str:
        rows, cols = self.puzzle.rows, self.puzzle.cols
        on_the_edge = sum(r in (0, rows - 1) or c in (0, cols - 1) for r, c in (*step.white, *step.because))
        return "lone-passage" if not step.because else "edge-passage" if on_the_edge > 1 else "passage"

    def _blanks(self, step: Inference) -> dict[str, Text]:
        values: dict[str, Text] = {
            "result": self._result(step),
            "cell": self.cells((*step.black, *step.white)[:1]),
            "source": self.cells(step.because),
            "count": self.counted("cells", step.count),
            "direction": self.say(f"direction.{step.direction}"),
            "lengths": self._numbers(step.lengths),
        }
        if len(step.because) == 1 and (numbers := self.puzzle.clues.get(step.because[0])):
            values["clue"] = self._clue(step.because[0])
            values["most"], values["least"] = self.counted("cells", max(numbers)), self.counted("cells", min(numbers))
            values |= self._choices(step.because[0], step.choices, step.direction)
        return values

    def _result(self, step: Inference, most_named: float = inf) -> Text:
        parts = [
            self.say(f"are.{colour}", n=len(cells))
            if len(cells) > most_named
            else self.counted(f"is.{colour}", len(cells), cells=self.cells(cells))
            for colour, cells in (("white", step.white), ("black", step.black))
            if cells
        ]
        return self._list("and", parts)

    def _violation(self, form: str, violation: Violation) -> Text:
        first = violation.cells[0]
        stuck = violation.choices and all(len(lengths) <= 1 for lengths in violation.choices)
        return self.say(
            f"{form}.{'stuck' if stuck else violation.kind}",
            source=self.some_cells(violation.cells),
            clue=self._clue(first) if first in self.puzzle.clues else "",
            count=self.counted("cells", violation.count),
            cell=self.cells([violation.stranded or first]),
            **self._choices(first, violation.choices),
        )

    def _choices(self, clue: Cell, arms: Sequence[Sequence[int]], asked: int | None = None) -> dict[str, Text]:
        """Describes how many cells the clue's open arms must still add, and the lengths that each arm could have."""
        if not arms:
            return {}
        growing = {
            direction: lengths for direction, lengths in enumerate(arms) if len(lengths) > 1 or direction == asked
        }
        settled = 1 + sum(sum(lengths) for direction, lengths in enumerate(arms) if direction not in growing)
        wanted = [number - settled for number in sorted(self.puzzle.clues[clue]) if number >= settled]
        parts = (Series((self._numbers(lengths), self.say(f"direction.{n}")), " ") for n, lengths in growing.items())
        return {
            "settled": self.counted("settled", settled),
            "others": self.say("cells.one" if wanted == [1] else "cells.many", n=self._numbers(wanted)),
            "choices": Series(tuple(parts), "; "),
        }

    def _clue(self, cell: Cell) -> Text:
        numbers, place = sorted(self.puzzle.clues[cell]), self.cells([cell])
        if len(numbers) > 1:
            return self.say("clue.any", number=self._numbers(numbers), cell=place)
        # Italian elides the article before these.
        starts_with_vowel = numbers[0] in (1, 8, 11) or 80 <= numbers[0] <= 89
        return self.say("clue.vowel" if starts_with_vowel else "clue", number=str(numbers[0]), cell=place)

    def _numbers(self, numbers: Sequence[int]) -> Text:
        if len(numbers) > 3 and numbers[-1] - numbers[0] == len(numbers) - 1:
            return self.say("span", first=numbers[0], last=numbers[-1])
        return self._list("or", [str(number) for number in numbers])

    def _list(self, conjunction: str, items: Sequence[Text]) -> Text:
        if len(items) > 1:
            return self.say(conjunction, first=Series(tuple(items[:-1])), last=items[-1])
        return items[0] if items else ""
