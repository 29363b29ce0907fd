"""serve: start the web page, and say where it is."""

import errno
import io
import secrets
import socket
import sys
from argparse import ArgumentParser, Namespace

from kuromasu.cli import arguments
from kuromasu.cli.terminal import complain
from kuromasu.errors import UsageError
from kuromasu.messages import say, system_reason

PORT = 8765
LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"


def add_arguments(parser: ArgumentParser, lang: str) -> None:
    parser.add_argument("--port", type=int, metavar="N", help=say(lang, "help.serve.port", port=PORT))
    parser.add_argument("--lan", action="store_true", help=say(lang, "help.serve.lan"))
    arguments.add_settings(parser, lang, "help.serve")


def run(args: Namespace) -> int:
    options, jobs = arguments.options_from(args), arguments.jobs_from(args)

    from kuromasu.web import lan
    from kuromasu.web.app import create_app
    from kuromasu.web.server import serve

    with _listen(EVERYWHERE if args.lan else LOOPBACK, args.port) as listener:
        token = secrets.token_urlsafe(16) if args.lan else None
        addresses = lan.addresses() if args.lan else []
        app = create_app(options, workers=jobs, token=token, hosts=[*addresses, *(lan.names() if args.lan else ())])
        tail = f":{listener.getsockname()[1]}/" + (f"?token={token}" if token else "")
        _announce([f"http://{host}{tail}" for host in (LOOPBACK, *addresses)], options.lang, lan=args.lan)
        serve(app, listener)
    return 0


def _listen(host: str, port: int | None) -> socket.socket:
    if port is not None and not 0 <= port <= 65535:
        raise UsageError("bad-port", port=port)
    try:
        return socket.create_server((host, PORT if port is None else port))
    except OSError as error:
        if port is None and error.errno == errno.EADDRINUSE:
            return _listen(host, 0)
        raise UsageError("port-taken", port=PORT if port is None else port, reason=system_reason(error)) from error


def _announce(urls: list[str], lang: str, *, lan: bool) -> None:
    here, *elsewhere = urls
    print(say(lang, "serve.here", url=here))
    if elsewhere:
        print(say(lang, "serve.phone", url=elsewhere[0]), _qr_code(elsewhere[0]), sep="\n")
        for url in elsewhere[1:]:
            print(say(lang, "serve.other", url=url))
        print(say(lang, "serve.token"))
    elif lan:
        complain(say(lang, "serve.no-network"))
    else:
        print(say(lang, "serve.lan"))
    print(say(lang, "serve.stop"), flush=True)


def _qr_code(url: str) -> str:
    """Light on dark is forced on a terminal, since a light theme would give a negative that many phones refuse."""
    import segno

    text = io.StringIO()
    try:
        "▀▄█".encode(sys.stdout.encoding or "ascii")
        compact = True
    except UnicodeEncodeError:
        compact = False
    segno.make(url, micro=False).terminal(text, compact=compact, border=2)
    lines = text.getvalue().splitlines()
    return "\n".join(f"\x1b[97;40m{line}\x1b[0m" if compact and sys.stdout.isatty() else line for line in lines)
