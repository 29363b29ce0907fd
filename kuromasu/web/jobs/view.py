"""What the web page shows of one page of a file: its picture, and each puzzle's lattice, record and shapes."""

from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from hashlib import sha256
from typing import Any

import solver
from kuromasu.errors import KuromasuError
from kuromasu.load import codecs
from kuromasu.messages import LANGUAGES, Message, Reminder, Text, paragraph, word
from kuromasu.options import Options
from kuromasu.pipeline.board import Board
from kuromasu.pipeline.choice import choose
from kuromasu.pipeline.edges import SizedGrid
from kuromasu.pipeline.examine import find_boards
from kuromasu.pipeline.page_result import PageResult
from kuromasu.present.describe import in_brief, part_needed
from kuromasu.present.drawing import Drawing
from kuromasu.present.shapes import lattice_of, overlay_shapes
from kuromasu.result import Result
from kuromasu.source import NO_SOURCE, Source
from kuromasu.trust.verdict import Verdict
from kuromasu.web.jobs.offset import offset_of
from kuromasu.web.jobs.query import Query
from vision.draw.overlay import Overlay
from vision.io.page import Shape

PREVIEW_SIDE = 2400  # In pixels. A grid that takes a third of the photo still fills a phone's screen.
EXAMPLE_SHARE = 1 / 3  # A marked grid with at most this share of the largest grid's cells is a worked example.
SOLVING_SECONDS = 1  # This limits a solve that the user did not ask for. A published puzzle takes a hundredth of it.


def pages_until_a_grid(source: Source, options: Options) -> Iterator[PageResult]:
    """Yields the pages up to the first that has a grid, or to the last, without the user's corrections.

    Several shots, or a video, count as one page, so each of their pictures that has a puzzle is yielded.
    """
    # Corners say by themselves which puzzle they are about, unless there are several pictures that they could lie in.
    has_views = source.shots or codecs.is_video(source)
    needs_number = has_views if options.corners else options.size
    options = replace(options, clues={}, marks={}, puzzle=(options.puzzle or 1) if needs_number else None)
    if source.format is None and not source.shots:  # The page shows a workbook's first grid, on whichever sheet.
        options = replace(options, pages=(), puzzle=1)
    with closing(find_boards(source, options)) as pages:
        for page in pages:
            yield replace(page, notes=()) if source.shots else page  # The page says itself which shots are not joined.
            if (page.boards or page.results) and not page.timed_out and not page.is_view:
                return


def digest_of(source: Source) -> str:
    if source.shots:
        return sha256(" ".join(map(digest_of, source.shots)).encode()).hexdigest()
    assert isinstance(source.content, bytes)
    return sha256(source.content).hexdigest()


def ticket_for(board: Board, digest: str) -> str:
    """A key for the cache. It is the same whenever the file is read in the same way and gives the same size of grid."""
    facts = digest, board.page, board.number, board.size, board.options.size, board.options.corners
    return sha256(repr(facts).encode()).hexdigest()


def holdable(board: Board) -> Board:
    """The board without its file and its pixels, for the cache. The page shows a typed grid's notes only once."""
    grid = replace(board.grid, notes=()) if isinstance(board.grid, SizedGrid) else board.grid
    return replace(board, grid=grid, source=NO_SOURCE, reading=None, time=None, inputs=())


def page_view(
    digest: str, page: PageResult, boards: Mapping[str, Board], timeouts: Sequence[Text], query: Query
) -> dict[str, Any]:
    """`boards` are by their tickets. The page is read only once, so its own messages come in every language."""
    options = query.options
    number, count = (page.number, page.document.page_count) if page.document else (1, 1)
    typed_notes = [note for board in page.boards if isinstance(board.grid, SizedGrid) for note in board.grid.notes]
    notes = [note for note in (*timeouts, *typed_notes, *page.notes, page.warning) if note]
    no_grid = page.results[0].text if page.results else Message("verdict.no-grid")
    puzzles = {ticket: puzzle_view(replace(board, options=options), "read") for ticket, board in boards.items()}
    if query.earlier:
        for puzzle in puzzles.values():
            puzzle["offset"] = offset_of(query.earlier, [row.split() for row in puzzle["record"]["clues"]])
    return {
        "digest": digest,
        "page": number,
        "pages": count,
        "searched": [options.page_numbers(count)[0], number],
        "typed": page.page is None,
        "picture": _picture(page) if query.with_picture else None,
        "puzzles": [puzzle | {"ticket": ticket} for ticket, puzzle in puzzles.items()],
        "shots": [board.inputs for board in page.boards] or [[]],
        "first": first_to_open([board.verdict("read") for board in page.boards]),
        "message": {lang: "" if boards else word(no_grid, lang, on_page=True) for lang in LANGUAGES},
        "notes": {lang: [word(note, lang, on_page=True) for note in notes] for lang in LANGUAGES},
    }


def with_other_picture(view: dict[str, Any], other: dict[str, Any]) -> dict[str, Any]:
    """Adds the puzzles of another frame or shot to a page's view. Each takes its own picture along."""
    puzzles = [puzzle | {"picture": other["picture"]} for puzzle in other["puzzles"]]
    return view | {"puzzles": view["puzzles"] + puzzles, "shots": view["shots"] + other["shots"]} if puzzles else view


