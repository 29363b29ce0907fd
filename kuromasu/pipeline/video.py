"""Watches a video: reads the frames that add something, and follows the grid through the others."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from kuromasu.trust import reconcile
from kuromasu.trust.align import FEWEST_SHARED, words
from kuromasu.trust.join import Joined, View, absorb
from vision.arrays import Pixels
from vision.evidence import NO_CLUE, Evidence
from vision.io.frames import Frame
from vision.lattice import Lattice
from vision.track.follow import Sighting, Tracker

T = TypeVar("T")
Grids = Sequence[tuple[View[T], Lattice]]  # those of one frame, each with its place there

A_STEP, FAR = 0.75, 4.0  # cells: a move that shows an unsettled grid anew, and one that may show another beside it
SHARPER = 1.15
TRIAL_SECONDS = 0.5  # for the solver, to learn whether a puzzle is settled; a published one takes a hundredth
A_LOOK = 0.9  # seconds: an unsettled grid that is in view for less was only passed on the way
MOST_OPEN = 8  # puzzles that a frame is compared with


def is_settled(evidence: Evidence) -> bool:
    """Whether another look could add nothing. It is the same for every command, so that all see the same frames."""
    verdict = reconcile.settle(evidence, timeout=TRIAL_SECONDS)
    if verdict.status == "solved":
        return True
    return evidence.is_whole and not any(doubt.candidates for doubt in reconcile.as_read(evidence).doubts)


def is_worth_reading(sighting: Sighting | None, *, settled: bool) -> bool:
    if sighting is None or sighting.changed:
        return True
    return sighting.moved > FAR if settled else sighting.moved > A_STEP or sighting.sharpness > SHARPER


def with_frame(puzzles: list[Joined[T]], grids: Grids[T], *, same_page: bool) -> list[Joined[T]]:
    """The puzzle that was in view comes last, and so does the frame's largest afterwards."""
    followed = puzzles[-1] if same_page and puzzles and not puzzles[-1].is_contradicted else None
    for view, _ in sorted(grids, key=lambda grid: area(grid[1])):
        *others, own = absorb(puzzles, view, followed)
        puzzles = [*others, own.thinned()]
    return puzzles


def tracker_of(grids: Grids[T], grey: Pixels) -> Tracker | None:
    """Of the frame's largest grid."""
    lattices = sorted((lattice for _, lattice in grids), key=area)
    return Tracker.of(grey, lattices[-1]) if lattices else None


@dataclass
class Film(Generic[T]):
    """`read` gives a frame's grids, with their lattices on its grey picture and its time as their order."""

    read: Callable[[Frame], Grids[T]]
    _open: list[Joined[T]] = field(default_factory=list)
    _closed: list[Joined[T]] = field(default_factory=list)
    _spans: dict[float, tuple[float, float]] = field(default_factory=dict)  # when each read frame's grids were in view
    _tracker: Tracker | None = None
    _settled: bool = False
    _last_read: Frame | None = None
    _passed: Frame | None = None  # the last frame in which the grid was only followed

    def watch(self, frame: Frame) -> None:
        if self._last_read and frame.repeats(self._passed or self._last_read):
            return self._in_view_until(frame.end)
        tracker, sighting = self._tracker, self._track(frame)
        if not is_worth_reading(sighting, settled=self._settled):
            self._passed = frame
            return self._in_view_until(frame.end)
        if sighting and not sighting.changed:
            self._in_view_until(frame.time)
            return self._take(frame, same_page=True)
        if self._passed:  # it may be the last of this puzzle, with marks too faint to notice
            self._take(self._passed, same_page=True)
            tracker = self._tracker
        # The view changed somewhere among the skipped frames. Following each grid through them tells when.
        times = [*(time for time, _ in frame.skipped), frame.time]
        greys = [grey for _, grey in frame.skipped]
        kept = 0 if self._settled else _frames_in_view(tracker, greys)
        self._in_view_until(times[kept])
        self._take(frame, same_page=False)
        if not self._settled:
            self._spans[frame.time] = times[-1 - _frames_in_view(self._tracker, greys[kept:][::-1])], frame.end

    def puzzles(self) -> tuple[list[Joined[T]], list[Joined[T]]]:
        """Once the video has ended: those that it was about, in order, and the whole grids that it only passed."""
        if self._passed:
            self._take(self._passed, same_page=True)
        every = sorted([*self._closed, *self._open], key=lambda puzzle: puzzle.views[0].order)
        meant = list(filter(self._is_meant, every))
        meant = meant or sorted(every, key=lambda puzzle: _clues(puzzle.evidence))[-1:]
        return meant, [puzzle for puzzle in every if puzzle not in meant and _is_legible(puzzle.evidence)]

    def _in_view_until(self, time: float) -> None:
        if self._last_read:
            self._spans[self._last_read.time] = self._spans[self._last_read.time][0], time

    def _track(self, frame: Frame) -> Sighting | None:
        if not self._tracker:
            return None
        self._tracker, sighting = self._tracker.track(frame.grey)
        return sighting

    def _take(self, frame: Frame, *, same_page: bool) -> None:
        grids, end = self.read(frame), frame.end
        if frame is self._passed and self._last_read:  # From this frame on, the time counts for its own view.
            end = self._spans[self._last_read.time][1]
            self._in_view_until(frame.time)
        self._last_read, self._passed, self._tracker = frame, None, tracker_of(grids, frame.grey)
        self._spans[frame.time] = frame.time, end
        self._open = with_frame(self._open, grids, same_page=same_page)
        while len(self._open) > MOST_OPEN:  # scraps go first, so that a puzzle is known again after a blur
            oldest = min(self._open[: MOST_OPEN // 2], key=self._is_meant)
            self._open.remove(oldest)
            self._closed += filter(self._is_meant, [oldest])
        self._settled = bool(grids) and is_settled(self._open[-1].evidence)

    def _is_meant(self, puzzle: Joined[T]) -> bool:
        seconds = sum(end - start for start, end in (self._spans[view.order] for view in puzzle.views))
        return (seconds >= A_LOOK and _clues(puzzle.evidence) >= FEWEST_SHARED) or is_settled(puzzle.evidence)


def _frames_in_view(tracker: Tracker | None, greys: Sequence[Pixels]) -> int:
    """How many of these frames, from the first, still show the grid unchanged."""
    for count, grey in enumerate(greys):
        tracker, sighting = tracker.track(grey) if tracker else (None, None)
        if sighting is None or sighting.changed:
            return count
    return len(greys)


def _is_legible(evidence: Evidence) -> bool:
    return evidence.is_whole and _clues(evidence) >= FEWEST_SHARED


def _clues(evidence: Evidence) -> int:
    return sum(text != NO_CLUE for text, _ in words(evidence).values())


def area(lattice: Lattice) -> float:
    return lattice.rows * lattice.cols * lattice.pitch**2
