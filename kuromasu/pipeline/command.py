"""Builds the command line that answers a result's question. It is safe to paste, whatever the file is called."""

import os
import shlex
import sys
from collections.abc import Sequence

from kuromasu.messages import Message
from kuromasu.options import BLANK, Options, cell_name
from kuromasu.result import Result
from kuromasu.source import CLIPBOARD, Source


def command_line(result: Result, verb: Sequence[str], options: Options, *, alone: bool) -> str | None:
    """Repeats the user's earlier overrides, and proposes the likeliest clue. `verb` begins with the command.

    For an illegible cell, a mark or a size it has a blank, since a guess there would give a verdict that may be false.
    """
    if not (asked := result.asked):
        return None
    assert result.drawing
    source = result.drawing.source
    names = map(_argument, source.origins if result.inputs else [source])
    words = ["kuromasu", verb[0], *["--together"] * bool(result.inputs), *names, *verb[1:]]
    words += ["--show"] * options.show + ["--all"] * options.all_steps + ["--no-marks"] * options.no_marks
    words += ["--steps", str(options.steps)] if options.steps != Options.steps else []
    words += ["--cell", cell_name(options.cell)] if options.cell else []
    words += ["--reader", options.reader] if options.reader != Options.reader else []
    words += ["--weights", str(options.weights)] if options.weights else []
    if options.pages:
        words += ["--pages", ",".join(str(a) if a == b else f"{a}-{b or ''}" for a, b in options.pages)]
    words += [] if alone else ["--puzzle", str(result.puzzle)]
    if options.size and not asked.size:
        words += ["--size", "{}x{}".format(*options.size)]
    if options.corners:
        words += ["--corners", ",".join(f"{n:g}" for corner in options.corners for n in corner)]
    clues, marks = dict(options.clues), dict(options.marks)
    if asked.cell and asked.marks:
        marks[asked.cell] = BLANK
    elif asked.cell:
        clues[asked.cell] = next(iter(asked.candidates), BLANK)
    for option, values in (("--set", clues), ("--mark", marks)):
        words += [word for cell in values for word in (option, f"{cell_name(cell)}={values[cell]}")]
    words += ["--size", BLANK] if asked.size else []
    return " ".join(map(quote, words))


def _argument(source: Source) -> str:
    if source.name == CLIPBOARD and source.path is None:
        return "--clipboard"
    return os.path.join(".", source.name) if source.name.startswith("-") and source.name != "-" else source.name


def lead_in(result: Result) -> Message:
    """The sentence that introduces the command line."""
    assert result.asked
    asked = result.asked
    if asked.size:
        return Message("cli.settle.sizes" if asked.sizes else "cli.settle.whole", size="{}x{}".format(*asked.size))
    return Message("cli.settle.mark" if asked.marks else "cli.settle" if asked.candidates else "cli.settle.blank")


def quote(word: str) -> str:
    if sys.platform == "win32":
        return word if shlex.quote(word) == word and "," not in word else f'"{word}"'
    if word.isprintable():
        return shlex.quote(word)
    escaped = (chr(byte) if chr(byte).isalnum() and byte < 128 else f"\\{byte:03o}" for byte in os.fsencode(word))
    return f"$'{''.join(escaped)}'"
