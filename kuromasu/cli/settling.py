"""The command line that settles an uncertain result. It is safe to paste, whatever the file is called."""

import os
import shlex
import sys

from kuromasu.cli.inputs import CLIPBOARD
from kuromasu.messages import Message
from kuromasu.options import BLANK, Options, cell_name
from kuromasu.result import Result
from kuromasu.trust.verdict import Doubt


def settling_command(
    result: Result, command: str, options: Options, to: str | None, *, alone: bool
) -> tuple[Message, str]:
    """A sentence, and the command. It repeats what was overruled already, and proposes each doubt's best reading.

    A cell that is illegible or may hide anything has no reading worth proposing. It gets a blank, which is refused.
    """
    verdict = result.verdict
    assert verdict and verdict.reading and result.corners and result.drawing
    name = result.input
    if name == CLIPBOARD and result.drawing.source.path is None:
        name = "--clipboard"
    elif name.startswith("-") and name != "-":
        name = os.path.join(".", name)
    words = ["kuromasu", command, name]
    words += ["--to", to] if to else []
    words += ["--show"] * options.show + ["--all"] * options.all_steps
    words += ["--steps", str(options.steps)] if options.steps != Options.steps else []
    words += ["--cell", cell_name(options.cell)] if options.cell else []
    words += ["--reader", options.reader] if options.reader != Options.reader else []
    words += ["--weights", str(options.weights)] if options.weights else []
    if options.pages:
        words += ["--pages", ",".join(str(a) if a == b else f"{a}-{b or ''}" for a, b in options.pages)]
    words += [] if alone else ["--puzzle", str(result.puzzle)]

    lattice = verdict.reading.lattice
    unsure = not verdict.lattice_is_trusted
    if unsure or options.size:
        words += ["--size", f"{lattice.rows}x{lattice.cols}"]
    if unsure or options.corners:
        words += ["--corners", ",".join(f"{n:g}" for corner in options.corners or result.corners for n in corner)]
    unsettled = [doubt for doubt in verdict.doubts if doubt.candidates and verdict.status in ("uncertain", "read")]
    clues = {doubt.cell: _proposed(doubt) for doubt in unsettled} | dict(options.clues)
    # A solution hangs on no mark, and a cell that turns out to hold a clue can take none.
    doubted = [doubt for doubt in verdict.doubts if doubt.marks and doubt.cell not in clues and command != "solve"]
    marks = {doubt.cell: doubt.marks[0] for doubt in doubted} | dict(options.marks)
    for option, values in (("--set", clues), ("--mark", marks)):
        words += [word for cell in sorted(values) for word in (option, f"{cell_name(cell)}={values[cell]}")]
    opening = "cli.settle.blanks" if BLANK in clues.values() else "cli.settle.whole" if unsure else "cli.settle"
    return Message(opening), " ".join(map(quote, words))


def _proposed(doubt: Doubt) -> str:
    best = doubt.candidates[0]
    return BLANK if doubt.hidden or ("?" in doubt.candidates and not best.isdigit()) else best


def quote(word: str) -> str:
    if sys.platform == "win32":
        return word if shlex.quote(word) == word and "," not in word else f'"{word}"'
    if word.isprintable():
        return shlex.quote(word)
    escaped = (chr(byte) if chr(byte).isalnum() and byte < 128 else f"\\{byte:03o}" for byte in os.fsencode(word))
    return f"$'{''.join(escaped)}'"
