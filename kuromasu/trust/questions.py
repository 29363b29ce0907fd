"""Chooses the one question whose answer most probably gives a result."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace
from time import monotonic

from kuromasu.trust.candidates import UNSEEN, WARINESS, Chances, Sets, as_clues, best
from kuromasu.trust.reconcile import puzzle_of
from kuromasu.trust.verdict import FEW_QUESTIONS, Doubt, Place, Question, Verdict
from solver import Solution, seen, solve, some_solutions
from vision.evidence import ANY_NUMBER, NO_CLUE, SHADED, UNMARKED, UNSHADED, Evidence

SECONDS = 0.15  # Choosing a question is not worth a longer wait.
SAMPLE_SIZE = 32  # So many of the solutions that the doubts allow are sampled, for a question to tell apart.
MOST_OFFERED = 4  # So many candidates fit in a row of buttons.
MARK_CHOICES = (SHADED, UNSHADED, UNMARKED)  # The order is fixed, because any other would hint at the solution.

Answers = dict[Place, Chances]  # for each doubtful cell, the answers that fit one solution


def question_for(verdict: Verdict, timeout: float) -> Question | None:
    """Chooses the question for an uncertain verdict or check. Returns None if no answer could help."""
    if verdict.sizes:
        return Question(size=verdict.sizes[0], sizes=verdict.sizes)
    evidence = verdict.evidence
    if evidence is None:
        return _about_a_mark(verdict)
    if not verdict.lattice_is_trusted:
        answerable = evidence.sure_of_orientation and all(fault.kind != "size" for fault in evidence.faults)
        return Question(size=(evidence.rows, evidence.cols)) if answerable else None
    if verdict.status != "uncertain":
        return _about_a_mark(verdict)
    doubts = {doubt.cell: doubt for doubt in verdict.doubts if doubt.candidates}
    sets, wary = as_clues(evidence), as_clues(evidence, WARINESS)
    sets |= {place: {clue: 1.0} for place, clue in verdict.overrides.items()}
    chances = {at: dict.fromkeys(doubt.candidates, UNSEEN / WARINESS) | wary[at] for at, doubt in doubts.items()}
    deadline = monotonic() + min(SECONDS, timeout)
    if verdict.outcome and verdict.outcome.count == 0:
        return about_a_clue(doubts[_prime_suspect(evidence, sets, chances, verdict.outcome.clash, deadline)])
    solutions = _sample_solutions(evidence, sets, deadline)
    order = _question_order([_answers(solution, chances) for solution in solutions], chances)
    hidden = {_sign_of(verdict, at) for at, doubt in doubts.items() if doubt.hidden}
    unseen = len(hidden) if len(solutions) >= SAMPLE_SIZE else 0
    return replace(about_a_clue(doubts[order[0]]), expected=max(len(order), unseen))


def about_a_clue(doubt: Doubt) -> Question:
    named = tuple(text for text in doubt.candidates if text != ANY_NUMBER)[:MOST_OFFERED]
    return Question(doubt.cell, named if any(map(str.isdigit, named)) else ())


def _about_a_mark(verdict: Verdict) -> Question | None:
    """Asks about the group that matters most. It shows that group's most typical mark, even if that one does not."""
    relevant = verdict.maybe_wrong or [doubt.cell for doubt in verdict.doubts if doubt.marks]
    doubted = {doubt.cell for doubt in verdict.doubts if doubt.marks}
    typical = {
        cell: next(one for one in group.cells if one in doubted)
        for group in verdict.groups
        if len(group.meanings) > 1
        for cell in doubted.intersection(group.cells)
    }
    needed = Counter(typical.get(cell, cell) for cell in relevant)
    if not needed:
        return None
    cell = needed.most_common(1)[0][0]
    unseen = next((doubt for doubt in verdict.doubts if doubt.cell == cell and doubt.hidden), None)
    several = (group for group in verdict.groups if len(group.meanings) > 1 and len(group.cells) > 1)
    style = next((group.style for group in several if cell in group.cells), None)
    question = about_a_clue(unseen) if unseen else Question(cell, marks=MARK_CHOICES, style=style)
    return replace(question, expected=len({_sign_of(verdict, cell) for cell in needed}))


def _sign_of(verdict: Verdict, cell: Place) -> int | Place:
    """One answer can settle all copies of a sign, so they count as one question."""
    return (verdict.evidence and verdict.evidence.cells[cell].sign) or cell


def _prime_suspect(evidence: Evidence, sets: Sets, doubts: Sets, clash: tuple[Place, ...], deadline: float) -> Place:
    """Of the doubtful clues that clash, returns the least sure one without which there is a solution."""
    suspects = sorted(doubts, key=lambda place: (place not in clash, max(doubts[place].values())))
    for place in suspects:
        count = solve(puzzle_of(evidence, sets | {place: {NO_CLUE: 1.0}}), deadline - monotonic(), explain=False).count
        if count != 0:
            return place if count else suspects[0]
    return suspects[0]


def _sample_solutions(evidence: Evidence, sets: Sets, deadline: float) -> list[Solution]:
    """The best reading's solutions come first, or those of a cell that may be anything would crowd them out."""
    likeliest = puzzle_of(evidence, {place: {best(may_be): 1.0} for place, may_be in sets.items()})
    found = some_solutions(likeliest, SAMPLE_SIZE // 4, (deadline - monotonic()) / 2)
    return list(dict.fromkeys(found + some_solutions(puzzle_of(evidence, sets), SAMPLE_SIZE, deadline - monotonic())))


def _answers(solution: Solution, doubts: Sets) -> Answers:
    """The answers that the user may give for each cell if that is the solution, with their probabilities."""
    spread = len(solution) + len(solution[0])
    answers: Answers = {}
    for (row, col), chances in doubts.items():
        answers[row, col] = {NO_CLUE: chances.get(NO_CLUE, 0.0)}
        if solution[row][col] != SHADED:
            number = str(seen(solution, (row, col)))
            answers[row, col][number] = chances.get(number, 0.0) + chances.get(ANY_NUMBER, 0.0) / spread
    return answers


def _question_order(sample: list[Answers], doubts: Sets) -> list[Place]:
    """Simulates the questions that would be asked if each got its expected answer."""
    weights = [math.prod(sum(chances.values()) + 1e-9 for chances in answers.values()) for answers in sample]
    left, order = list(range(len(sample))), list[Place]()
    least_sure_first = sorted(doubts, key=lambda place: max(doubts[place].values()))
    while (not order or len(left) > 1) and len(order) <= FEW_QUESTIONS and len(order) < len(doubts):
        gains = {at: _gains({i: sample[i][at] for i in left}, weights) for at in least_sure_first if at not in order}
        order.append(place := max(gains, key=lambda at: sum(gains[at].values())))
        expected = max(gains[place], key=gains[place].__getitem__, default=NO_CLUE)
        left = [index for index in left if sample[index][place].get(expected)]
    return order


def _gains(answers: Mapping[int, Chances], weights: list[float]) -> Chances:
    """Scores each answer by its probability, and by how near it comes to leaving just one solution."""
    chance, leaves = defaultdict[str, float](float), Counter[str]()
    for index, chances in answers.items():
        for answer, part in chances.items():
            chance[answer] += weights[index] * part / (sum(chances.values()) + 1e-9)
            leaves[answer] += part > 0
    return {answer: chance[answer] * (count**-2 - len(answers) ** -2) for answer, count in leaves.items() if count}
