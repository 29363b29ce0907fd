"""The page's "Why?": the steps that one cell of the answer depends on, each with its shapes."""

from dataclasses import replace
from typing import Any

from kuromasu.messages import Message, paragraph, word
from kuromasu.options import Options
from kuromasu.web.grids import HeldGrid
from kuromasu.web.view import NO_FILE, paths
from vision.draw.overlay import Overlay


def why(grid: HeldGrid, options: Options) -> dict[str, Any]:
    """From the player's marks; or, where they are wrong or unclear, from the clues alone."""
    result, aside = grid.answer(NO_FILE, "walkthrough", options), list[Message]()
    if result.status in ("mistakes", "uncertain"):
        unmarked = {(r, c): "." for r, row in enumerate(grid.as_read.marks) for c in range(len(row))}
        result = grid.answer(NO_FILE, "walkthrough", replace(options, marks=unmarked))
        aside.append(Message("page.why.unmarked"))
    assert result.drawing
    drawing, headline = result.drawing, paragraph(result.text).parts[0]
    steps = [
        step
        | {
            "heading": slide.heading,
            "shapes": paths(replace(drawing, overlay=slide.overlay)),
            "leaves": paths(replace(drawing, overlay=Overlay(black=slide.overlay.black, dotted=slide.overlay.white))),
        }
        for step, slide in zip(result.steps, drawing.slides, strict=False)  # the last slide is the end
    ]
    return {"message": word(paragraph(headline, *aside), options.lang, on_page=True), "steps": steps}
