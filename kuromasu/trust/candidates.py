"""All that a cell may be: whatever the networks find likely, and what Tesseract read."""

from collections import defaultdict

from vision.evidence import ANY_NUMBER, NO_CLUE, UNNAMED, CellEvidence, Evidence, Place

Chances = dict[str, float]  # of numbers, ANY_NUMBER and NO_CLUE, best first. More than one is a doubt
Sets = dict[Place, Chances]

# The least probabilities that are heeded. tests/benchmarks/damage.py shows what other values would give.
RIVAL = 0.01  # of another number, as a share of the best one's: where that is weak, fainter ones count
RIVAL_BY_HAND = 0.04  # a pen leaves every number a little like another
SCATTERED = 0.1  # of all the rivals that are too faint alone, which then stand for any number
UNSEEN = 0.03  # that there is no clue after all, or that something hides one
WARINESS = 5.0  # before the puzzle itself is blamed, chances so many times smaller count too
SECOND_OPINION = 10.0  # how many times likelier Tesseract makes what it reads. It says nothing of covers or pens
PLAIN = 0.99  # print that is this sure says what it says, even a number that the grid cannot hold


def candidates(cell: CellEvidence, largest: int | None = None, wariness: float = 1.0) -> Chances:
    """As a clue of at most `largest`; without that, as any number that shows, the player's too."""
    word = _witness(cell, largest)
    weights = {text: p * (SECOND_OPINION if text == word else 1) for text, p in cell.clue.items()}
    chances = {text: weight / sum(weights.values()) for text, weight in weights.items()}
    chances = _as_clue(cell, chances, largest) if largest else chances
    unnamed = chances.pop(UNNAMED, 0.0) + cell.hidden
    rival = RIVAL_BY_HAND if cell.by_hand > 0.5 and not cell.struck else RIVAL
    rival *= max(chances.values(), default=0.0) / (sum(chances.values()) or 1.0)
    kept = {text: p for text, p in chances.items() if p * wariness >= (rival if text.isdigit() else UNSEEN)}
    scattered = sum(p for text, p in chances.items() if text not in kept and text != NO_CLUE)
    if word:
        kept[word] = max(kept.get(word, 0.0), RIVAL)
    anything = {ANY_NUMBER: unnamed / 2, NO_CLUE: unnamed / 2} if unnamed * wariness >= UNSEEN or not kept else {}
    if scattered * wariness >= SCATTERED:
        anything.setdefault(ANY_NUMBER, scattered)
    shown = sorted(kept, key=lambda text: -kept[text])  # what shows comes first, even under a cover
    return {text: kept.get(text, 0.0) * (1 - cell.hidden) + anything.get(text, 0.0) for text in (*shown, *anything)}


def _as_clue(cell: CellEvidence, seen: Chances, largest: int) -> Chances:
    """The player's numbers are no clues, and those that the grid cannot hold give their share to the rest."""
    numbers = {text: p for text, p in seen.items() if text.isdigit()}
    fitting = {text: p for text, p in numbers.items() if _fits(text, largest) or _is_plain(cell, text)}
    share, left = sum(numbers.values()), sum(fitting.values())
    chances = defaultdict(float, {text: p for text, p in seen.items() if text not in numbers})
    chances[NO_CLUE] += share * cell.pencilled
    for text, part in fitting.items() if left > RIVAL * share else [(UNNAMED, left := 1.0)]:
        chances[text] += share * (1 - cell.pencilled) * part / left
    return chances


def _witness(cell: CellEvidence, largest: int | None) -> str | None:
    """What Tesseract said, as far as it can be believed: see docs/accuracy.md."""
    said = cell.witness.text if cell.witness else UNNAMED
    if said == UNNAMED or cell.by_hand > 0.5 or not cell.best.isdigit():
        return None  # it calls any ring a 0, and misnames what a pen has touched
    return said if said == cell.best or _fits(said, largest or 99) else None


def _is_plain(cell: CellEvidence, text: str) -> bool:
    return cell.clue[text] * (1 - cell.by_hand) >= PLAIN


def _fits(text: str, largest: int) -> bool:
    return not text.isdigit() or 0 < int(text) <= largest


def best(chances: Chances) -> str:
    return next(iter(chances))


def as_seen(evidence: Evidence) -> Sets:
    """Every number, printed or written, with no help from the rules."""
    return {place: candidates(cell) for place, cell in evidence.cells.items()}


def as_clues(evidence: Evidence, wariness: float = 1.0) -> Sets:
    largest = evidence.rows + evidence.cols - 1
    return {place: candidates(cell, largest, wariness) for place, cell in evidence.cells.items()}


def pencilled(evidence: Evidence) -> tuple[Place, ...]:
    """The numbers that a player wrote among the printed ones."""
    return tuple(place for place, cell in evidence.cells.items() if cell.best.isdigit() and cell.pencilled > 0.5)
