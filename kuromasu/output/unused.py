"""Names the drawing options that can have no effect with a command or a view, so that none is ignored in silence."""

from collections.abc import Iterator

from kuromasu.messages import Message
from kuromasu.present.drawing import Drawing
from vision.draw.look import PLAIN, Look

SHADING_COMMANDS = ("solve", "hint", "walkthrough")


def unused_options(drawing: Drawing, look: Look, prefix: str = "--") -> Iterator[Message]:
    """`prefix` is what goes before an option's name, which in Python is nothing."""

    def unused(reason: str, option: str) -> Message:
        return Message(f"note.unused.{reason}", option=prefix + option, command=drawing.command)

    shaded = [note for note in look.notes.on_cells if (note.kind, note.text) == ("mark", "#")]
    given = {
        "color": look.colour is not None and all(note.colour for note in shaded),
        "opacity": look.opacity is not None and not shaded,
        "style": look.style not in (PLAIN.style, "circled") and not shaded,
    }
    if drawing.command not in SHADING_COMMANDS:
        yield from (unused("shading", option) for option, is_unused in given.items() if is_unused)
    if look.style == "circled" and not drawing.is_clean(look):
        yield unused("circled", "style")
    # A walkthrough's view is straight unless the user says otherwise.
    if drawing.placing is None and (look.view == "crop" or (look.view == "straight" and not drawing.slides)):
        yield unused("view", "view")
    if look.caption and drawing.command == "annotate":
        yield unused("caption", "caption")
