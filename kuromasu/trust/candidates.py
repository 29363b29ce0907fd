"""All that a cell may be, from what the two readers said of it and how it compares with the grid's other cells.

| the cell                          | it may be                                        |
|-----------------------------------|--------------------------------------------------|
| both readers agree                | that number, and any other that is likely        |
| one gives nothing                 | the other's likely numbers                       |
| they disagree                     | Tesseract's number and the network's likely ones |
| ink that neither can name         | any number, or no clue at all                    |
| unlike the grid's other cells     | any number, or no clue, whatever the readers say |
"""

from kuromasu.trust.verdict import Place
from vision.reading import ANY_NUMBER, NO_CLUE, UNNAMED, CellReading, Guess, Reading

Sets = dict[Place, tuple[str, ...]]

LIKELY = 0.01  # tests/benchmarks/damage.py shows what other values would give
LIKELY_BY_HAND = 0.04  # a pen leaves every number a little like another: see docs/accuracy.md
LIKELY_ALONE = 0.002  # for print that Tesseract could not name, which is a sign of damage
NOT_A_NUMBER = 0.05  # against two readers who name the same number, a stain must be likelier than a rival digit
NAMED = 0.5  # print whose best number is less likely than this, with no witness, may be any number
SECOND_OPINION = 4.0  # how many times likelier a number becomes when Tesseract is sure of it
PLAIN = 0.99  # print that the network is this sure of says what it says, even a number that the grid cannot hold
# The probabilities of handwriting below and above which a number is plainly the one or the other.
PRINTED, WRITTEN = 0.1, 0.9
PRINTED_SHARE = 0.25  # of the numbers: fewer printed ones are neat handwriting


def by_hand(cell: CellReading) -> bool:
    """Whether a pen has written or crossed its number."""
    return cell.struck or cell.written > 0.5


def candidates(cell: CellReading, largest: int | None = None) -> tuple[str, ...]:
    """Numbers, ANY_NUMBER and NO_CLUE, best first. More than one is a doubt. A clue is at most `largest`."""
    guesses, witness = _possible(cell, largest), _witness(cell, largest)
    baffling = cell.tesseract and cell.tesseract.text == UNNAMED and next(iter(guesses), "").isdigit()
    likely = LIKELY_BY_HAND if by_hand(cell) else LIKELY
    rival = LIKELY_ALONE if baffling and not by_hand(cell) else likely
    chances = {text: chance for text, chance in guesses.items() if chance >= (rival if text.isdigit() else likely)}
    if witness:
        if next(iter(guesses), None) == witness.text:
            chances = {text: chance for text, chance in chances.items() if text.isdigit() or chance >= NOT_A_NUMBER}
        chances[witness.text] = chances.get(witness.text, 0.0) * (1 + SECOND_OPINION * witness.probability)
    ranked = sorted(chances, key=lambda text: -chances[text]) or [UNNAMED]
    nameless = not witness and cell.written < 0.5 and ranked[0].isdigit() and chances[ranked[0]] < NAMED
    ranked += [UNNAMED] * (cell.obscured or nameless)
    named = [name for text in ranked for name in ((ANY_NUMBER, NO_CLUE) if text == UNNAMED else (text,))]
    return tuple(dict.fromkeys(named))


def _possible(cell: CellReading, largest: int | None) -> dict[str, float]:
    """The network's guesses, with the share of the numbers that the grid cannot hold given to the rest."""
    kept = {
        guess.text: guess.probability
        for guess in cell.network
        if _fits(guess.text, largest) or (guess.probability >= PLAIN and not by_hand(cell))
    }
    total = sum(kept.values())
    if cell.network and total < LIKELY:  # so little is left that it says nothing
        return {UNNAMED: 1.0}
    return {text: chance / total for text, chance in kept.items()}


def _witness(cell: CellReading, largest: int | None) -> Guess | None:
    """What Tesseract said, as far as it can be believed: see docs/accuracy.md."""
    said = cell.tesseract
    if said is None or said.text == UNNAMED:
        return None
    if not cell.network or said.text == cell.network[0].text:
        return said if len(said.text) < 3 else Guess(UNNAMED, 0.0)
    if by_hand(cell) or (cell.network[0].text == NO_CLUE and not _fits(said.text, largest)):
        # It calls any ring a 0, and misnames what a pen has touched: there it only lends weight to the network's ideas.
        return said if any(guess.text == said.text for guess in cell.network) and _fits(said.text, largest) else None
    return said if _fits(said.text, largest or 99) else Guess(ANY_NUMBER, 0.0)


def _fits(text: str, largest: int | None) -> bool:
    return largest is None or not text.isdigit() or 0 < int(text) <= largest


def as_seen(reading: Reading) -> Sets:
    """Every number, printed or written, with no help from the rules."""
    return {place: candidates(cell) for place, cell in cells(reading).items()}


def as_clues(reading: Reading) -> tuple[Sets, Sets]:
    """What each cell may be as a clue; and, where a grid has both, the written numbers that gave way to the printed."""
    read, largest = cells(reading), reading.lattice.rows + reading.lattice.cols - 1
    sets = {place: candidates(cell, largest) for place, cell in read.items()}
    numbers = [place for place, cell in read.items() if candidates(cell)[0].isdigit()]
    printed = sum(read[place].written < PRINTED for place in numbers)
    if printed < max(2, PRINTED_SHARE * len(numbers)):
        return sets, {}
    pencilled: Sets = {}
    player_writes = any(read[place].written > WRITTEN for place in numbers)  # if not, a number is just odd print
    for place, cell in read.items():
        if cell.written > WRITTEN and not cell.obscured and ANY_NUMBER not in sets[place][1:]:
            pencilled |= {place: sets[place]} if place in numbers else {}
            sets[place] = (NO_CLUE,)
        elif cell.written > 0.5 and (player_writes or place not in numbers):
            sets[place] = tuple(dict.fromkeys((NO_CLUE, *sets[place])))
    return sets, pencilled


def cells(reading: Reading) -> dict[Place, CellReading]:
    return {(row, col): cell for row, line in enumerate(reading.cells) for col, cell in enumerate(line)}
