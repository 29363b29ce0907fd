"""Lists the candidates for each cell's clue: whatever the networks find likely, and what Tesseract read."""

from collections import defaultdict

from vision.evidence import ANY_NUMBER, NO_CLUE, UNNAMED, CellEvidence, Evidence, Place

Chances = dict[str, float]  # The keys are numbers, ANY_NUMBER and NO_CLUE, best first. More than one key is a doubt.
Sets = dict[Place, Chances]

# These are the smallest probabilities that count. tests/benchmarks/damage.py shows what other values would give.
RIVAL = 0.01  # Another number is a candidate if it has this share of the best number's probability.
RIVAL_BY_HAND = 0.04  # Handwriting needs more, because every written number is a little like some other.
SCATTERED = 0.1  # If the numbers that are too unlikely alone add up to this, the cell may hold any number.
UNSEEN = 0.03  # From this probability, the cell may be empty after all, or something may hide its clue.
WARINESS = 5.0  # Before the puzzle itself is called unsound, the thresholds are divided by this.
TESSERACT_FACTOR = 10.0  # Tesseract makes the number that it reads so many times likelier.
CLEAR = 0.95  # The networks are not torn if one number has this share of the probability of all numbers.
PDF_TEXT_FACTOR = 30.0  # A PDF's own text makes its number so many times likelier.
CERTAIN_PRINT = 0.99  # Print that is this certain is believed, even if the grid is too small for that number.


def candidates(cell: CellEvidence, largest: int | None = None, wariness: float = 1.0) -> Chances:
    """Returns the candidates for a clue of at most `largest`. Without that, the player's own numbers count too."""
    tesseract_text = _tesseract_text(cell, largest)
    weights = {text: p * _tesseract_factor(cell, text, tesseract_text) for text, p in cell.clue.items()}
    if cell.pdf_text in weights:  # Text can be hidden or mislabelled, so it counts only if the networks see it too.
        weights[cell.pdf_text] *= PDF_TEXT_FACTOR
    chances = {text: weight / sum(weights.values()) for text, weight in weights.items()}
    chances = _as_clue(cell, chances, largest) if largest else chances
    unnamed = chances.pop(UNNAMED, 0.0) + cell.hidden
    rival = RIVAL_BY_HAND if cell.by_hand > 0.5 and not cell.struck else RIVAL
    rival *= max(chances.values(), default=0.0) / (sum(chances.values()) or 1.0)
    kept = {text: p for text, p in chances.items() if p * wariness >= (rival if text.isdigit() else UNSEEN)}
    scattered = sum(p for text, p in chances.items() if text not in kept and text != NO_CLUE)
    if tesseract_text:
        kept[tesseract_text] = max(kept.get(tesseract_text, 0.0), RIVAL)
    anything = {ANY_NUMBER: unnamed / 2, NO_CLUE: unnamed / 2} if unnamed * wariness >= UNSEEN or not kept else {}
    if cell.sign and wariness > 1:  # What is taken for the same unclear number again and again may be an app's mark.
        anything.setdefault(NO_CLUE, UNSEEN / wariness)
    if scattered * wariness >= SCATTERED:
        anything.setdefault(ANY_NUMBER, scattered)
    shown = sorted(kept, key=lambda text: -kept[text])  # What is visible comes first, even under a cover.
    return {text: kept.get(text, 0.0) * (1 - cell.hidden) + anything.get(text, 0.0) for text in (*shown, *anything)}


def _as_clue(cell: CellEvidence, seen: Chances, largest: int) -> Chances:
    """Discounts the player's own numbers, and shares the probability of those too large for the grid among the rest."""
    numbers = {text: p for text, p in seen.items() if text.isdigit()}
    fitting = {text: p for text, p in numbers.items() if _fits(text, largest) or _is_certain_print(cell, text)}
    share, left = sum(numbers.values()), sum(fitting.values())
    chances = defaultdict(float, {text: p for text, p in seen.items() if text not in numbers})
    chances[NO_CLUE] += share * cell.pencilled
    for text, part in fitting.items() if left > RIVAL * share else [(UNNAMED, left := 1.0)]:
        chances[text] += share * (1 - cell.pencilled) * part / left
    return chances


def _tesseract_text(cell: CellEvidence, largest: int | None) -> str | None:
    """Returns what Tesseract read, if it can be believed for this cell. docs/accuracy.md gives the reasons."""
    text = cell.tesseract.text if cell.tesseract else UNNAMED
    if text == UNNAMED or cell.by_hand > 0.5 or not cell.best.isdigit():
        return None  # Tesseract calls any ring a 0, and misreads what a pen has touched.
    if cell.pdf_text == cell.best != text:
        return None  # Two readers outvote it.
    if (cell.best, text) == ("11", "1"):
        return None  # It often merges a doubled digit, and no puzzle with a 1 has a solution.
    longest = 999 if text in cell.clue else 99  # It sometimes reads a digit twice, so three need the networks' support.
    return text if text == cell.best or _fits(text, largest or longest) else None


def _tesseract_factor(cell: CellEvidence, text: str, believed: str | None) -> float:
    """Returns by how much Tesseract changes the probability of that reading."""
    if cell.tesseract is None:
        return 1.0
    is_confident = cell.tesseract.is_confident
    if cell.tesseract.text != cell.best:
        return TESSERACT_FACTOR if text == believed and is_confident else 1.0
    if not text.isdigit():  # Even where a pen has been, it shows that the ink is a number.
        return 1 / TESSERACT_FACTOR if believed or (is_confident and text == UNNAMED) else 1.0
    # Damage that leaves the networks torn misleads Tesseract in the same way, so its agreement then rules nothing out.
    is_clear = cell.clue[cell.best] >= CLEAR * sum(chance for one, chance in cell.clue.items() if one.isdigit())
    return 1 / TESSERACT_FACTOR if believed and is_clear and text != believed else 1.0


def _is_certain_print(cell: CellEvidence, text: str) -> bool:
    is_confirmed = cell.by_hand < 0.5 and cell.tesseract and cell.tesseract.text == text
    return cell.clue[text] * (1 if is_confirmed else 1 - cell.by_hand) >= CERTAIN_PRINT


def _fits(text: str, largest: int) -> bool:
    return not text.isdigit() or 0 < int(text) <= largest


def best(chances: Chances) -> str:
    return next(iter(chances))


def as_seen(evidence: Evidence) -> Sets:
    """Returns the candidates for every number, printed or written, with no help from the rules."""
    return {place: candidates(cell) for place, cell in evidence.cells.items()}


def largest_clue(evidence: Evidence) -> int:
    return evidence.rows + evidence.cols - 1


def as_clues(evidence: Evidence, wariness: float = 1.0) -> Sets:
    largest = largest_clue(evidence)
    return {place: candidates(cell, largest, wariness) for place, cell in evidence.cells.items()}


def pencilled(evidence: Evidence) -> tuple[Place, ...]:
    """Returns the cells in which the player wrote a number among the printed ones."""
    return tuple(place for place, cell in evidence.cells.items() if cell.best.isdigit() and cell.pencilled > 0.5)
