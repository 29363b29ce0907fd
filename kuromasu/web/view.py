"""All that the web page shows of one page of a file: its picture, and each puzzle's lattice, record and shapes."""

from base64 import b64encode
from io import BytesIO
from typing import Any

import numpy as np
from PIL import Image

from kuromasu.errors import KuromasuError
from kuromasu.pipeline.page_result import Examined
from kuromasu.result import Result
from kuromasu.source import Source
from kuromasu.trust.verdict import Verdict
from kuromasu.web.query import Query
from kuromasu.web.recall import examine_page
from kuromasu.web.wording import for_page, without_reminders
from vision.arrays import Points
from vision.draw.board import board_lattice, draw_board
from vision.io.page import Shape

PREVIEW_SIDE = 2400  # pixels: a grid in a third of the photo still fills a phone's screen
UNSETTLED = ("read", "uncertain", "timeout")


def page_view(source: Source, query: Query) -> dict[str, Any]:
    lang = query.options.lang
    examined = examine_page(source, query.command, query.options)
    found = [result for result in examined.results if result.verdict]
    return {
        "page": examined.page.number if examined.page else 1,
        "pages": examined.document.page_count if examined.document else 1,
        "typed": examined.page is None,
        "picture": _picture(examined) if query.with_picture or examined.page is None else None,
        "puzzles": [_puzzle(result, lang) for result in found],
        "message": None if found else for_page(examined.results[0].message, lang),
        "notes": [for_page(note, lang) for note in (*examined.notes, examined.warning) if note],
    }


def _picture(examined: Examined) -> dict[str, Any]:
    """Browsers cannot all show a HEIC, a TIFF or a PDF. Its width and height are in the page's units."""
    if page := examined.page:
        image, unit = Image.fromarray(page.pixels), page.unit
    else:
        verdict = examined.results[0].verdict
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
    message, reminders = without_reminders(for_page(result.message, lang), lang)
    return {
        "record": result.record() | {"message": message},
        "reminders": reminders,
        "lattice": lattice.points.astype(float).round(2).tolist(),
        "shapes": [_shape(shape) for shape in result.drawing.shapes()],
        "unsure": (unsure := _is_unsure(result.verdict)),
        "link": None if unsure else _link(result),  # a misread puzzle is not passed on
    }


def _shape(shape: Shape) -> dict[str, Any]:
    """As the attributes of an SVG path."""
    fill = "#{:02x}{:02x}{:02x}".format(*shape.colour)
    return {"d": "".join(map(_outline, shape.outlines)), "fill": fill, "opacity": shape.opacity}


def _outline(points: Points) -> str:
    return "M" + " ".join(f"{number:.1f}" for number in np.ravel(points)) + "Z"


def _is_unsure(verdict: Verdict) -> bool:
    reading = verdict.reading
    if reading and (reading.lattice.cut_off or not reading.sure_of_lattice):
        return True
    return verdict.status in UNSETTLED and any(doubt.candidates for doubt in verdict.doubts)


def _link(result: Result) -> str | None:
    try:
        return result.convert("puzzlink").strip()
    except KuromasuError:  # a clue that the format cannot hold
        return None
