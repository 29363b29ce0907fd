"""The commands and their options."""

import argparse
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from itertools import pairwise

import kuromasu
from kuromasu.cli import arguments
from kuromasu.messages import LANGUAGES, catalogue, say
from kuromasu.result import FORMATS

COMMANDS = ("solve", "read", "hint", "check", "convert")
OWN_MODULES = ("debug", "serve")  # each has add_arguments(parser, lang) and run(args)


def language_asked(argv: Sequence[str]) -> str | None:
    """It is needed before parsing, for the help and the parser's own errors."""
    words = argv[: argv.index("--")] if "--" in argv else argv
    values = [after for word, after in pairwise(words) if word == "--lang"]
    values += [word.removeprefix("--lang=") for word in words if word.startswith("--lang=")]
    return next((value for value in reversed(values) if value in LANGUAGES), None)


def parse(argv: Sequence[str], lang: str) -> argparse.Namespace:
    with _argparse_speaking(lang):
        return _parse(_with_command_first(argv), lang)


def _parse(argv: Sequence[str], lang: str) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="kuromasu",
        description=say(lang, "help.description"),
        epilog=say(lang, "help.examples"),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    version = f"kuromasu {kuromasu.__version__}"
    parser.add_argument("--version", action="version", version=version, help=say(lang, "help.version"))
    parser.add_argument("--lang", choices=LANGUAGES, help=say(lang, "help.lang"))
    commands = parser.add_subparsers(
        dest="command", required=True, metavar=say(lang, "help.commands.value"), title=say(lang, "help.commands")
    )
    summaries = {name: say(lang, f"help.command.{name}") for name in (*COMMANDS, *OWN_MODULES)}
    parsers = {
        name: commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        for name, summary in summaries.items()
    }
    if not argv or argv[0] not in parsers:
        parser.parse_args(argv)  # it prints the help, the version or an error, and exits
        parser.error(say(lang, "help.command-first"))

    command, own = argv[0], parsers[argv[0]]
    module = import_module(f"kuromasu.cli.{command if command in OWN_MODULES else 'batch'}")
    if command in OWN_MODULES:
        module.add_arguments(own, lang)
    else:
        _add_arguments(own, command, lang)
    own.set_defaults(command=command, run=module.run)
    # Left to itself, parse_intermixed_args cuts off as many letters as the English "usage: " has.
    own.usage = own.format_usage().partition(say(lang, "argparse.usage"))[2].rstrip()
    words = _with_negative_corners(argv[1:])
    return own.parse_args(words) if "--" in words else own.parse_intermixed_args(words)


def _add_arguments(parser: argparse.ArgumentParser, command: str, lang: str) -> None:
    parser.set_defaults(output=None, no_image=False, to=None)
    arguments.add_inputs(parser, lang)
    if command == "convert":
        parser.add_argument("--to", required=True, choices=FORMATS, help=say(lang, "help.to"))
    else:
        picture = parser.add_mutually_exclusive_group()
        about = say(lang, "help.output.solve" if command == "solve" else "help.output")
        picture.add_argument("-o", "--output", metavar="OUT", help=about)
        if command == "solve":
            picture.add_argument("--no-image", action="store_true", help=say(lang, "help.no-image"))
    if command == "hint":
        parser.add_argument("--all", dest="all_steps", action="store_true", help=say(lang, "help.all"))
    if command in ("check", "hint"):
        parser.add_argument("--show", action="store_true", help=say(lang, "help.show"))
    parser.add_argument("--json", action="store_true", help=say(lang, "help.json"))
    arguments.add_options(parser, lang)


@contextmanager
def _argparse_speaking(lang: str) -> Iterator[None]:
    """argparse looks up its own phrases with gettext, which could follow only the locale and compiled files."""
    phrases = {text: catalogue(lang)[key] for key, text in catalogue("en").items() if key.startswith("argparse.")}
    names = vars(argparse)
    gettext, names["_"] = names["_"], lambda text: phrases.get(text, text)
    try:
        yield
    finally:
        names["_"] = gettext


def _with_command_first(argv: Sequence[str]) -> list[str]:
    """`--lang` may stand before the command."""
    start = 0
    while start < len(argv) and argv[start].partition("=")[0] == "--lang":
        start += 1 if "=" in argv[start] else 2
    if start < len(argv) and argv[start] in (*COMMANDS, *OWN_MODULES):
        return [argv[start], *argv[:start], *argv[start + 1 :]]
    return list(argv)


def _with_negative_corners(words: Sequence[str]) -> list[str]:
    """A grid with no margin may begin at -1,-1, which argparse would take for an option."""
    joined: list[str] = []
    for word in words:
        if joined[-1:] == ["--corners"] and re.match(r"-[\d.]", word):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined
