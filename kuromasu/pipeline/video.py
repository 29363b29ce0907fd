"""Finds the puzzles in a video. It reads only the frames that add something, and tracks the grid through the rest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from kuromasu.trust import reconcile
from kuromasu.trust.align import FEWEST_SHARED, legible_cells
from kuromasu.trust.join import Joined, View, absorb
from vision.arrays import Pixels
from vision.evidence import NO_CLUE, Evidence, Fault
from vision.io.frames import Frame
from vision.lattice import Lattice
from vision.track.follow import Sighting, Tracker

T = TypeVar("T")
Grids = Sequence[tuple[View[T], Lattice]]  # the grids of one frame, each with its lattice there

# In cells. A small move shows an unsettled grid from a new angle, and a large one may reveal another grid.
SMALL_MOVE, LARGE_MOVE = 0.75, 4.0
SHARPNESS_GAIN = 1.15
SOLVING_SECONDS = 0.5  # This limits the test of whether a puzzle is settled. A published one takes a hundredth.
MIN_SECONDS_IN_VIEW = 0.9  # An unsettled grid that is in view for less than this was only passed on the way.
MOST_RECENT = 8  # A frame is compared with at most this many puzzles.


def is_settled(evidence: Evidence) -> bool:
    """Whether more frames could not improve the reading. It is the same for every command, so all read alike."""
    verdict = reconcile.settle(evidence, timeout=SOLVING_SECONDS)
    if verdict.status == "solved":
        return True
    return evidence.is_whole and not any(doubt.candidates for doubt in reconcile.as_read(evidence).doubts)


def is_worth_reading(sighting: Sighting | None, *, settled: bool) -> bool:
    if sighting is None or sighting.changed:
        return True
    if settled:
        return sighting.moved > LARGE_MOVE
    return sighting.moved > SMALL_MOVE or sighting.sharpness > SHARPNESS_GAIN


def with_frame(puzzles: list[Joined[T]], grids: Grids[T], *, same_page: bool) -> list[Joined[T]]:
    """Adds a frame's grids to the puzzles. The puzzle in view is last, both before and afterwards."""
    followed = puzzles[-1] if same_page and puzzles and not puzzles[-1].is_contradicted else None
    for view, _ in sorted(grids, key=lambda grid: area(grid[1])):
        *others, own = absorb(puzzles, view, followed)
        puzzles = [*others, own.thinned()]
    return puzzles


def tracker_of(grids: Grids[T], grey: Pixels) -> Tracker | None:
    """Starts tracking the frame's largest grid."""
    lattices = sorted((lattice for _, lattice in grids), key=area)
    return Tracker.of(grey, lattices[-1]) if lattices else None