def puzzle_view(board: Board, command: str) -> dict[str, Any]:
    result, lang = board.run(command), board.options.lang
    assert result.verdict and result.drawing
    verdict = settled = result.verdict
    if board.placing and verdict.status == "read":  # The rules still judge the reading, but no solution is sent.
        options = replace(board.options, timeout=min(board.options.timeout, SOLVING_SECONDS))
        settled = replace(board, options=options).verdict("solve")
    if command == "read" and board.options.marks and _is_finished(settled):
        # The player hears of the end unasked. It is a check's verdict, since a doubt may yet stand in its way.
        checked = puzzle_view(board, "check")
        if checked["record"]["status"] in ("complete", "uncertain"):
            return checked
    foreign = Message("detail.foreign") if settled.foreign and not verdict.foreign else ""
    message, reminders = apart_from_reminders(paragraph(result.text, foreign))
    outcome, action, details = in_brief(message)
    needs_a_shot = settled.evidence and "uncertain" in (result.status, settled.status) and not settled.foreign
    return {
        "lang": lang,
        "record": result.record() | {"message": word(message, lang, on_page=True)},
        "brief": {
            name: word(text, lang, on_page=True)
            for name, text in (("outcome", outcome), ("action", action), ("details", details))
        },
        "slip": bool(verdict.suspect_overrides),
        "retake": bool(result.asked and result.asked.is_one_of_many),
        "needs": word(part_needed(settled), lang) if needs_a_shot else "",
        "reminders": [word(reminder, lang) for reminder in reminders],
        "lattice": lattice_of(result.drawing).points.astype(float).round(2).tolist(),
        "shapes": paths(result.drawing),
        "unsure": not verdict.lattice_is_trusted or (verdict.status != "solved" and bool(verdict.doubtful_clues)),
        "uncounted": bool(verdict.evidence and not verdict.evidence.sure_of_size),
        "foreign": settled.foreign and settled.status == "no-solution",
        "link": _link(replace(result, verdict=settled)) if result.settled and not settled.foreign else None,
    }


def why(board: Board) -> dict[str, Any]:
    """The steps that one cell depends on. They build on the player's marks, unless those are wrong or unclear."""
    result, notes = board.run("walkthrough"), list[Message]()
    if result.status in ("mistakes", "uncertain"):
        no_marks = {(row, col): "." for row in range(board.size[0]) for col in range(board.size[1])}
        result = replace(board, options=replace(board.options, marks=no_marks)).run("walkthrough")
        notes.append(Message("page.why.unmarked"))
    assert result.drawing
    drawing, headline = result.drawing, paragraph(result.text).parts[0]
    steps = [
        step
        | {
            "heading": slide.heading,
            "shapes": paths(replace(drawing, overlay=slide.overlay)),
            "leaves": paths(replace(drawing, overlay=Overlay(black=slide.overlay.black, dotted=slide.overlay.white))),
        }
        for step, slide in zip(result.steps, drawing.slides, strict=False)  # The last slide is the end, and no step.
    ]
    return {"message": word(paragraph(headline, *notes), board.options.lang, on_page=True), "steps": steps}


def first_to_open(verdicts: Sequence[Verdict]) -> int:
    """The index of the grid that the player is working on, or else of the largest."""
    sizes = [len(verdict.clues) * len(verdict.clues[0]) for verdict in verdicts]
    started = [size > EXAMPLE_SHARE * max(sizes) and _is_under_way(v) for v, size in zip(verdicts, sizes, strict=True)]
    return choose(range(len(sizes)), "largest", lambda index: (started[index], sizes[index])) or 0


def apart_from_reminders(text: Text) -> tuple[Text, list[Reminder]]:
    """The reminders of the rules would fill a phone's screen, so the page folds them away."""
    sentences = paragraph(text).parts
    reminders = [part for part in sentences if isinstance(part, Reminder)]
    return paragraph(*(part for part in sentences if part not in reminders)), reminders


def paths(drawing: Drawing) -> list[dict[str, Any]]:
    """The drawing's shapes, as the attributes of SVG paths."""
    return list(map(path_of, overlay_shapes(drawing)))


def path_of(shape: Shape) -> dict[str, Any]:
    return {
        "d": "".join("M" + " ".join(f"{n:.1f}" for n in outline.ravel().tolist()) + "Z" for outline in shape.outlines),
        "fill": "#{:02x}{:02x}{:02x}".format(*shape.colour),
        "opacity": shape.opacity,
    } | ({"fill-rule": "nonzero"} if shape.by_winding else {})


def _is_under_way(verdict: Verdict) -> bool:
    return any(row.strip(".") for row in verdict.marks) and not _is_finished(verdict)


def _is_finished(verdict: Verdict) -> bool:
    shading = [row.replace("o", ".") for row in verdict.marks]
    return solver.obeys_rules(solver.Puzzle.from_rows(verdict.clues), shading)


def _picture(found: PageResult) -> dict[str, Any]:
    """A JPEG, since not every browser can show a HEIC, a TIFF or a PDF. Its size is in the page's units."""
    if found.page:
        pixels, unit = found.page.pixels, found.page.unit
    else:
        verdict = found.boards[0].verdict("read")
        pixels, unit = codecs.clean_grid(verdict.clues, verdict.marks), 1.0
    address = f"data:image/jpeg;base64,{b64encode(codecs.preview(pixels, PREVIEW_SIDE)).decode()}"
    return {"address": address, "size": [pixels.shape[1] * unit, pixels.shape[0] * unit]}


def _link(result: Result) -> str | None:
    with suppress(KuromasuError):  # The clues may be in doubt, or too large for a link.
        return result.convert("puzzlink").strip()
    return None
