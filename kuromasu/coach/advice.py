"""Helps a player who is halfway through: says whether the marks are right so far, and what comes next."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice
from time import monotonic

from kuromasu.coach.narrator import Narrator
from kuromasu.messages import Text, paragraph
from solver import Cell, Outcome, Puzzle, any_number, obeys_rules, seen, solve
from solver.explain import (
    Inference,
    Mark,
    Position,
    Rule,
    SearchAborted,
    Violation,
    ViolationKind,
    agrees,
    conflicting_marks,
    impossible_marks,
    likely_misconception,
    violations,
    walk,
    why,
)

MOST_VIOLATIONS = 3  # At most this many of each kind are named, since a long list helps nobody.
RULE_OF = {
    ViolationKind.TOUCHING: "touching",
    ViolationKind.TOO_MANY: "sight",
    ViolationKind.TOO_FEW: "sight",
    ViolationKind.CUT_OFF: "area",
    ViolationKind.NO_WHITE: "area",
}


@dataclass(frozen=True)
class ExplainedStep:
    black: tuple[Cell, ...]
    white: tuple[Cell, ...]
    rule: str
    because: tuple[Cell, ...]  # clues and black cells
    sight: tuple[Cell, ...]  # cells on those clues' lines of sight
    text: Text
    gist: Text  # in one short sentence
    implied: tuple[Cell, ...] = ()  # unmarked cells beside black ones, which it counts as white
    chain: tuple[tuple[tuple[Cell, ...], tuple[Cell, ...]], ...] = ()  # a supposition's links: black and white cells
    breaks: tuple[Cell, ...] = ()  # where the supposition breaks a rule


@dataclass(frozen=True)
class Advice:
    status: str  # on-track, complete, mistakes, hint, uncertain, multiple, no-solution or timeout
    message: Text
    mistakes: tuple[Cell, ...] = ()  # It is filled only with `show`.
    broken: tuple[Cell, ...] = ()  # the cells of the rules that are broken already
    steps: tuple[ExplainedStep, ...] = ()
    closing: Text | None = None  # This is the message in the past tense, for the end of a walkthrough.
    asked: Cell | None = None  # the one cell that the steps explain


class Coach:
    """Advises on one position. It solves the puzzle itself unless the `outcome` is given."""

    def __init__(
        self,
        puzzle: Puzzle,
        marks: Sequence[str],
        doubtful: Mapping[Cell, tuple[str, ...]] = {},  # the marks that a cell may have, where it may be misread
        outcome: Outcome | None = None,
        timeout: float = 30,
    ) -> None:
        self.timeout, self.deadline = timeout, monotonic() + timeout
        self.outcome = outcome or solve(puzzle, timeout)
        self.puzzle = _with_doubts_resolved(puzzle, self.outcome)
        self.narrator = Narrator(self.puzzle)

        readings = {(r, c): {sign} for r, row in enumerate(marks) for c, sign in enumerate(row)}
        readings |= {cell: readings[cell] | set(signs) for cell, signs in doubtful.items()}
        self.sure: set[Mark] = set()
        self.unsure: set[Mark] = set()  # marks that may or may not be there
        for cell in readings.keys() - puzzle.clues.keys():
            found = {(cell, sign == "#") for sign in readings[cell] - {"."}}
            (self.sure if len(readings[cell]) == 1 else self.unsure).update(found)
        self.black = {cell for cell, black in self.sure if black}
        self.white = {cell for cell, black in self.sure if not black}

    def check(self, show: bool = False) -> Advice:
        """Says whether the marks are right so far. Wrong ones are only counted, unless `show` is set."""
        try:
            return self._judge(show)
        except SearchAborted:
            return self._with_violations("timeout", self.narrator.say("timeout", seconds=self.timeout))

    def hint(self, steps: int | None = 1, cell: Cell | None = None, show: bool = False) -> Advice:
        """Gives the easiest next steps, all of them for None, or those that `cell` needs. Wrong marks get no steps."""
        advice = self.check(show)
        if advice.status == "mistakes" and not show:
            return replace(advice, message=paragraph(advice.message, self.narrator.say("correct-first")))
        if cell and advice.status in ("on-track", "complete"):
            return self._why(cell)
        if advice.status == "complete" and self.outcome.count != 1:  # The shading may belong to another solution.
            onward = self._next_steps(steps)
            return onward if onward.status == "hint" else advice
        return self._next_steps(steps) if advice.status == "on-track" else advice

    def _next_steps(self, most_steps: int | None) -> Advice:
        narrator, steps = self.narrator, []
        try:
            for step in islice(walk(self.puzzle, self.black, self.white, self.deadline), most_steps):
                steps.append(_explained(step, narrator))
        except SearchAborted:
            return Advice("timeout", narrator.say("timeout", seconds=self.timeout), steps=tuple(steps))
        if not steps:
            return Advice("multiple", self._with_caveat(narrator.say("no-step")))
        left = self._cells_to_mark() - len(self.sure) - sum(len(step.black + step.white) for step in steps)
        if most_steps == 1 or (left and len(steps) == most_steps):
            return Advice("hint", self._with_caveat(narrator.counted("hint", len(steps))), steps=tuple(steps))
        rule = max((Rule(step.rule) for step in steps), key=list(Rule).index)
        hardest = self._with_caveat(narrator.say("hardest", rule=narrator.say(f"rule.{rule}")))
        if left:
            return Advice("hint", paragraph(narrator.say("walk.open", n=len(steps)), hardest), steps=tuple(steps))
        ahead, behind = (paragraph(narrator.counted(phrase, len(steps)), hardest) for phrase in ("walk", "took"))
        return Advice("hint", ahead, steps=tuple(steps), closing=behind)

    def _why(self, cell: Cell) -> Advice:
        """A cell that the player has marked is explained as if they had not."""
        narrator, place = self.narrator, self.narrator.cells([cell])
        if cell in self.puzzle.clues:
            return Advice("hint", narrator.say("why.clue", cell=place), asked=cell)
        try:
            steps = why(self.puzzle, self.black - {cell}, self.white - {cell}, cell, self.deadline)
        except SearchAborted:
            return Advice("timeout", narrator.say("timeout", seconds=self.timeout))
        if not steps:
            return Advice("multiple", narrator.say("why.open", cell=place), asked=cell)
        result = narrator.say("is.black.one" if cell in steps[-1].black else "is.white.one", cells=place)
        message = self._with_caveat(narrator.counted("why", len(steps), result=result))
        return Advice("hint", message, steps=tuple(_explained(step, narrator) for step in steps), asked=cell)

    def _judge(self, show: bool) -> Advice:
        narrator = self.narrator
        if self.outcome.count == 0:
            return Advice("no-solution", "")  # The caller describes `outcome`, as `solve` does.
        wrong = self._wrong(self.sure | self.unsure)
        if wrong & self.unsure:
            return self._uncertain()
        if wrong:
            cells = tuple(sorted(cell for cell, _ in wrong))
            message = narrator.counted("shown" if show else "mistakes", len(cells), cells=narrator.cells(cells))
            return self._mistakes(message, cells, show)
        if self.outcome.count != 1:
            if conflicting := conflicting_marks(self.puzzle, self.sure, self.deadline):
                message = narrator.say("at-odds.shown" if show else "at-odds", cells=narrator.cells(conflicting))
                return self._mistakes(message, (), show)
            if self.unsure and conflicting_marks(self.puzzle, self.sure | self.unsure, self.deadline):
                return self._uncertain()
        return self._progress()

    def _wrong(self, marks: set[Mark]) -> set[Mark]:
        if (solution := self.outcome.solution) is None:
            raise SearchAborted
        if self.outcome.count == 1:
            return {mark for mark in marks if not agrees(solution, mark)}
        return impossible_marks(self.puzzle, marks, solution, self.deadline)

    def _progress(self) -> Advice:
        """Many players never mark the white cells, so the shading alone completes a puzzle."""
        rows, cols = range(self.puzzle.rows), range(self.puzzle.cols)
        shading = ["".join("#" if (r, c) in self.black else "." for c in cols) for r in rows]
        done, cells = len(self.sure), self._cells_to_mark()
        if (self.black or done == cells) and obeys_rules(self.puzzle, shading):
            return Advice("complete", self._with_caveat(self.narrator.say("complete")))
        phrase = "on-track" if done or self.unsure else "unmarked"
        message: Text = self.narrator.say(phrase, done=done, cells=cells, percent=100 * done // cells)
        if left_out := len({cell for cell, _ in self.unsure}):
            message = paragraph(message, self.narrator.counted("left-out", left_out))
        return Advice("on-track", self._with_caveat(message))

    def _mistakes(self, message: Text, cells: tuple[Cell, ...], show: bool) -> Advice:
        if show:
            return replace(self._with_violations("mistakes", message), mistakes=cells)
        return self._with_violations("mistakes", paragraph(message, self.narrator.say("how-to-show")))

    def _uncertain(self) -> Advice:
        return self._with_violations("uncertain", self.narrator.say("uncertain"))

    def _with_violations(self, status: str, message: Text) -> Advice:
        position = Position(self.puzzle, self.black, self.white)
        found = sorted(violations(position), key=lambda violation: violation.kind)
        named: list[Violation] = []
        for _, alike in groupby(found, key=lambda violation: violation.kind):
            named += list(alike)[:MOST_VIOLATIONS]
        broken = tuple(sorted({cell for violation in named for cell in violation.cells}))
        first_of_rule = {RULE_OF[violation.kind]: violation for violation in reversed(named)}
        misconceptions = dict.fromkeys(
            likely_misconception(position, violation) for violation in named if violation in first_of_rule.values()
        )
        return Advice(status, paragraph(message, *self.narrator.violations(named, misconceptions)), broken=broken)

    def _with_caveat(self, message: Text) -> Text:
        """Adds that the puzzle has several solutions, if it has."""
        return message if self.outcome.count == 1 else paragraph(message, self.narrator.say("several"))

    def _cells_to_mark(self) -> int:
        return self.puzzle.rows * self.puzzle.cols - len(self.puzzle.clues)


def _explained(step: Inference, narrator: Narrator) -> ExplainedStep:
    violation = step.violation
    return ExplainedStep(
        step.black,
        step.white,
        step.rule.value,
        because=tuple(dict.fromkeys((*step.because, *(black for _, black in step.implied)))),
        sight=step.sight,
        text=narrator.step(step),
        gist=narrator.gist(step),
        implied=tuple(white for white, _ in step.implied),
        chain=tuple((link.black, link.white) for link in step.chain),
        breaks=((violation.stranded,) if violation.stranded else violation.cells) if violation else (),
    )


def _with_doubts_resolved(puzzle: Puzzle, outcome: Outcome) -> Puzzle:
    """Replaces each doubtful clue by its value in the solution, which the player can read. A printed `?` stays."""
    if outcome.count != 1 or outcome.solution is None:
        return puzzle
    unknown, solution = any_number(puzzle.rows, puzzle.cols), outcome.solution
    doubted = [cell for cell, numbers in puzzle.clues.items() if len(numbers) > 1 and not numbers >= unknown]
    return replace(puzzle, clues={**puzzle.clues, **{cell: frozenset({seen(solution, cell)}) for cell in doubted}})
