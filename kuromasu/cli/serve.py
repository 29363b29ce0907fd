"""The `serve` command starts the web page."""

from argparse import ArgumentParser, Namespace

from kuromasu.cli import arguments
from kuromasu.messages import say
from kuromasu.web import PORT


def add_arguments(parser: ArgumentParser, lang: str) -> None:
    parser.add_argument("--port", type=int, metavar="N", help=say(lang, "help.serve.port", port=PORT))
    parser.add_argument("--lan", action="store_true", help=say(lang, "help.serve.lan"))
    parser.add_argument("--http", action="store_true", help=say(lang, "help.serve.http"))
    arguments.add_settings(parser, lang, "help.serve")


def run(args: Namespace) -> int:
    options, jobs = arguments.options_from(args), arguments.jobs_from(args)

    from kuromasu.web.launch import launch  # No other command needs the server's libraries.

    launch(options, workers=jobs, port=args.port, on_lan=args.lan, plain_http=args.http)
    return 0
