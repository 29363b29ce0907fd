"""`--ask` puts each question at the terminal, with a picture of the cell, and applies the answer."""

import os
import sys
from collections.abc import Iterator
from itertools import pairwise

from kuromasu.cli.terminal import drawable, escaped, paragraphs
from kuromasu.errors import KuromasuError
from kuromasu.messages import say, word
from kuromasu.options import plain
from kuromasu.result import Result, grid_lines

YES, UNDO = ("y", "yes", "s", "si", "sì"), ("u", "undo", "a", "annulla")
GREYS = "@%#*+=-:. "  # from ink to paper


def interview(result: Result, lang: str) -> Result:
    """Asks until no question is left or the user cannot tell, and returns the last result."""
    results = [result]
    while (now := results[-1]).question or (len(results) > 1 and now.verdict and now.verdict.suspect_overrides):
        print(*_card(now, lang, may_undo=len(results) > 1), sep="\n", end=" ", file=sys.stderr, flush=True)
        reply = plain(sys.stdin.buffer.readline().decode(errors="replace"))
        if reply in UNDO:
            results = results[:-1] or results
        elif not (reply and now.asked) or (now.asked.size and reply in ("n", "no")):
            break
        else:
            try:
                results.append(
                    now.answer(now.asked.size if reply in YES and now.asked.size and not now.asked.sizes else reply)
                )
            except KuromasuError as error:
                print(escaped(word(error.text, lang)), file=sys.stderr)
    return results[-1]


def _card(result: Result, lang: str, *, may_undo: bool) -> Iterator[str]:
    asked = result.asked
    yield escaped(result.input)
    yield from _pixels(result) if asked and asked.cell else (drawable(line, sys.stderr) for line in grid_lines(result))
    yield from paragraphs(result.message, sys.stderr)
    kind = "slip" if asked is None else "sizes" if asked.sizes else "size" if asked.size else "cell"
    yield " ".join([say(lang, f"cli.ask.{kind}"), *[say(lang, "cli.ask.undo")] * may_undo, ">"])


def _pixels(result: Result) -> Iterator[str]:
    """Draws the cell with two pixels to a character, or in ASCII shades if the terminal has no colours."""
    assert result.reading and result.asked and result.asked.cell
    crop = result.reading.crops[result.asked.cell]
    if sys.stderr.isatty() and drawable("▀█", sys.stderr) == "▀█" and not os.environ.get("NO_COLOR"):
        for upper, lower in list(pairwise(crop.tolist()))[::2]:
            pairs = zip(upper, lower, strict=True)
            yield "".join("\x1b[38;2;{};{};{};48;2;{};{};{}m▀".format(*top, *under) for top, under in pairs) + "\x1b[0m"
        return
    grey = crop.mean(axis=2).reshape(-1, 2, crop.shape[1]).mean(axis=1)
    shades = (grey - grey.min()) / (grey.max() - grey.min() + 1) * len(GREYS)
    yield from ("".join(GREYS[int(shade)] for shade in row) for row in shades)
