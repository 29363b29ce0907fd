"""Says what to draw on each frame from a camera. Most frames are not read: the grid is only tracked into them."""

import pickle
import time
from dataclasses import dataclass, field, replace
from typing import Any

from kuromasu.errors import file_errors
from kuromasu.load import codecs
from kuromasu.messages import Message, word
from kuromasu.pipeline.board import Board
from kuromasu.pipeline.choice import choose
from kuromasu.pipeline.scans import scan_page
from kuromasu.pipeline.video import area, is_worth_reading, with_frame
from kuromasu.present.describe import next_camera_move
from kuromasu.present.drawing import Drawing
from kuromasu.source import Source
from kuromasu.trust import genre
from kuromasu.trust.join import Joined, View
from kuromasu.trust.verdict import Place
from kuromasu.web.jobs.query import Query
from kuromasu.web.jobs.view import apart_from_reminders, paths
from vision.arrays import Pixels
from vision.lattice import Lattice
from vision.track.follow import Tracker
from vision.track.mosaic import partial_evidence

MOST_PUZZLES = 3  # So many are remembered, so that pointing the camera elsewhere for a moment loses nothing.
SOLVING_SECONDS = 2.0
REFRESH_SECONDS = 2.0  # A frame is read this often even if nothing seems to have changed, as a new mark may be faint.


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
    settled = state.display.status not in ("uncertain", "timeout")
    stale = time.time() - state.read_at > REFRESH_SECONDS and not (settled and query.command in ("solve", "read"))
    new_request = state.request != (query.command, query.options.lang)
    if read := stale or new_request or is_worth_reading(sighting, settled=settled):
        state, lattice = _read(state, grey, source, query, same_page=bool(sighting and not sighting.changed))
    else:
        state, lattice = replace(state, tracker=tracker), sighting.lattice if sighting else None
    return state, _reply(state.display, lattice) | {"frames": state.frames, "read": read}


def _read(
    state: Viewfinder, grey: Pixels, source: Source, query: Query, *, same_page: bool
) -> tuple[Viewfinder, Lattice | None]:
    options = replace(query.options, timeout=min(query.options.timeout, SOLVING_SECONDS))
    with file_errors():
        page = codecs.open_document(source).page(1)
    readings, _ = genre.likeliest({reading: reading.evidence for reading in scan_page(page, options).readings})
    if not (reading := choose(readings, "largest", lambda one: area(one.lattice))):
        return replace(state, tracker=None, display=Display(text=word(Message("shot.point"), options.lang))), None
    view, lattice = View(partial_evidence(reading, *grey.shape), state.frames_read, source.name), reading.lattice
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
    message = word(apart_from_reminders(result.text)[0], lang, on_page=True)
    steps = " ".join(step["text"] for step in result.steps)
    answer = result.drawing if verdict.status == "solved" else None
    return Display(result.status, steps or message, margins, (), answer, frames)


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