@dataclass
class VideoReader(Generic[T]):
    """`read` returns a frame's grids, with lattices on its grey picture and with its time as their order."""

    read: Callable[[Frame], Grids[T]]
    _recent: list[Joined[T]] = field(default_factory=list)
    _earlier: list[Joined[T]] = field(default_factory=list)
    _spans: dict[float, tuple[float, float]] = field(default_factory=dict)  # when each read frame's grids were in view
    _tracker: Tracker | None = None
    _settled: bool = False
    _last_read: Frame | None = None
    _last_tracked: Frame | None = None  # the last frame in which the grid was tracked but not read
    _final: Frame | None = None  # the video's last frame, if it was too blurred to be chosen
    _outdated: set[float] = field(default_factory=set)  # the times of views after which the grid changed illegibly

    def watch(self, frame: Frame) -> None:
        self._final = frame.final
        if self._last_read and frame.repeats(self._last_tracked or self._last_read):
            return self._in_view_until(frame.end)
        tracker, sighting = self._tracker, self._track(frame)
        if not is_worth_reading(sighting, settled=self._settled):
            self._last_tracked = frame
            return self._in_view_until(frame.end)
        if sighting and not sighting.changed:
            self._in_view_until(frame.time)
            return self._read_frame(frame, same_page=True)
        if self._last_tracked:  # It may be this puzzle's last frame, with new marks too faint for the tracker.
            self._read_frame(self._last_tracked, same_page=True)
            tracker = self._tracker
        # The view changed somewhere among the skipped frames. Following each grid through them tells when.
        times = [*(time for time, _ in frame.skipped), frame.time]
        greys = [grey for _, grey in frame.skipped]
        kept = 0 if self._settled else _frames_in_view(tracker, greys)
        self._in_view_until(times[kept])
        self._read_change(frame, is_same_grid=sighting is not None)
        if not self._settled:
            self._spans[frame.time] = times[-1 - _frames_in_view(self._tracker, greys[kept:][::-1])], frame.end

    def puzzles(self) -> tuple[list[Joined[T]], list[Joined[T]]]:
        """Once the video has ended, returns the puzzles to report, and the whole grids that were only passed."""
        if self._last_tracked:
            self._read_frame(self._last_tracked, same_page=True)
        if self._final and (sighting := self._track(self._final)) and sighting.changed:
            self._read_change(self._final, is_same_grid=True)
        every = sorted(map(self._dated, [*self._earlier, *self._recent]), key=lambda puzzle: puzzle.views[0].order)
        reported = list(filter(self._is_worth_reporting, every))
        reported = reported or sorted(every, key=lambda puzzle: _clue_count(puzzle.evidence))[-1:]
        return reported, [puzzle for puzzle in every if puzzle not in reported and _is_legible(puzzle.evidence)]

    def _read_change(self, frame: Frame, *, is_same_grid: bool) -> None:
        """Reads a frame in which the view has changed. If it shows too little, the earlier marks may be out of date."""
        before = self._recent[-1].views[-1].order if self._recent else None
        self._read_frame(frame, same_page=False)
        is_read = any(puzzle.views[-1].order == frame.time and _is_legible(puzzle.evidence) for puzzle in self._recent)
        if is_same_grid and before is not None and not is_read:
            self._outdated.add(before)

    def _dated(self, puzzle: Joined[T]) -> Joined[T]:
        if puzzle.views[-1].order not in self._outdated:
            return puzzle
        return replace(puzzle, evidence=replace(puzzle.evidence, faults=(*puzzle.evidence.faults, Fault("outdated"))))

    def _in_view_until(self, time: float) -> None:
        if self._last_read:
            self._spans[self._last_read.time] = self._spans[self._last_read.time][0], time

    def _track(self, frame: Frame) -> Sighting | None:
        if not self._tracker:
            return None
        self._tracker, sighting = self._tracker.track(frame.grey)
        return sighting

    def _read_frame(self, frame: Frame, *, same_page: bool) -> None:
        grids, end = self.read(frame), frame.end
        if frame is self._last_tracked and self._last_read:  # From this frame on, the time counts for its own view.
            end = self._spans[self._last_read.time][1]
            self._in_view_until(frame.time)
        self._last_read, self._last_tracked, self._tracker = frame, None, tracker_of(grids, frame.grey)
        self._spans[frame.time] = frame.time, end
        self._recent = with_frame(self._recent, grids, same_page=same_page)
        # Fragments are dropped first, so that a puzzle is recognised again after a blur.
        while len(self._recent) > MOST_RECENT:
            oldest = min(self._recent[: MOST_RECENT // 2], key=self._is_worth_reporting)
            self._recent.remove(oldest)
            self._earlier += filter(self._is_worth_reporting, [oldest])
        self._settled = bool(grids) and is_settled(self._recent[-1].evidence)

    def _is_worth_reporting(self, puzzle: Joined[T]) -> bool:
        seconds = sum(end - start for start, end in (self._spans[view.order] for view in puzzle.views))
        dwelt_on = seconds >= MIN_SECONDS_IN_VIEW and _clue_count(puzzle.evidence) >= FEWEST_SHARED
        return dwelt_on or is_settled(puzzle.evidence)


def _frames_in_view(tracker: Tracker | None, greys: Sequence[Pixels]) -> int:
    """How many of these frames, from the first, still show the grid unchanged."""
    for count, grey in enumerate(greys):
        tracker, sighting = tracker.track(grey) if tracker else (None, None)
        if sighting is None or sighting.changed:
            return count
    return len(greys)


def _is_legible(evidence: Evidence) -> bool:
    return evidence.is_whole and _clue_count(evidence) >= FEWEST_SHARED


def _clue_count(evidence: Evidence) -> int:
    return sum(text != NO_CLUE for text, _ in legible_cells(evidence).values())


def area(lattice: Lattice) -> float:
    return lattice.rows * lattice.cols * lattice.pitch**2
