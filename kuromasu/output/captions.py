"""The words that go below a picture, and below each frame of a walkthrough."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from kuromasu.messages import Message, Text, paragraph, say, word
from kuromasu.output import overlays
from kuromasu.output.drawing import Drawing, Scene
from kuromasu.output.text import with_steps
from vision.draw.overlay import Overlay

if TYPE_CHECKING:
    from kuromasu.coach.advice import Told

MOST_CAPTIONED = 6  # steps


def explain_names(texts: Sequence[Text], lang: str) -> list[Text]:
    """What r7c1 means, by the first such name in the texts, if they have one."""
    found = next(filter(None, (re.search(r"\br([0-9]+)c([0-9]+)\b", word(text, lang)) for text in texts)), None)
    return [Message("coach.naming", row=found[1], col=found[2])] if found else []


def caption(summary: Text, steps: Sequence[Told], naming: Sequence[Text], lang: str) -> str:
    """A lone step speaks for itself, and the sentences of many would dwarf the picture."""
    if len(steps) > MOST_CAPTIONED:
        return word(summary, lang)
    if len(steps) == 1:
        return word(paragraph(steps[0].text, *naming), lang)
    return "\n".join(with_steps(word(paragraph(summary, *naming), lang), [word(step.text, lang) for step in steps]))


def scenes(drawing: Drawing, steps: Sequence[Told], summary: Text, naming: Sequence[Text]) -> Iterator[Scene]:
    lang = drawing.lang
    for number, step in enumerate(steps, 1):
        heading = say(lang, "slides.step", number=number, count=len(steps))
        text = paragraph(step.text, *naming) if number == 1 else step.text
        yield Scene(heading, word(text, lang), overlays.with_step(Overlay(), step))
    if steps:
        yield Scene(say(lang, "slides.end"), word(summary, lang), overlays.at_the_end(drawing.overlay, drawing.marks))
    else:
        yield Scene("", drawing.caption, drawing.overlay)
