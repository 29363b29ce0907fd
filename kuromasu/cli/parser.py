"""The commands and their options."""

import argparse
import re
from collections.abc import Sequence
from importlib import import_module

import kuromasu
from kuromasu.cli import arguments
from kuromasu.result import FORMATS

COMMANDS = {
    "solve": "print each solution and draw it on the input",
    "read": "print the grid of numbers as seen, with no help from the rules",
    "hint": "give the easiest next step from the player's marks, with its reason",
    "check": "say whether the marks so far are right",
    "convert": "print the puzzle in another program's format",
}
OWN_MODULES = {  # each has add_arguments(parser) and run(args)
    "debug": "write a report on every stage of recognition",
    "serve": "start the web page",
}
EXAMPLES = """examples:
  kuromasu solve photo.jpg             writes photo.solved.jpg
  kuromasu solve book.pdf --pages 2-5
  kuromasu hint photo.jpg -o hint.jpg
  kuromasu COMMAND --help"""


def parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="kuromasu",
        description="Solve a Kuromasu puzzle from a photo, a screenshot, a PDF or text.",
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"kuromasu {kuromasu.__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND", title="commands")
    summaries = COMMANDS | OWN_MODULES
    parsers = {
        name: commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        for name, summary in summaries.items()
    }
    if not argv or argv[0] not in parsers:
        return parser.parse_args(argv)  # it prints the help, the version or an error, and exits

    command, own = argv[0], parsers[argv[0]]
    module = import_module(f"kuromasu.cli.{command if command in OWN_MODULES else 'batch'}")
    if command in OWN_MODULES:
        module.add_arguments(own)
    else:
        _add_arguments(own, command)
    own.set_defaults(command=command, run=module.run)
    words = _with_negative_corners(argv[1:])
    return own.parse_args(words) if "--" in words else own.parse_intermixed_args(words)


def _add_arguments(parser: argparse.ArgumentParser, command: str) -> None:
    parser.set_defaults(output=None, no_image=False, to=None)
    arguments.add_inputs(parser)
    if command == "convert":
        parser.add_argument("--to", required=True, choices=FORMATS, help="the format")
    else:
        default = " (default: NAME.solved.EXT here; none for a typed puzzle)" if command == "solve" else ""
        picture = parser.add_mutually_exclusive_group()
        picture.add_argument("-o", "--output", metavar="OUT", help=f"the picture: a file, a folder/ or -{default}")
        if command == "solve":
            picture.add_argument("--no-image", action="store_true", help="write no picture")
    if command == "hint":
        parser.add_argument("--all", dest="all_steps", action="store_true", help="every step to the end")
    if command in ("check", "hint"):
        parser.add_argument("--show", action="store_true", help="point at the wrong marks")
    parser.add_argument("--json", action="store_true", help="print one record a line, and nothing else")
    arguments.add_options(parser)


def _with_negative_corners(words: Sequence[str]) -> list[str]:
    """A grid with no margin may begin at -1,-1, which argparse would take for an option."""
    joined: list[str] = []
    for word in words:
        if joined[-1:] == ["--corners"] and re.match(r"-[\d.]", word):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined
