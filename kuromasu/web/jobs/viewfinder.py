"""Says what to draw on each frame from a camera. Most frames are not read: the grid is only tracked into them."""

import pickle
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from kuromasu.errors import file_errors
from kuromasu.load import codecs
from kuromasu.messages import Message, paragraph, word
from kuromasu.pipeline.board import Board
from kuromasu.pipeline.choice import choose
from kuromasu.pipeline.scans import scan_page
from kuromasu.pipeline.video import area, is_worth_reading, with_frame
from kuromasu.present.describe import in_brief, next_camera_move
from kuromasu.present.drawing import Drawing
from kuromasu.source import Source
from kuromasu.trust import genre
from kuromasu.trust.join import Joined, View
from kuromasu.trust.verdict import Place
from kuromasu.web.jobs.query import Query
from kuromasu.web.jobs.view import paths
from vision.arrays import Pixels, Points
from vision.evidence import NO_CLUE
from vision.lattice import Lattice
from vision.reading import Reading
from vision.track.follow import Sighting, Tracker
from vision.track.mosaic import partial_evidence

MOST_PUZZLES = 3  # So many are remembered, so that pointing the camera elsewhere for a moment loses nothing.
SOLVING_SECONDS = 2.0
REFRESH_SECONDS = 2.0  # A frame is read this often even if nothing seems to have changed, as a new mark may be faint.

# A verdict on the marks must be true of the frame that it is shown on, so the least sign of change has it read again.
# A pale fill differs from the key frame by 0.35, and a hand-held camera's noise by 0.1 to 0.3.
VERDICTS_ON_MARKS = ("on-track", "complete", "mistakes")
SLIGHT_CHANGE = 0.25
SLIGHT_BLUR = 0.8  # This share of the key frame's sharpness is too little to rule out a new mark.


@dataclass(frozen=True, eq=False)
class Display:
    """What the last reading gave. It is moved along with the grid from frame to frame."""

    status: str = "no-grid"
    text: str = ""
    margins: tuple[int, int, int, int] = (0, 0, 0, 0)  # the puzzle's rows and columns around the tracked ones
    unseen: tuple[Place, ...] = ()
    answer: Drawing | None = None  # It is set only if the puzzle is solved.
    best: tuple[str, ...] = ()  # the frames from which to make a saved puzzle


@dataclass(frozen=True, eq=False)
class Viewfinder:
    """All that is remembered of one camera between frames. Its only pixels are the tracker's."""

    puzzles: bytes = pickle.dumps([])  # They are unpickled only to read a frame. The one in view is last.
    frames: tuple[str, ...] = ()  # the names of the frames that the puzzles were read from
    tracker: Tracker | None = None
    display: Display = field(default_factory=Display)
    request: tuple[str, str] = ("", "")  # the command and the language of the display
    read_at: float = 0.0
    frames_read: int = 0


def next_frame(state: Viewfinder, source: Source, query: Query) -> tuple[Viewfinder, dict[str, Any]]:
    grey = codecs.camera_frame(source)
    tracker, sighting = state.tracker.track(grey) if state.tracker else (None, None)
    if read := _must_read(state, sighting, _centre(grey), query):
        state, lattice = _read(state, grey, source, query, sighting)
    else:
        state, lattice = replace(state, tracker=tracker), sighting.lattice if sighting else None
    return state, _reply(state.display, lattice) | {"frames": state.frames, "read": read}


def _must_read(state: Viewfinder, sighting: Sighting | None, aim: Points, query: Query) -> bool:
    if sighting is None or state.request != (query.command, query.options.lang):
        return True
    if state.display.status in VERDICTS_ON_MARKS and (
        sighting.difference > SLIGHT_CHANGE or sighting.sharpness < SLIGHT_BLUR or not sighting.is_all_in_view
    ):
        return True
    settled = state.display.status not in ("uncertain", "timeout")
    if time.time() - state.read_at > REFRESH_SECONDS and not (settled and query.command in ("solve", "read")):
        return True
    # Once the camera is aimed outside the grid, even a small move may have brought it onto another.
    return is_worth_reading(sighting, settled=settled and not _distance(aim, sighting.lattice))


def _centre(grey: Pixels) -> Points:
    return np.array([grey.shape[1] / 2, grey.shape[0] / 2])


def _distance(point: Points, lattice: Lattice) -> float:
    """How far a point lies outside a grid. It is 0 inside."""
    corners = lattice.corners
    sides, to_point = np.roll(corners, -1, axis=0) - corners, point - corners
    turns = sides[:, 0] * to_point[:, 1] - sides[:, 1] * to_point[:, 0]
    if (turns > 0).all() or (turns < 0).all():
        return 0.0
    along = ((sides * to_point).sum(axis=1) / (sides**2).sum(axis=1)).clip(0, 1)
    return float(np.linalg.norm(to_point - along[:, None] * sides, axis=1).min())


