"""The arguments that every command on puzzles shares."""

import os
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from typing import cast

from kuromasu.messages import LANGUAGES, locale_language, say
from kuromasu.options import READERS, Keywords, Options, checked, positive
from kuromasu.output.looks import STYLES, VIEWS, WALKTHROUGH_LOOK, LookKeywords, checked_look, split_marks
from vision.draw.look import PLAIN, Look

MOST_DEFAULT_JOBS = 8  # Each worker holds a photo and OpenCV, which take about 300 MB.
NOTE_EXAMPLES = {"ring": "r3c4", "fill": "r3c4-r5c6", "arrow": "r3c4-r5c4", "sight": "r3c4", "label": "r3c4=A"}


def add_inputs(parser: ArgumentParser, lang: str) -> None:
    parser.add_argument("inputs", nargs="*", metavar="INPUT", help=say(lang, "help.inputs"))
    parser.add_argument("--clipboard", action="store_true", help=say(lang, "help.clipboard"))
    parser.add_argument("--pages", "--page", metavar="2-5", help=say(lang, "help.pages"))
    parser.add_argument("--puzzle", metavar="N|largest", help=say(lang, "help.puzzle"))


def add_settings(parser: ArgumentParser, lang: str, about: str = "help") -> None:
    """Adds the options that `serve` has too. `about` is the prefix of the help texts that differ there."""
    parser.add_argument("--reader", choices=READERS, help=say(lang, "help.reader"))
    parser.add_argument("--weights", metavar="FILE", help=say(lang, "help.weights"))
    parser.add_argument("--timeout", metavar="S", help=say(lang, f"{about}.timeout"))
    parser.add_argument("--page-timeout", metavar="S", help=say(lang, "help.page-timeout"))
    parser.add_argument("--jobs", metavar="N", help=say(lang, "help.jobs"))
    parser.add_argument("--lang", choices=LANGUAGES, help=say(lang, f"{about}.lang"))


def add_options(parser: ArgumentParser, lang: str, mark_help: str = "help.mark") -> None:
    add_settings(parser, lang)
    group = parser.add_argument_group(say(lang, "help.overruling"))
    group.add_argument("--set", dest="clues", action="append", metavar="r3c4=12", help=say(lang, "help.set"))
    group.add_argument("--mark", dest="marks", action="append", metavar="r3c4=#", help=say(lang, mark_help))
    group.add_argument("--no-marks", action="store_true", help=say(lang, "help.no-marks"))
    group.add_argument("--size", metavar=say(lang, "help.size.value"), help=say(lang, "help.size"))
    group.add_argument("--corners", metavar="X,Y,...", help=say(lang, "help.corners"))


def add_look(parser: ArgumentParser, lang: str, *, walkthrough: bool) -> None:
    """A walkthrough has coordinates and captions unless it is told not to."""
    group = parser.add_argument_group(say(lang, "help.drawing"))
    group.add_argument("--color", "--colour", metavar=say(lang, "help.color.value"), help=say(lang, "help.color"))
    group.add_argument("--opacity", metavar="0..1", help=say(lang, "help.opacity"))
    group.add_argument("--style", choices=STYLES, help=say(lang, "help.style"))
    view = (WALKTHROUGH_LOOK if walkthrough else PLAIN).view
    group.add_argument("--view", choices=VIEWS, help=say(lang, "help.view", view=view))
    for name in ("coordinates", "caption"):
        about = say(lang, f"help.{name}")
        group.add_argument(f"--{name}", action=BooleanOptionalAction if walkthrough else "store_true", help=about)
    group.add_argument("--copy", action="store_true", help=say(lang, "help.copy"))
    group = parser.add_argument_group(say(lang, "help.notes"))
    for name, example in (NOTE_EXAMPLES | {"text": say(lang, "help.text.value")}).items():
        group.add_argument(f"--{name}", action="append", type=as_utf8, metavar=example, help=say(lang, f"help.{name}"))


def as_utf8(word: str) -> str:
    """Under an ASCII locale, as in a cron job, UTF-8 arguments arrive undecoded."""
    return word.encode(errors="surrogateescape").decode(errors="surrogateescape")


def look_from(args: Namespace) -> Look:
    given = {name: value for name, value in vars(args).items() if name in LookKeywords.__annotations__}
    given["mark"] = split_marks(args.marks or (), args.command)[1]
    return checked_look(cast(LookKeywords, given), WALKTHROUGH_LOOK if args.command == "walkthrough" else PLAIN)


def options_from(args: Namespace) -> Options:
    given = {
        name: value for name, value in vars(args).items() if name in Keywords.__annotations__ and value is not None
    }
    given["marks"] = split_marks(given.get("marks", ()), args.command)[0]
    return checked(cast(Keywords, {"lang": locale_language()} | given))


def jobs_from(args: Namespace) -> int:
    if args.jobs is not None:
        return int(positive("jobs", args.jobs, whole=True))
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, MOST_DEFAULT_JOBS)
