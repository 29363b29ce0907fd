"""The arguments that every command on puzzles shares."""

import os
from argparse import ArgumentParser, Namespace
from typing import cast

from kuromasu.messages import LANGUAGES, locale_language
from kuromasu.options import READERS, Keywords, Options, checked, positive

MOST_DEFAULT_JOBS = 8  # each holds a photo and OpenCV: about 300 MB


def add_inputs(parser: ArgumentParser) -> None:
    kinds = "a picture, PDF, text file, folder, link or game ID, or - for standard input"
    parser.add_argument("inputs", nargs="*", metavar="INPUT", help=kinds)
    parser.add_argument("--clipboard", action="store_true", help="take the input from the clipboard")
    parser.add_argument("--pages", metavar="2-5", help="only these pages of a PDF or TIFF")
    parser.add_argument("--puzzle", metavar="N", help="only the file's Nth puzzle")


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--reader", choices=READERS, help="who reads the digits (default: both)")
    parser.add_argument("--timeout", metavar="S", help="seconds for a puzzle (default: 30)")
    parser.add_argument("--jobs", metavar="N", help="worker processes (default: one a core, at most 8)")
    parser.add_argument("--lang", choices=LANGUAGES, help="the language of messages (default: the locale's)")
    group = parser.add_argument_group("overruling what was read (rows and columns count from 1)")
    group.add_argument(
        "--set", dest="clues", action="append", metavar="r3c4=12", help="a clue: a number, ? or . (none)"
    )
    group.add_argument("--mark", dest="marks", action="append", metavar="r3c4=#", help="a mark: #, o or . (none)")
    group.add_argument("--size", metavar="ROWSxCOLS", help="the grid's size")
    group.add_argument("--corners", metavar="X,Y,...", help="its four corners, clockwise from its top left")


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