def _aimed_at(readings: Sequence[Reading], aim: Points) -> Reading | None:
    """The Kuromasu in the middle of the frame, or else the nearest, even if it is cut off and a neighbour is whole."""
    likeliest, skipped = genre.likeliest({reading: reading.evidence for reading in readings})
    candidates = [*likeliest, *(reading for reading, reason in skipped if reason == "cut-off")]
    return choose(candidates, "largest", lambda one: (-_distance(aim, one.lattice), area(one.lattice)))


def _read(
    state: Viewfinder, grey: Pixels, source: Source, query: Query, sighting: Sighting | None
) -> tuple[Viewfinder, Lattice | None]:
    options = replace(query.options, timeout=min(query.options.timeout, SOLVING_SECONDS))
    with file_errors():
        page = codecs.open_document(source).page(1)
    if not (reading := _aimed_at(scan_page(page, options).readings, _centre(grey))):
        return replace(state, tracker=None, display=Display(text=word(Message("shot.point"), options.lang))), None
    view, lattice = View(partial_evidence(reading, *grey.shape), state.frames_read, source.name), reading.lattice
    same_page = bool(sighting and not sighting.changed and not _distance(lattice.corners.mean(0), sighting.lattice))
    *others, puzzle = with_frame(pickle.loads(state.puzzles), [(view, lattice)], same_page=same_page)
    puzzles = [*sorted(others, key=lambda one: len(one.views))[1 - MOST_PUZZLES :], puzzle]
    frames = tuple(view.origin for one in puzzles for view in one.views)
    display = _display(puzzle, replace(Board.on_page(page, reading, options), grid=puzzle.evidence), query.command)
    tracker, request = Tracker.of(grey, lattice), (query.command, options.lang)
    state = Viewfinder(pickle.dumps(puzzles), frames, tracker, display, request, time.time(), state.frames_read + 1)
    return state, lattice


def _display(puzzle: Joined[str], board: Board, command: str) -> Display:
    view, best, lang, (rows, cols) = puzzle.views[-1], puzzle.best_view(), board.options.lang, board.size
    margins = view.top, cols - view.reach(1), rows - view.reach(2), view.left
    verdict, frames = board.verdict("solve"), tuple(one.origin for one in puzzle.views)
    if verdict.status == "uncertain" or puzzle.is_contradicted:
        text = Message("detail.foreign") if verdict.foreign else next_camera_move(verdict, view.evidence)
        return Display("uncertain", word(text, lang), margins, tuple(verdict.doubtful_clues), best=frames)
    alone = replace(board, grid=best.evidence).verdict("solve")
    if (alone.status, alone.clues, alone.marks) == (verdict.status, verdict.clues, verdict.marks):
        frames = (best.origin,)  # One frame shows all that the others do.
    if command == "read":
        return Display("read", word(Message("shot.choose"), lang), margins, best=frames)
    result = board.result(command, verdict)
    if result.status in VERDICTS_ON_MARKS and (obstacle := _obstacle_to_marks(puzzle)):
        return Display("uncertain", word(obstacle, lang), margins, best=frames)
    outcome, action, _ = in_brief(result.text)
    is_solved = verdict.status == "solved"  # Otherwise nothing is drawn, and the page's wording speaks of what is.
    message = word(paragraph(outcome, action), lang, on_page=True) if is_solved else word(outcome, lang)
    steps = " ".join(step["text"] for step in result.steps)
    answer = result.drawing if is_solved else None
    return Display(result.status, steps or message, margins, (), answer, frames)


def _obstacle_to_marks(puzzle: Joined[str]) -> Message | None:
    """Earlier frames may supply clues, but never marks, which change. Says why the last frame cannot, if it cannot."""
    view = puzzle.views[-1]
    faults = {fault.kind for fault in view.evidence.faults}
    if not puzzle.is_all_in(view):
        return Message("shot.all")
    if "blurred" in faults:
        return Message("shot.blurred")
    for place, joined in puzzle.evidence.cells.items():
        seen = view.evidence.cells[place]
        if joined.best == NO_CLUE and (seen.hidden > 0.5 or seen.style != joined.style):
            return Message("shot.glare" if "glare" in faults else "shot.small" if "small" in faults else "shot.blurred")
    return None


def _reply(display: Display, lattice: Lattice | None) -> dict[str, Any]:
    whole, drawing = lattice and lattice.resized(*display.margins), display.answer
    placing = whole and drawing and drawing.placing and replace(drawing.placing, lattice=whole)
    return {
        "status": display.status,
        "text": display.text,
        "lattice": whole and whole.points.astype(float).round(1).tolist(),
        "unseen": display.unseen,
        "shapes": paths(replace(drawing, placing=placing)) if drawing and placing else None,
        "best": display.best,
    }
