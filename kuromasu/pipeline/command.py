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
    """Repeats the user's earlier overrides, and proposes the likeliest answer. `verb` begins with the command.

    For an illegible cell or a choice of sizes it has a blank, which the user must fill in.
    """
    if not (asked := result.asked):
        return None
    assert result.verdict and result.drawing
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
    if not asked.sizes and (size := asked.size or options.size):
        words += ["--size", "{}x{}".format(*size)]
    if options.corners:
        words += ["--corners", ",".join(f"{n:g}" for corner in options.corners for n in corner)]
    clues, marks = dict(options.clues), dict(options.marks)
    if asked.cell and asked.marks:
        marks[asked.cell] = result.verdict.marks[asked.cell[0]][asked.cell[1]]
    elif asked.cell:
        clues[asked.cell] = next(iter(asked.candidates), BLANK)
    for option, values in (("--set", clues), ("--mark", marks)):
        words += [word for cell in values for word in (option, f"{cell_name(cell)}={values[cell]}")]
    words += ["--size", BLANK] if asked.sizes else []
    return " ".join(map(quote, words))


def _argument(source: Source) -> str:
    if source.name == CLIPBOARD and source.path is None:
        return "--clipboard"
    return os.path.join(".", source.name) if source.name.startswith("-") and source.name != "-" else source.name


def lead_in(result: Result) -> Message:
    """The sentence that introduces the command line."""
    assert result.asked
    if result.asked.sizes:
        return Message("cli.settle.sizes", size="{}x{}".format(*result.asked.sizes[0]))
    blank = not (result.asked.candidates or result.asked.marks)
    return Message("cli.settle.whole" if result.asked.size else "cli.settle.blank" if blank else "cli.settle")


def quote(word: str) -> str:
    if sys.platform == "win32":
        return word if shlex.quote(word) == word and "," not in word else f'"{word}"'
    if word.isprintable():
        return shlex.quote(word)
    escaped = (chr(byte) if chr(byte).isalnum() and byte < 128 else f"\\{byte:03o}" for byte in os.fsencode(word))
    return f"$'{''.join(escaped)}'"
