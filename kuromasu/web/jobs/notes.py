"""The shapes of the user's notes, for the page to draw over its picture."""

from contextlib import suppress
from typing import Any, cast

from kuromasu.errors import UsageError
from kuromasu.options import choice
from kuromasu.output.looks import LookKeywords, checked_look
from kuromasu.pipeline.board import Board
from kuromasu.present.notes import check_note, shapes_by_note
from kuromasu.present.shapes import lattice_of
from kuromasu.web.jobs.query import Query
from kuromasu.web.jobs.view import path_of
from vision.draw.look import NOTE_KINDS, Look, Notes


def drawn_notes(board: Board, query: Query) -> list[dict[str, Any]]:
    """Each note with its shapes, bottom layer first. One that cannot be drawn is left out, and spoils no other."""
    drawing, names = board.result(query.command, board.verdict(query.command)).drawing, {}
    assert drawing
    for name in query.notes:
        kind, _, value = name.partition(" ")
        with suppress(UsageError):
            for note in checked_look(cast(LookKeywords, {choice("note", kind, NOTE_KINDS): value})).notes.on_cells:
                check_note(note, drawing)
                names[note] = name
    drawn = shapes_by_note(drawing, lattice_of(drawing), Look(notes=Notes(tuple(names))))
    return [{"name": names[note], "shapes": list(map(path_of, shapes))} for note, shapes in drawn]
