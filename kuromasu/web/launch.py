"""Opens the server's port, says where the page is, and serves it."""

import errno
import io
import secrets
import socket
import sys

import segno

from kuromasu.errors import UsageError
from kuromasu.messages import say, system_reason
from kuromasu.options import Options
from kuromasu.web import PORT, lan
from kuromasu.web.app import create_app
from kuromasu.web.certificate import Certificate, certificate_for
from kuromasu.web.server import serve

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"


def launch(options: Options, *, workers: int, port: int | None, on_lan: bool, plain_http: bool) -> None:
    lang = options.lang
    with _listen(EVERYWHERE if on_lan else LOOPBACK, port) as listener:
        addresses, names, token = (lan.addresses(), lan.names(), secrets.token_urlsafe(16)) if on_lan else ([], [], "")
        certificate = certificate_for([*addresses, LOOPBACK]) if on_lan and not plain_http else None
        scheme, opened = "https" if certificate else "http", listener.getsockname()[1]
        here, *elsewhere = (
            f"{scheme}://{host}:{opened}/" + (token and f"?token={token}") for host in (LOOPBACK, *addresses)
        )
        print(say(lang, "serve.here", url=here))
        if port is None and opened != PORT:
            print(say(lang, "serve.other-port", port=PORT))
        if on_lan:
            _print_phone_instructions(elsewhere, certificate, lang)
        else:
            print(say(lang, "serve.lan"))
        print(say(lang, "serve.stop"), flush=True)
        app = create_app(options, workers=workers, token=token or None, hosts=[*addresses, *names])
        serve(app, listener, certificate.path if certificate else None)


def _listen(host: str, port: int | None) -> socket.socket:
    if port is not None and not 0 <= port <= 65535:
        raise UsageError("bad-port", port=port)
    try:
        return socket.create_server((host, PORT if port is None else port))
    except OSError as error:
        if port is None and error.errno == errno.EADDRINUSE:
            return _listen(host, 0)
        raise UsageError("port-taken", port=PORT if port is None else port, reason=system_reason(error)) from error


def _print_phone_instructions(urls: list[str], certificate: Certificate | None, lang: str) -> None:
    if urls:
        print(say(lang, "serve.phone", url=urls[0]), _qr_code(urls[0]), sep="\n")
        for url in urls[1:]:
            print(say(lang, "serve.other", url=url))
        print(say(lang, "serve.token"))
    else:
        print(say(lang, "serve.no-network"), file=sys.stderr)
    if certificate:
        print(say(lang, "serve.warning"), certificate.fingerprint, say(lang, "serve.carry"), sep="\n")
    else:
        print(say(lang, "serve.plain"))


def _qr_code(url: str) -> str:
    """Light on dark is forced on a terminal, since a light theme would give a negative that many phones refuse."""
    text = io.StringIO()
    compact = b"?" not in "▀▄█".encode(sys.stdout.encoding or "ascii", "replace")
    segno.make(url, micro=False).terminal(text, compact=compact, border=2)
    lines = text.getvalue().splitlines()
    return "\n".join(f"\x1b[97;40m{line}\x1b[0m" if compact and sys.stdout.isatty() else line for line in lines)
