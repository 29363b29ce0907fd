"""The `completion` command prints argcomplete's script for a shell."""

from argparse import ArgumentParser, Namespace

from argcomplete.shell_integration import shellcode

from kuromasu.messages import LANGUAGES, say

SHELLS = ("bash", "zsh", "fish", "powershell")


def add_arguments(parser: ArgumentParser, lang: str) -> None:
    parser.add_argument("shell", choices=SHELLS, help=say(lang, "help.completion.shell"))
    parser.add_argument("--lang", choices=LANGUAGES, help=say(lang, "help.lang"))


def run(args: Namespace) -> int:
    print(shellcode(["kuromasu"], shell=args.shell))
    return 0
