"""The commands and their options."""

import argparse
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from itertools import pairwise
from typing import NoReturn

import kuromasu
from kuromasu.cli import arguments, key
from kuromasu.cli.terminal import escaped
from kuromasu.messages import LANGUAGES, catalogue, say
from kuromasu.result import FORMATS

COMMANDS = ("solve", "read", "hint", "check", "walkthrough", "annotate", "key", "convert")
OWN_MODULES = ("debug", "train", "serve", "completion")  # Each has add_arguments(parser, lang) and run(args).


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(escaped(message))  # The message repeats what was typed.


def language_asked(argv: Sequence[str]) -> str | None:
    """Finds `--lang` before parsing, because the help and the parser's own errors need it."""
    words = argv[: argv.index("--")] if "--" in argv else argv
    values = [after for word, after in pairwise(words) if word == "--lang"]
    values += [word.removeprefix("--lang=") for word in words if word.startswith("--lang=")]
    return next((value for value in reversed(values) if value in LANGUAGES), None)


def parse(argv: Sequence[str], lang: str) -> argparse.Namespace:
    with _argparse_in(lang):
        return _parse(_with_command_first(argv), lang)


def _parse(argv: Sequence[str], lang: str) -> argparse.Namespace:
    parser = _Parser(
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
    parsers = {}
    for name in (*COMMANDS, *OWN_MODULES):
        summary = say(lang, f"help.command.{name}")
        parsers[name] = commands.add_parser(
            name,
            help=summary,
            description=f"{summary[0].upper()}{summary[1:]}.",
            epilog=say(lang, "help.epilog", examples=say(lang, f"help.example.{name}"), codes=_exit_codes(name, lang)),
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
    if "_ARGCOMPLETE" in os.environ:  # A shell is asking for completions.
        from argcomplete import autocomplete

        for name in parsers.keys() & os.environ.get("COMP_LINE", "").split():  # `debug` and `train` load OpenCV
            _fill(parsers[name], name, lang)
        autocomplete(parser)
    if not argv or argv[0] not in parsers:
        parser.parse_args(argv)  # This prints the help, the version or an error, and exits.
        parser.error(say(lang, "help.command-first"))

    command_parser = parsers[argv[0]]
    _fill(command_parser, argv[0], lang)
    # Left to itself, parse_intermixed_args cuts off as many letters as the English "usage: " has.
    command_parser.usage = command_parser.format_usage().partition(say(lang, "argparse.usage"))[2].rstrip()
    words = _with_negative_corners(argv[1:])
    return command_parser.parse_args(words) if "--" in words else command_parser.parse_intermixed_args(words)


def _exit_codes(command: str, lang: str) -> str:
    return say(lang, "help.exit." + {"walkthrough": "hint", "key": "solve", "annotate": "read"}.get(command, command))


def _fill(parser: argparse.ArgumentParser, command: str, lang: str) -> None:
    """Adds a command's arguments. This is done only for the one that runs, so only its module is imported."""
    module = import_module(f"kuromasu.cli.{command if command in OWN_MODULES else 'batch'}")
    if command in OWN_MODULES:
        module.add_arguments(parser, lang)
    else:
        _add_arguments(parser, command, lang)
    parser.set_defaults(command=command, run=module.run)


def _add_arguments(parser: argparse.ArgumentParser, command: str, lang: str) -> None:
    parser.set_defaults(output=None, no_image=False, to=None, ask=False, copy=False, overwrite=False)
    arguments.add_inputs(parser, lang)
    parser.add_argument("--together", action="store_true", help=say(lang, "help.together"))
    if command == "convert":
        parser.add_argument("--to", required=True, choices=FORMATS, help=say(lang, "help.to"))
    elif command == "key":
        key.add_arguments(parser, lang)
    else:
        picture = parser.add_mutually_exclusive_group()
        about = say(
            lang, f"help.output.{command}" if command in ("solve", "walkthrough", "annotate") else "help.output"
        )
        picture.add_argument("-o", "--output", metavar="OUT", help=about)
        if command == "solve":
            picture.add_argument("--no-image", action="store_true", help=say(lang, "help.no-image"))
        parser.add_argument("--overwrite", action="store_true", help=say(lang, "help.overwrite"))
    if command in ("hint", "walkthrough"):
        how_many = parser.add_mutually_exclusive_group()
        how_many.add_argument("--cell", metavar="r5c3", help=say(lang, "help.cell"))
    if command == "hint":
        how_many.add_argument("--steps", metavar="N", help=say(lang, "help.steps"))
        how_many.add_argument("--all", dest="all_steps", action="store_true", help=say(lang, "help.all"))
    if command in ("check", "hint", "walkthrough"):
        parser.add_argument("--show", action="store_true", help=say(lang, "help.show"))
    if command not in ("read", "annotate"):
        parser.add_argument("--ask", action="store_true", help=say(lang, "help.ask"))
    parser.add_argument("--json", action="store_true", help=say(lang, "help.json"))
    if command not in ("key", "convert"):
        arguments.add_look(parser, lang, walkthrough=command == "walkthrough")
    arguments.add_options(parser, lang, "help.mark.annotate" if command == "annotate" else "help.mark")


@contextmanager
def _argparse_in(lang: str) -> Iterator[None]:
    """Translates argparse's own phrases. Its gettext could only follow the locale, and needs compiled files."""
    phrases = {text: catalogue(lang, "argparse")[key] for key, text in catalogue("en", "argparse").items()}
    names = vars(argparse)
    gettext, names["_"] = names["_"], lambda text: phrases.get(text, text)
    try:
        yield
    finally:
        names["_"] = gettext


def _with_command_first(argv: Sequence[str]) -> list[str]:
    """`--lang` may stand before the command, and `solve` may be left out."""
    start = 0
    while start < len(argv) and argv[start].partition("=")[0] == "--lang":
        start += 1 if "=" in argv[start] else 2
    if start < len(argv) and argv[start] in (*COMMANDS, *OWN_MODULES):
        return [argv[start], *argv[:start], *argv[start + 1 :]]
    return ["solve", *argv] if _begins_as_solve(argv[start:]) else list(argv)


def _begins_as_solve(words: Sequence[str]) -> bool:
    """A plain word that names no file is more likely a misspelt command."""
    if not words or any(option.startswith(words[0]) for option in ("-h", "--help", "--version") if words[0].strip("-")):
        return False
    if words[0].startswith("-") and words[0] not in ("-", "--"):
        return not {*COMMANDS, *OWN_MODULES}.intersection(words)
    return not words[0].isalpha() or os.path.lexists(words[0])


def _with_negative_corners(words: Sequence[str]) -> list[str]:
    """A grid with no margin may begin at -1,-1, which argparse would take for an option."""
    joined: list[str] = []
    for word in words:
        if joined[-1:] == ["--corners"] and re.match(r"-[\d.]", word):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined
