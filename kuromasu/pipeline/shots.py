"""Scans several shots or a video, and joins the views of each puzzle."""

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from itertools import count

from kuromasu.errors import InputError, file_errors, in_shot
from kuromasu.load import codecs
from kuromasu.messages import Message
from kuromasu.options import Options
from kuromasu.pipeline.scans import scan_page, start_scan
from kuromasu.pipeline.video import Grids, VideoReader
from kuromasu.source import Source
from kuromasu.trust import genre
from kuromasu.trust.align import offset
from kuromasu.trust.join import Joined, View, grouped
from vision.deadline import OutOfTime, time_limit
from vision.evidence import Fault
from vision.io.frames import Frame, sharp_frames
from vision.reading import Reading, Scan
from vision.scan import StartedScan, read_together
from vision.track.mosaic import partial_evidence


@dataclass(frozen=True, eq=False)
class ScannedShot:
    """One picture that was scanned. Its pixels are not kept, and are decoded again if it is drawn on."""

    source: Source  # for a video, the frame as a picture file
    page: int
    size: tuple[int, int]  # in pixels, down and across
    scan: Scan
    time: float | None = None  # in its video
    started: StartedScan | None = None  # If this is set, Tesseract has yet to read the shot.


Origin = tuple[ScannedShot, Reading]
JoinedShots = Joined[Origin]


@dataclass
class Gathered:
    puzzles: list[JoinedShots] = field(default_factory=list)
    without_grid: list[ScannedShot] = field(default_factory=list)  # one picture of each input that has no grid
    notes: list[Message] = field(default_factory=list)


def gather(source: Source, options: Options) -> Gathered:
    """Raises OutOfTime if one picture takes too long. The user's size and corners are applied later, by `views`."""
    options = replace(options, size=None, corners=None)
    if not source.shots:
        return _gather_video(source, options)
    views, gathered, orders = list[View[Origin]](), Gathered(), count()
    for one in source.shots:
        with in_shot(one.name):
            pictures = list(_pictures(replace(one, origins=source.shots), options))
        for shot in pictures:
            views += _views(shot, shot.scan.readings, next(orders))
        gathered.without_grid += [] if any(shot.scan.readings for shot in pictures) else pictures[:1]
    gathered.puzzles = _likeliest(grouped(views))
    gathered.notes += _why_apart(gathered.puzzles)
    return gathered


def shots_of(puzzle: JoinedShots) -> list[ScannedShot]:
    return [view.origin[0] for view in puzzle.views]


def _pictures(source: Source, options: Options) -> Iterator[ScannedShot]:
    if source.format is None:
        raise InputError("not-a-shot")
    if codecs.is_video(source):
        video = _gather_video(source, options)
        used = {shot for puzzle in video.puzzles for shot in shots_of(puzzle)}
        yield from sorted(used, key=lambda shot: shot.time or 0) or video.without_grid
    else:
        yield from _scanned(source, options)


def _scanned(source: Source, options: Options, time: float | None = None) -> Iterator[ScannedShot]:
    """A frame, which has a `time`, is read by the networks alone for now, so that all frames share one Tesseract."""
    with closing(codecs.open_document(source)) as document:
        for number in options.page_numbers(document.page_count):
            with time_limit(options.page_timeout), file_errors():
                page = document.page(number)
                started = start_scan(page, options) if time is not None and options.reader == "both" else None
                scan = started.preview() if started else scan_page(page, options)
                shot = ScannedShot(source, number, page.pixels.shape[:2], scan, time, started)
            yield shot


def _views(shot: ScannedShot, readings: Sequence[Reading], order: float) -> list[View[Origin]]:
    return [View(partial_evidence(reading, *shot.size), order, (shot, reading)) for reading in readings]


