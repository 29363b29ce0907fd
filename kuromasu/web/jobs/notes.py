"""The shapes of the user's notes, for the page to draw over its picture."""

from typing import Any, cast

from kuromasu.errors import UsageError
from kuromasu.messages import word
from kuromasu.options import choice
from kuromasu.output.looks import LookKeywords, checked_look
from kuromasu.pipeline.board import Board
from kuromasu.present.notes import check_note, shapes_by_note
from kuromasu.present.shapes import lattice_of
from kuromasu.web.jobs.query import Query
from kuromasu.web.jobs.view import path_of
from vision.draw.look import NOTE_KINDS, Look, Notes


def drawn_notes(board: Board, query: Query) -> list[dict[str, Any]]:
    """Each note with its shapes, bottom layer first. One that cannot be drawn has an error, and spoils no other."""
    drawing, names = board.result(query.command, board.verdict(query.command)).drawing, {}
    assert drawing
    refused: list[dict[str, Any]] = []
    for name in query.notes:
        kind, _, value = name.partition(" ")
        try:
            for note in checked_look(cast(LookKeywords, {choice("note", kind, NOTE_KINDS): value})).notes.on_cells:
                check_note(note, drawing)
                names[note] = name
        except UsageError as error:
            refused.append({"name": name, "shapes": [], "error": word(error.text, query.options.lang, on_page=True)})
    drawn = shapes_by_note(drawing, lattice_of(drawing), Look(notes=Notes(tuple(names))))
    return [{"name": names[note], "shapes": list(map(path_of, shapes))} for note, shapes in drawn] + refused
