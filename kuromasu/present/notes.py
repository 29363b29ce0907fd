"""Fits the user's notes to a puzzle: which cells they must keep clear, and what a cell sees."""

from collections.abc import Collection, Iterator

from kuromasu.errors import UsageError
from kuromasu.options import cell_name, check_inside
from kuromasu.present.drawing import Drawing
from solver.puzzle import DIRECTIONS
from vision.draw import notes
from vision.draw.look import CellNote, Look
from vision.draw.overlay import Place
from vision.io.page import Shape
from vision.lattice import Lattice


def check_note(note: CellNote, drawing: Drawing) -> None:
    check_inside([note.first, note.last], len(drawing.clues), len(drawing.clues[0]))
    if note.kind == "mark" and note.text != "." and drawing.clues[note.first[0]][note.first[1]] != ".":
        raise UsageError("mark-on-clue", cell=cell_name(note.first))


def shapes_by_note(drawing: Drawing, lattice: Lattice, look: Look) -> Iterator[tuple[CellNote, list[Shape]]]:
    own, overlay = look.notes.on_cells, drawing.overlay
    if not own:
        return
    for note in own:
        check_note(note, drawing)
    clues = {(r, c) for r, row in enumerate(drawing.clues) for c, clue in enumerate(row) if clue != "."}
    supposed = {note.first: note.text for note in own if note.kind == "mark"}
    marks = _visible_marks(drawing) | supposed
    dots = {cell for cell, mark in marks.items() if mark == "o"}
    signs = dots.union(overlay.white, overlay.dotted, overlay.wrong, overlay.open, *overlay.chain)
    shaded, unsure = {cell for cell, mark in marks.items() if mark == "#"}, set(drawing.unsure).difference(supposed)
    sights = {note.first: _sight(note.first, lattice, shaded, unsure) for note in own if note.kind == "sight"}
    yield from notes.note_shapes(look, lattice, notes.Surroundings(clues, signs, sights))


def _visible_marks(drawing: Drawing) -> dict[Place, str]:
    """A solution replaces the player's marks, and a hint adds to them. A walkthrough's notes go by where it starts."""
    marks = {(r, c): mark for r, row in enumerate(drawing.marks) for c, mark in enumerate(row) if mark != "."}
    if drawing.solved:
        marks = {cell: mark for cell, mark in marks.items() if mark == "o"}
    return marks if drawing.slides else marks | dict.fromkeys(drawing.overlay.black, "#")


def _sight(cell: Place, lattice: Lattice, shaded: Collection[Place], unsure: Collection[Place]) -> notes.Sight:
    """The count has a question mark if it depends on something that the picture leaves in doubt."""
    if cell in shaded:
        return notes.Sight((), "0")
    ends, count, is_unsure = [], 1, False
    for down, across in DIRECTIONS:
        end = cell
        while (ahead := (end[0] + down, end[1] + across)) not in shaded and _is_inside(ahead, lattice):
            end, count, is_unsure = ahead, count + 1, is_unsure or ahead in unsure
        is_unsure = is_unsure or ahead in unsure
        ends += [end] if end != cell else []
    return notes.Sight(tuple(ends), f"{count}{'?' * is_unsure}")


def _is_inside(cell: Place, lattice: Lattice) -> bool:
    return 0 <= cell[0] < lattice.rows and 0 <= cell[1] < lattice.cols
