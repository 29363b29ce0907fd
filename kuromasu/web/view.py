"""All that the web page shows of one page of a file: its picture, and each puzzle's lattice, record and shapes."""

from base64 import b64encode
from io import BytesIO
from typing import Any

import numpy as np
from PIL import Image

from kuromasu.errors import KuromasuError
from kuromasu.messages import Message, Text, paragraph, word
from kuromasu.pipeline.page_result import PageResult
from kuromasu.result import Result
from kuromasu.source import Source
from kuromasu.trust.verdict import Verdict
from kuromasu.web.cache import examine_page
from kuromasu.web.query import Query
from vision.arrays import Points
from vision.draw.board import board_lattice, draw_board
from vision.io.page import Shape

PREVIEW_SIDE = 2400  # pixels: a grid in a third of the photo still fills a phone's screen
UNSETTLED = ("read", "uncertain", "timeout")


def page_view(source: Source, query: Query) -> dict[str, Any]:
    lang = query.options.lang
    page_result = examine_page(source, query.command, query.options)
    found = [result for result in page_result.results if result.verdict]
    return {
        "page": page_result.page.number if page_result.page else 1,
        "pages": page_result.document.page_count if page_result.document else 1,
        "typed": page_result.page is None,
        "picture": _picture(page_result) if query.with_picture or page_result.page is None else None,
        "puzzles": [_puzzle(result, lang) for result in found],
        "message": None if found else word(page_result.results[0].text, lang, on_page=True),
        "notes": [word(note, lang, on_page=True) for note in (*page_result.notes, page_result.warning) if note],
    }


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


def _puzzle(result: Result, lang: str) -> dict[str, Any]:
    assert result.verdict and result.drawing
    clues, placing = result.verdict.clues, result.drawing.placing
    lattice = placing.lattice if placing else board_lattice(len(clues), len(clues[0]))
    message, reminders = apart_from_reminders(result.text)
    return {
        "record": result.record() | {"message": word(message, lang, on_page=True)},
        "reminders": [word(reminder, lang) for reminder in reminders],
        "lattice": lattice.points.astype(float).round(2).tolist(),
        "shapes": [_shape(shape) for shape in result.drawing.shapes()],
        "unsure": (unsure := _is_unsure(result.verdict)),
        "link": None if unsure else _link(result),  # a misread puzzle is not passed on
    }


def apart_from_reminders(text: Text) -> tuple[Text, list[Message]]:
    """The reminders of the rules would fill a phone's screen, so the page folds them away."""
    sentences = paragraph(text).parts
    reminders = [part for part in sentences if isinstance(part, Message) and part.key.startswith("coach.reminder.")]
    return paragraph(*(part for part in sentences if part not in reminders)), reminders


def _shape(shape: Shape) -> dict[str, Any]:
    """As the attributes of an SVG path."""
    fill = "#{:02x}{:02x}{:02x}".format(*shape.colour)
    return {"d": "".join(map(_outline, shape.outlines)), "fill": fill, "opacity": shape.opacity}


def _outline(points: Points) -> str:
    return "M" + " ".join(f"{number:.1f}" for number in np.ravel(points)) + "Z"


def _is_unsure(verdict: Verdict) -> bool:
    if not verdict.lattice_is_trusted:
        return True
    return verdict.status in UNSETTLED and any(doubt.candidates for doubt in verdict.doubts)


def _link(result: Result) -> str | None:
    try:
        return result.convert("puzzlink").strip()
    except KuromasuError:  # a clue that the format cannot hold
        return None
