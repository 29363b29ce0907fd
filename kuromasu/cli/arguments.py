"""The arguments that every command on puzzles shares."""

import os
from argparse import ArgumentParser, Namespace
from typing import cast

from kuromasu.messages import LANGUAGES, locale_language, say
from kuromasu.options import READERS, Keywords, Options, checked, positive

MOST_DEFAULT_JOBS = 8  # each holds a photo and OpenCV: about 300 MB


def add_inputs(parser: ArgumentParser, lang: str) -> None:
    parser.add_argument("inputs", nargs="*", metavar="INPUT", help=say(lang, "help.inputs"))
    parser.add_argument("--clipboard", action="store_true", help=say(lang, "help.clipboard"))
    parser.add_argument("--pages", metavar="2-5", help=say(lang, "help.pages"))
    parser.add_argument("--puzzle", metavar="N", help=say(lang, "help.puzzle"))


def add_options(parser: ArgumentParser, lang: str) -> None:
    parser.add_argument("--reader", choices=READERS, help=say(lang, "help.reader"))
    parser.add_argument("--timeout", metavar="S", help=say(lang, "help.timeout"))
    parser.add_argument("--jobs", metavar="N", help=say(lang, "help.jobs"))
    parser.add_argument("--lang", choices=LANGUAGES, help=say(lang, "help.lang"))
    group = parser.add_argument_group(say(lang, "help.overruling"))
    group.add_argument("--set", dest="clues", action="append", metavar="r3c4=12", help=say(lang, "help.set"))
    group.add_argument("--mark", dest="marks", action="append", metavar="r3c4=#", help=say(lang, "help.mark"))
    group.add_argument("--size", metavar=say(lang, "help.size.value"), help=say(lang, "help.size"))
    group.add_argument("--corners", metavar="X,Y,...", help=say(lang, "help.corners"))


def options_from(args: Namespace) -> Options:
    given = {
        name: value for name, value in vars(args).items() if name in Keywords.__annotations__ and value is not None
    }
    return checked(cast(Keywords, {"lang": locale_language()} | given))


def jobs_from(args: Namespace) -> int:
    if args.jobs is not None:
        return int(positive("jobs", args.jobs, whole=True))
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, MOST_DEFAULT_JOBS)
