"""The words that go below a picture, and below each frame of a walkthrough."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from kuromasu.messages import Message, Reminder, Text, has, paragraph, say, word
from kuromasu.present import overlays
from kuromasu.present.drawing import Drawing, Slide
from vision.draw.overlay import Overlay

if TYPE_CHECKING:
    from kuromasu.coach.advice import Advice, ExplainedStep

SHORT_PREFIX = "caption."  # A key with this prefix is a shorter form, as a picture has no room for advice.


def explain_names(texts: Sequence[Text], lang: str) -> list[Text]:
    """Explains a name such as r7c1, using the first that the texts have, if any."""
    found = next(filter(None, (re.search(r"\br([0-9]+)c([0-9]+)\b", word(text, lang)) for text in texts)), None)
    return [Reminder("coach.naming", row=found[1], col=found[2])] if found else []


def caption(summary: Text, steps: Sequence[ExplainedStep]) -> Text:
    """Returns one short sentence: the gist of a single step, or else the message's first sentence."""
    if len(steps) == 1:
        return steps[0].gist
    first = paragraph(summary).parts[0]
    if isinstance(first, Message) and has(SHORT_PREFIX + first.key):
        return Message(SHORT_PREFIX + first.key, **first.values)
    return first


def slides(drawing: Drawing, advice: Advice | None) -> Iterator[Slide]:
    lang = drawing.lang
    if not advice or not advice.steps:
        yield Slide("", drawing.caption, drawing.overlay)
        return
    for number, step in enumerate(advice.steps, 1):
        heading = say(lang, "slides.step", number=number, count=len(advice.steps))
        text = paragraph(step.text, *explain_names([step.text], lang)) if number == 1 else step.text
        yield Slide(heading, word(text, lang), overlays.with_step(Overlay(), step))
    end = drawing.overlay if advice.asked else overlays.at_the_end(drawing.overlay, drawing.marks)
    yield Slide(say(lang, "slides.end"), word(advice.closing or caption(advice.message, ()), lang), end)
