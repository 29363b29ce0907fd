"""One frame of a viewer's camera in, what to draw on that frame out. Most frames are only followed, and not read."""

import pickle
import time
from dataclasses import dataclass, field, replace
from typing import Any

from kuromasu.errors import file_errors
from kuromasu.messages import Message, word
from kuromasu.options import Options
from kuromasu.output.drawing import Drawing
from kuromasu.pipeline.answer import answer
from kuromasu.pipeline.film import adds_something, follower_of, with_frame
from kuromasu.pipeline.found import verdict_on
from kuromasu.pipeline.pages import placing_on
from kuromasu.pipeline.scans import scan_page
from kuromasu.source import Source
from kuromasu.trust import genre
from kuromasu.trust.join import Joined, View
from kuromasu.trust.verdict import Place
from kuromasu.web.needs import next_move, unseen_cells
from kuromasu.web.query import Query
from kuromasu.web.view import NO_FILE, apart_from_reminders, paths
from vision.io.frames import Frame
from vision.io.image import camera_frame
from vision.io.page import Page
from vision.lattice import Lattice
from vision.track.follow import Follower
from vision.track.mosaic import as_a_part

MOST_PUZZLES = 3  # that are remembered, so that a glance aside loses nothing
SOLVING_SECONDS = 2.0
REFRESH = 2.0  # seconds, after which a frame is read though nothing seems new: a faint mark may be


@dataclass(frozen=True, eq=False)
class Display:
    """What the last reading gave. It is moved from frame to frame."""

    status: str = "no-grid"
    text: str = ""
    margins: tuple[int, int, int, int] = (0, 0, 0, 0)  # the puzzle's rows and columns around those that are followed
    unseen: tuple[Place, ...] = ()
    answer: Drawing | None = None  # only where the puzzle is `solved`
    best: tuple[str, ...] = ()  # the frames from which to make it a saved puzzle


@dataclass(frozen=True, eq=False)
class Viewer:
    """All that the server holds of one camera. Its only pixels are the follower's."""

    puzzles: bytes = pickle.dumps([])  # opened only to read a frame. The one in view is last
    frames: tuple[str, ...] = ()  # the names of those that the puzzles were read from
    follower: Follower | None = None
    display: Display = field(default_factory=Display)
    asked: tuple[str, str] = ("", "")  # the command and the language
    read_at: float = 0.0
    count: int = 0  # of the frames that were read


def look(viewer: Viewer, source: Source, query: Query) -> tuple[Viewer, dict[str, Any]]:
    assert isinstance(source.content, bytes)
    with file_errors():
        frame = camera_frame(source.content)
    follower, sighting = viewer.follower.follow(frame.grey) if viewer.follower else (None, None)
    settled = viewer.display.status not in ("uncertain", "timeout")
    stale = time.time() - viewer.read_at > REFRESH and not (settled and query.command in ("solve", "read"))
    lattice = sighting.lattice if sighting else None
    asked_anew = viewer.asked != (query.command, query.options.lang)
    if read := stale or asked_anew or adds_something(sighting, settled=settled):
        viewer, lattice = _read(viewer, frame, source, query, same_page=bool(sighting and not sighting.changed))
    else:
        viewer = replace(viewer, follower=follower)
    return viewer, _drawn(viewer.display, lattice) | {"frames": viewer.frames, "read": read}


def _read(
    viewer: Viewer, frame: Frame, source: Source, query: Query, *, same_page: bool
) -> tuple[Viewer, Lattice | None]:
    options = replace(query.options, timeout=min(query.options.timeout, SOLVING_SECONDS))
    with file_errors():
        page = source.open().page(1)
    readings, _ = genre.choose({reading: reading.evidence for reading in scan_page(page, options).readings})
    largest = sorted(readings, key=lambda one: len(one.evidence.cells) * one.lattice.pitch**2)[-1:]
    if not largest:
        nothing = Display(text=word(Message("shot.point"), options.lang))
        return replace(viewer, follower=None, display=nothing), None
    grids = [(View(as_a_part(one, *frame.grey.shape), viewer.count, source.name), one.lattice) for one in largest]
    *others, puzzle = with_frame(pickle.loads(viewer.puzzles), grids, same_page=same_page)
    puzzles = [*sorted(others, key=lambda one: len(one.views))[1 - MOST_PUZZLES :], puzzle]
    frames = tuple(view.origin for one in puzzles for view in one.views)
    display = _display(puzzle, page, largest[0].lattice, query.command, options)
    follower = follower_of(grids, frame.grey)
    asked, lattice = (query.command, options.lang), largest[0].lattice
    return Viewer(pickle.dumps(puzzles), frames, follower, display, asked, time.time(), viewer.count + 1), lattice


def _display(puzzle: Joined[str], page: Page, lattice: Lattice, command: str, options: Options) -> Display:
    view, evidence = puzzle.views[-1], puzzle.evidence
    margins = view.top, evidence.cols - view.reach(1), evidence.rows - view.reach(2), view.left
    verdict = verdict_on(evidence, "solve", options)
    if verdict.status == "uncertain" or puzzle.is_gainsaid:
        text = Message("detail.foreign") if verdict.foreign else next_move(verdict, view.evidence)
        frames = tuple(one.origin for one in puzzle.views)
        return Display("uncertain", word(text, options.lang), margins, tuple(unseen_cells(verdict)), best=frames)
    best = _fewest_frames(puzzle, options)
    if command == "read":
        return Display("read", word(Message("shot.choose"), options.lang), margins, best=best)
    result = answer(NO_FILE, 1, verdict, command, options, placing_on(page, lattice))
    message = word(apart_from_reminders(result.text)[0], options.lang, on_page=True)
    said = " ".join(step["text"] for step in result.steps) or message
    return Display(result.status, said, margins, (), result.drawing if verdict.status == "solved" else None, best)


def _fewest_frames(puzzle: Joined[str], options: Options) -> tuple[str, ...]:
    """The best one, if it tells all that the others do."""
    best = puzzle.best_view()
    alone, joined = (verdict_on(one.evidence, "solve", options) for one in (best, puzzle))
    enough = (alone.status, alone.clues, alone.marks) == (joined.status, joined.clues, joined.marks)
    return (best.origin,) if enough else tuple(view.origin for view in puzzle.views)


def _drawn(display: Display, lattice: Lattice | None) -> dict[str, Any]:
    whole, drawing = lattice and lattice.resized(*display.margins), display.answer
    placed = whole and drawing and drawing.placing and replace(drawing.placing, lattice=whole)
    return {
        "status": display.status,
        "text": display.text,
        "lattice": whole and whole.points.astype(float).round(1).tolist(),
        "unseen": display.unseen,
        "shapes": paths(replace(drawing, placing=placed)) if drawing and placed else None,
        "best": display.best,
    }
