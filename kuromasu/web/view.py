"""All that the web page shows of one page of a file: its picture, and each puzzle's lattice, record and shapes."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import replace
from io import BytesIO
from typing import Any

import numpy as np
from PIL import Image

import solver
from kuromasu.errors import KuromasuError
from kuromasu.messages import LANGUAGES, Message, Text, paragraph, word
from kuromasu.options import Options
from kuromasu.output.drawing import Drawing
from kuromasu.output.painter import overlay_shapes
from kuromasu.pipeline.page_result import PageResult
from kuromasu.result import Result
from kuromasu.source import Source
from kuromasu.trust.verdict import Verdict
from kuromasu.web.grids import HeldGrid
from kuromasu.web.needs import part_needed
from vision.arrays import Points
from vision.draw.board import draw_board
from vision.draw.layers import board_lattice
from vision.io.page import Shape

PREVIEW_SIDE = 2400  # pixels: a grid in a third of the photo still fills a phone's screen
EXAMPLE = 1 / 3  # of the largest grid's cells: a marked grid that is no larger is taken for a worked example
ASIDES = ("coach.reminder.", "coach.naming")
TRIAL_SECONDS = 1  # to settle a reading that was not asked to be solved; a published puzzle takes a hundredth
NO_FILE = Source("", b"")  # a grid's shapes need none


def sheet(
    digest: str,
    seen: PageResult,
    grids: Mapping[str, HeldGrid],
    late: Sequence[Text],
    options: Options,
    *,
    with_picture: bool,
) -> dict[str, Any]:
    """`grids` are by their tickets. What is said of the page itself comes in every language, as it is read once."""
    number, count = (seen.page.number, seen.document.page_count) if seen.page and seen.document else (1, 1)
    notes = [note for note in (*late, *seen.notes, seen.warning) if note]
    no_grid = seen.results[0].text if seen.results else Message("verdict.no-grid")
    return {
        "digest": digest,
        "page": number,
        "pages": count,
        "searched": [options.page_numbers(count)[0], number],
        "typed": seen.page is None,
        "picture": _picture(seen) if with_picture else None,
        "puzzles": [puzzle(grid, "read", options) | {"ticket": ticket} for ticket, grid in grids.items()],
        "shots": [result.inputs for result in seen.results],  # those that each puzzle was joined from
        "first": first_to_open([grid.as_read for grid in grids.values()]),
        "message": {lang: "" if grids else word(no_grid, lang, on_page=True) for lang in LANGUAGES},
        "notes": {lang: [word(note, lang, on_page=True) for note in notes] for lang in LANGUAGES},
    }


def puzzle(grid: HeldGrid, command: str, options: Options) -> dict[str, Any]:
    result, lang = grid.answer(NO_FILE, command, options), options.lang
    assert result.verdict and result.drawing
    clues = result.verdict.clues
    lattice = grid.placing.lattice if grid.placing else board_lattice(len(clues), len(clues[0]))
    tried = _tried(grid, result.verdict, options)
    doubted = Message("detail.foreign") if tried.foreign and not result.verdict.foreign else ""
    message, reminders = apart_from_reminders(paragraph(result.text, doubted))
    _, *details = paragraph(message).parts
    said = {detail.key for detail in details if isinstance(detail, Message)}
    return {
        "lang": lang,
        "record": result.record() | {"message": word(message, lang, on_page=True)},
        "advice": word(paragraph(*details), lang, on_page=True),  # a question's card has its own heading
        "slip": "detail.slip" in said,
        "retake": "detail.many-questions" in said,
        "needs": word(part_needed(tried), lang) if _needs_more(result, tried) else "",
        "reminders": [word(reminder, lang) for reminder in reminders],
        "lattice": lattice.points.astype(float).round(2).tolist(),
        "shapes": paths(result.drawing),
        "unsure": _is_unsure(result.verdict),
        "foreign": tried.foreign and tried.status == "no-solution",
        "link": _link(replace(result, verdict=tried)) if result.settled and not tried.foreign else None,
    }


def first_to_open(verdicts: Sequence[Verdict]) -> int:
    """The index of the grid that the player is at work on, or else of the largest."""
    sizes = [len(verdict.clues) * len(verdict.clues[0]) for verdict in verdicts]
    ranks = [(size > EXAMPLE * max(sizes) and _is_under_way(v), size) for v, size in zip(verdicts, sizes, strict=True)]
    return ranks.index(max(ranks)) if ranks else 0


def _is_under_way(verdict: Verdict) -> bool:
    if not any(row.strip(".") for row in verdict.marks):
        return False
    shading = [row.replace("o", ".") for row in verdict.marks]
    return not solver.obeys_rules(solver.Puzzle.from_rows(verdict.clues), shading)


def _picture(page_result: PageResult) -> dict[str, Any]:
    """Browsers cannot all show a HEIC, a TIFF or a PDF. Its width and height are in the page's units."""
    if page := page_result.page:
        image, unit = Image.fromarray(page.pixels), page.unit
    else:
        verdict = page_result.results[0].verdict
        assert verdict
        image, unit = draw_board(verdict.clues, verdict.marks), 1.0
    width, height, file = image.width * unit, image.height * unit, BytesIO()
    image.thumbnail((PREVIEW_SIDE, PREVIEW_SIDE), reducing_gap=1.0)
    image.save(file, "JPEG", quality=85)
    return {"address": f"data:image/jpeg;base64,{b64encode(file.getvalue()).decode()}", "size": [width, height]}


def apart_from_reminders(text: Text) -> tuple[Text, list[Message]]:
    """The reminders of the rules would fill a phone's screen, so the page folds them away."""
    sentences = paragraph(text).parts
    reminders = [part for part in sentences if isinstance(part, Message) and part.key.startswith(ASIDES)]
    return paragraph(*(part for part in sentences if part not in reminders)), reminders


def paths(drawing: Drawing) -> list[dict[str, Any]]:
    """Its shapes, as the attributes of SVG paths."""
    return [_path(shape) for shape in overlay_shapes(drawing)]


def _path(shape: Shape) -> dict[str, Any]:
    fill = "#{:02x}{:02x}{:02x}".format(*shape.colour)
    return {"d": "".join(map(_outline, shape.outlines)), "fill": fill, "opacity": shape.opacity}


def _outline(points: Points) -> str:
    return "M" + " ".join(f"{number:.1f}" for number in np.ravel(points)) + "Z"


def _is_unsure(verdict: Verdict) -> bool:
    if not verdict.lattice_is_trusted:
        return True
    return verdict.status != "solved" and any(doubt.candidates for doubt in verdict.doubts)


def _needs_more(result: Result, tried: Verdict) -> bool:
    """Whether another shot could help."""
    return bool(tried.evidence) and "uncertain" in (result.status, tried.status) and not tried.foreign


def _tried(grid: HeldGrid, verdict: Verdict, options: Options) -> Verdict:
    """With the rules' say on a picture, even if it was only to be read. None of the solution leaves the server."""
    if not grid.placing or verdict.status != "read":
        return verdict
    return grid.verdict("solve", replace(options, timeout=min(options.timeout, TRIAL_SECONDS)))


def _link(result: Result) -> str | None:
    """A misread puzzle is not passed on."""
    try:
        return result.convert("puzzlink").strip() if result.settled else None
    except KuromasuError:  # a clue that the format cannot hold
        return None
