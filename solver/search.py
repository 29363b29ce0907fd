"""Propagation, then probing, then a search that learns from each dead end.

A lesson names only the cells that led to its dead end. So the search jumps back past the guesses that played no part,
never redoes one region because another has failed, and loses nothing by a restart.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from operator import itemgetter
from time import monotonic

from solver.board import Board, Cause, Clue, Conflict, Lesson, Plain
from solver.deductions import begin, propagate
from solver.lengths import shortest
from solver.puzzle import Cell, Puzzle, Solution
from solver.reasons import behind, clashing

RESTART_AFTER = 100  # dead ends, times the next term of Luby's sequence
SHORT_LESSON = 6  # facts; lessons this short are never forgotten
LESSONS_KEPT = 2000  # of the longer ones, which slow propagation down


class GaveUp(Exception):
    """The search ran past its deadline or its allowance of work."""


class Search:
    def __init__(
        self,
        puzzle: Puzzle,
        deadline: float,
        black: Iterable[Cell] = (),
        white: Iterable[Cell] = (),
        allowance: float = float("inf"),
    ) -> None:
        self.board = Board(puzzle)
        self.work = self.board.size  # facts drawn: a measure of effort that is the same on every machine
        self._assumed = (black, white)
        self._deadline, self._allowance = deadline, allowance
        self._agenda = _Agenda(self.board)
        self._lessons: list[Lesson] = []
        self._last_conflict: Conflict | None = None

    def solutions(self) -> Iterator[Solution]:
        """Each solution once. Raises GaveUp."""
        board = self.board
        try:
            begin(board, *self._assumed)
            self._follow()
            self._probe()
            while True:
                self._fill()
                yield board.solution()
                self._rule_out([board.trail[start] for start, _, _ in reversed(board.guesses)])
        except Conflict as conflict:
            self._last_conflict = conflict

    def blamed(self) -> list[Cell]:
        """Once the search has ended with no solution, the clues that its proof used, the last used first."""
        return self._cells_of_proof(Plain.CLUE_CELL)

    def blamed_assumptions(self) -> list[Cell]:
        """Once the search has ended with no solution, the assumed cells that its proof used."""
        return self._cells_of_proof(Plain.ASSUMED)

    def _cells_of_proof(self, given: Plain) -> list[Cell]:
        board, conflict = self.board, self._last_conflict
        assert conflict is not None
        squares = [conflict.fact >> 1] if conflict.fact is not None and conflict.cause is given else []
        proof: list[int | Cause] = [conflict.cause, *clashing(board, conflict)]
        visited = set()
        for part in proof:
            if part in visited:
                continue
            visited.add(part)
            if isinstance(part, Clue) and given is Plain.CLUE_CELL:
                squares.append(part.square)
            elif isinstance(part, Lesson):
                proof += (*part.sources, *part.settled)
            elif isinstance(part, int):
                proof += (board.cause[part >> 1], *behind(board, part))
                if board.cause[part >> 1] is given:
                    squares.append(part >> 1)
        return [board.cell(square) for square in dict.fromkeys(squares)]

    def _probe(self) -> None:
        """Try both ends of each arm that has only two lengths left, and learn from any that fails."""
        board = self.board
        for clue in board.clues:
            for index, arm in enumerate(clue.arms, clue.first):
                for black in (1, 0):
                    if board.lengths[index].bit_count() == 2:
                        board.guess(2 * arm[shortest(board.lengths[index])] + black)
                        self._follow()
                        self._take_back(0)

    def _fill(self) -> None:
        """Guess until the board is full. Raises Conflict when no solution is left."""
        board, patience = self.board, _luby()
        left = RESTART_AFTER * next(patience)
        while len(board.trail) < board.size:
            board.guess(self._agenda.next_guess())
            left -= self._follow()
            if left <= 0:
                left = RESTART_AFTER * next(patience)
                self._take_back(0)
                self._forget()

    def _rule_out(self, guesses: list[int]) -> None:
        """Bar the guesses, newest first, that led to the solution on the board."""
        lesson = Lesson(guesses)
        if not guesses:
            raise Conflict(lesson)
        self._apply(lesson)
        self._follow()

    def _follow(self) -> int:
        """Propagate, backing out of dead ends, and count those. Raises Conflict at one that no guess led to."""
        dead_ends = 0
        while True:
            if self.work > self._allowance or monotonic() >= self._deadline:
                raise GaveUp
            try:
                propagate(self.board)
            except Conflict as conflict:
                self._learn(conflict)
                dead_ends += 1
            else:
                return dead_ends

    def _learn(self, conflict: Conflict) -> None:
        """Trace a conflict back to one fact since the last guess that mattered, go back, and add its opposite."""
        board, age = self.board, self.board.age
        facts = clashing(board, conflict)
        level = max(map(self._level, facts), default=0)
        if level == 0:
            raise conflict
        first_guess, last_guess = board.guesses[0][0], board.guesses[level - 1][0]
        lesson = Lesson([], [conflict.cause])
        met: set[int] = set()
        recent, place = 0, len(board.trail)
        while True:
            for fact in facts:
                if age[fact >> 1] < first_guess:
                    lesson.settled.add(fact)
                elif fact not in met:
                    met.add(fact)
                    if age[fact >> 1] < last_guess:
                        lesson.facts.append(fact)
                    else:
                        recent += 1
            place -= 1
            while board.trail[place] not in met:
                place -= 1
            culprit = board.trail[place]
            recent -= 1
            if not recent:
                break
            lesson.sources.append(board.cause[culprit >> 1])
            facts = behind(board, culprit)

        lesson.facts = [culprit, *sorted(lesson.facts, key=lambda fact: -age[fact >> 1])]
        self._agenda.bring_forward(met)
        self._apply(lesson)

    def _apply(self, lesson: Lesson) -> None:
        """Go back to where all but the first of a lesson's facts, which are in order of age, still hold."""
        self._take_back(self._level(lesson.facts[1]) if len(lesson.facts) > 1 else 0)
        if len(lesson.facts) > 1:
            self._file(lesson)
        self.board.add(lesson.facts[0] ^ 1, lesson)

    def _level(self, fact: int) -> int:
        """How many guesses had been made when the fact came to hold."""
        return bisect_right(self.board.guesses, self.board.age[fact >> 1], key=itemgetter(0))

    def _take_back(self, keep: int) -> None:
        undone = self.board.take_back(keep)
        self.work += len(undone)
        self._agenda.reopen(undone)

    def _file(self, lesson: Lesson) -> None:
        self._lessons.append(lesson)
        for fact in lesson.facts[:2]:
            self.board.lessons.setdefault(fact, []).append(lesson)

    def _forget(self) -> None:
        """Drop the older long lessons, but none that keeps a solution from being found twice."""
        long = [lesson for lesson in self._lessons if len(lesson.facts) > SHORT_LESSON and lesson.sources]
        if len(long) > LESSONS_KEPT:
            dropped = set(long[: -LESSONS_KEPT // 2])
            kept = [lesson for lesson in self._lessons if lesson not in dropped]
            self._lessons.clear()
            self.board.lessons.clear()
            for lesson in kept:
                self._file(lesson)


class _Agenda:
    """What to guess next: the open square that was last in a conflict, in the colour that it last had."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._squares = list(range(board.size))  # the most urgent last; an entry is stale unless `_rank` points at it
        self._rank = list(range(board.size))
        self._top = board.size - 1  # nothing above this is open
        self._last = list(range(0, 2 * board.size, 2))

    def next_guess(self) -> int:
        squares, rank, holds, top = self._squares, self._rank, self._board.holds, self._top
        while rank[square := squares[top]] != top or holds[2 * square] or holds[2 * square + 1]:
            top -= 1
        self._top = top
        return self._last[square]

    def bring_forward(self, facts: Iterable[int]) -> None:
        for square in sorted((fact >> 1 for fact in facts), key=self._rank.__getitem__):
            self._rank[square] = len(self._squares)
            self._squares.append(square)
        if len(self._squares) > 2 * self._board.size:
            self._squares = sorted(range(self._board.size), key=self._rank.__getitem__)
            for rank, square in enumerate(self._squares):
                self._rank[square] = rank
        self._top = len(self._squares) - 1

    def reopen(self, facts: Iterable[int]) -> None:
        for fact in facts:
            self._last[fact >> 1] = fact
        self._top = len(self._squares) - 1


def _luby() -> Iterator[int]:
    """1, 1, 2, 1, 1, 2, 4, ..."""
    run, term = 1, 1
    while True:
        yield term
        run, term = (run + 1, 1) if run & -run == term else (run, 2 * term)