def _gather_video(source: Source, options: Options) -> Gathered:
    sharpest: list[tuple[float, ScannedShot]] = []

    def read(frame: Frame) -> Grids[Origin]:
        still = Source(source.name, frame.still(), source.path, origins=source.origins or (source,))
        (shot,) = _scanned(still, options, round(frame.time, 3))
        sharpest[:] = [max([*sharpest, (frame.sharpness, shot)], key=lambda pair: pair[0])]
        chosen, _ = genre.likeliest({reading: reading.evidence for reading in shot.scan.readings})
        scale = frame.grey.shape[1] / shot.size[1]
        return [(view, view.origin[1].lattice.scaled(scale)) for view in _views(shot, chosen, frame.time)]

    video = VideoReader(read)
    with closing(codecs.frames(source)) as every, file_errors():
        frames = sharp_frames(every)
        while True:
            with time_limit(options.page_timeout):
                frame = next(frames, None)
            if frame is None:
                break
            video.watch(frame)
        reported, brief = video.puzzles()
    notes = [Message("note.glimpsed", time=puzzle.views[0].order) for puzzle in brief]
    return Gathered(_with_tesseract(reported, options), [] if reported else [sharpest[0][1]], notes)


def _with_tesseract(puzzles: list[JoinedShots], options: Options) -> list[JoinedShots]:
    """Has Tesseract read the kept frames, and joins them again. Only a puzzle with no sharp frame is deblurred."""
    waiting = {shot: shot.started for puzzle in puzzles for shot in shots_of(puzzle) if shot.started}
    blurred = {shot for puzzle in puzzles if Fault("blurred") in puzzle.evidence.faults for shot in shots_of(puzzle)}
    with suppress(OutOfTime), time_limit(options.page_timeout):  # Each frame will then try by itself.
        read_together([*waiting.values()])
    finished = {}
    for shot, started in waiting.items():
        with time_limit(options.page_timeout):
            finished[shot] = replace(shot, scan=started.finish(deblur=shot in blurred), started=None)

    def updated(view: View[Origin]) -> View[Origin]:
        old, reading = view.origin
        shot = finished[old]
        reading = shot.scan.readings[old.scan.readings.index(reading)]
        return replace(view, evidence=partial_evidence(reading, *shot.size), origin=(shot, reading))

    def joined_again(puzzle: JoinedShots) -> JoinedShots:
        joined = Joined.of([*map(updated, puzzle.views)])
        return replace(joined, evidence=replace(joined.evidence, faults=puzzle.evidence.faults))

    return [*map(joined_again, puzzles)] if waiting else puzzles


def _likeliest(puzzles: list[JoinedShots]) -> list[JoinedShots]:
    """Skips a grid that lies beside a likelier Kuromasu, as on a page, and a fragment beside a joined puzzle."""
    by_shot: dict[ScannedShot, dict[JoinedShots, None]] = {}
    for puzzle in puzzles:
        for shot in shots_of(puzzle):
            by_shot.setdefault(shot, {})[puzzle] = None
    chosen = set()
    for in_one_shot in by_shot.values():
        likely, _ = genre.likeliest({puzzle: puzzle.evidence for puzzle in in_one_shot})
        joined = [puzzle for puzzle in likely if len(puzzle.views) > 1]
        chosen |= {puzzle for puzzle in likely if not joined or puzzle in joined or puzzle.evidence.is_whole}
    return [puzzle for puzzle in puzzles if puzzle in chosen]


def _why_apart(puzzles: list[JoinedShots]) -> Iterator[Message]:
    """Says why a puzzle was not joined, if it shares no shot with the puzzle that has the most."""
    main = max(puzzles, key=lambda puzzle: len(puzzle.views), default=None)
    for puzzle in puzzles:
        if main and not set(shots_of(puzzle)) & set(shots_of(main)):
            fits = any(offset(one.evidence, puzzle.evidence) for one in puzzles if one is not puzzle)
            near = offset(main.evidence, puzzle.evidence, same_page=True)
            why = "either" if fits else "differs" if near else "unlike"
            yield Message(
                f"note.apart.{why}", name=shots_of(puzzle)[0].source.name, other=shots_of(main)[0].source.name
            )
