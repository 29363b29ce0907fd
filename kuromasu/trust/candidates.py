"""All that a cell may be, from what the two readers said of it.

| Tesseract and the network   | the cell may be                                 |
|-----------------------------|-------------------------------------------------|
| agree                       | that number, and any other that is likely       |
| one gives nothing           | the other's likely numbers                      |
| disagree                    | Tesseract's number and the network's likely ones|
| see ink and cannot name it  | any number, or no clue at all                   |
"""

from vision.reading import ANY_NUMBER, NO_CLUE, UNNAMED, CellReading

LIKELY = 0.01  # chosen on the damage benchmark: see docs/accuracy.md
NOT_A_NUMBER = 0.05  # against two readers who name the same number, a stain must be likelier than a rival digit
SECOND_OPINION = 4.0  # how many times likelier a number becomes when Tesseract is sure of it


def candidates(cell: CellReading) -> tuple[str, ...]:
    """Numbers, ANY_NUMBER and NO_CLUE, best first. More than one is a doubt."""
    witness = cell.tesseract
    chances = {guess.text: guess.probability for guess in cell.network if guess.probability >= LIKELY}
    if witness and witness.text != UNNAMED:
        if cell.network and cell.network[0].text == witness.text:
            chances = {text: chance for text, chance in chances.items() if text.isdigit() or chance >= NOT_A_NUMBER}
        chances[witness.text] = chances.get(witness.text, 0.0) * (1 + SECOND_OPINION * witness.probability)
    ranked = sorted(chances, key=lambda text: -chances[text]) or [UNNAMED]
    ranked += [UNNAMED] * cell.obscured
    named = [name for text in ranked for name in ((ANY_NUMBER, NO_CLUE) if text == UNNAMED else (text,))]
    return tuple(dict.fromkeys(named))
