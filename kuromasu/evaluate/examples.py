"""Extracts training examples for the cell reader from a labelled picture."""

from contextlib import closing
from dataclasses import replace

from kuromasu.errors import UsageError, file_errors
from kuromasu.evaluate.labels import NOT_COMPARED, Truth, label_beside
from kuromasu.load import codecs
from kuromasu.messages import Message, Text
from kuromasu.source import Source
from vision.io.page import Page
from vision.tuning import LabelledGrid, labelled_grid


def training_examples(source: Source) -> tuple[list[LabelledGrid], list[Text]]:
    """Returns the picture's labelled grids, and a note for each thing that is left out. Raises KuromasuError."""
    if source.format is None or source.path is None or codecs.is_video(source):
        return [], []
    label = label_beside(source.path)
    if label is None or label.draft:
        return [], [Message("train.draft" if label else "train.unlabelled")]
    one_medium = label.command == "solve"  # The labels of other grids include the player's numbers.
    grids: list[LabelledGrid] = []
    notes: list[Text] = []
    with closing(codecs.open_document(source)) as document, file_errors():
        for number in sorted({truth.page for truth in label.puzzles}):
            if number > document.page_count:
                raise UsageError("no-such-page", page=number, count=document.page_count)
            page = document.page(number)
            for truth in (truth for truth in label.puzzles if truth.page == number and truth.hidden != ()):
                if grid := _grid(page, truth):
                    grids.append(replace(grid, one_medium=one_medium))
                else:
                    notes.append(Message("train.not-found", rows=len(truth.clues), cols=len(truth.clues[0])))
    return grids, notes


def _grid(page: Page, truth: Truth) -> LabelledGrid | None:
    """Covered cells are left out, or the reader would learn to name what it cannot see."""
    clues = [
        [NOT_COMPARED if (row, col) in (truth.hidden or ()) else clue for col, clue in enumerate(line)]
        for row, line in enumerate(truth.clues)
    ]
    if not any(clue.isdigit() and len(clue) < 3 for line in clues for clue in line):
        return None
    return labelled_grid(page.pixels, clues, None if truth.corners is None else page.to_pixels(truth.corners))
