"""Runs the app on uvicorn until Ctrl-C."""

import logging
import socket
from asyncio import CancelledError, Runner, SelectorEventLoop
from contextlib import suppress
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp

LONGEST_REQUEST_HEAD = 512 * 1024  # bytes: a whole 100 x 100 game's marks fit in the address
GRACE = 1  # seconds for the requests under way, once it is told to stop


def serve(app: ASGIApp, listener: socket.socket, certificate: Path | None) -> None:
    config = uvicorn.Config(
        app,
        ssl_certfile=certificate,
        log_level="error",
        access_log=False,  # it would hold the token
        http="h11",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=GRACE,
        h11_max_incomplete_event_size=LONGEST_REQUEST_HEAD,
    )
    # Connections inherit this. Without it, a reply's body waits 40 ms for its head to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    logging.getLogger("uvicorn.error").addFilter(_is_news)
    # On Windows uvicorn would choose the proactor loop, which closes the listener after one failed accept
    # (CPython issue 93821). Ctrl-C is how a server is meant to end.
    with suppress(KeyboardInterrupt), Runner(loop_factory=SelectorEventLoop) as runner:
        runner.run(uvicorn.Server(config).serve([listener]))


def _is_news(record: logging.LogRecord) -> bool:
    """A request that was cut short by Ctrl-C needs no traceback."""
    cancelled = isinstance(record.exc_info, tuple) and isinstance(record.exc_info[1], CancelledError)
    return not cancelled and "graceful shutdown" not in record.getMessage()
