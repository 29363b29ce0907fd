"""Answers the page's requests with the same jobs, cache and failures as the server."""

import json
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qs

from pyodide.ffi import to_js

from kuromasu.errors import KuromasuError, as_ours
from kuromasu.options import Options
from kuromasu.site.runtime import media
from kuromasu.site.runtime.documents import stated_size
from kuromasu.source import MB, NO_SOURCE
from kuromasu.web import jobs, protocol
from kuromasu.web.cache import VIEWFINDER_SECONDS, new_cache
from kuromasu.web.jobs.query import Reply, parse
from vision.io.formats import HEAD, FileError, format_of

# One person needs far smaller caches than a server does.
_boards, _viewfinders = new_cache(10 * MB), new_cache(10 * MB, VIEWFINDER_SECONDS)


def is_picture(body: Any) -> bool:
    """Whether the body is one picture, and small enough to be decoded."""
    content = body.to_bytes()
    with suppress(FileError):  # A PDF or a video has no such header.
        return bool((file_format := format_of(content[:HEAD])) and stated_size(content, file_format))
    return False


def answer(route: str, query_string: str, body: Any, allow: Callable[[float], None]) -> Any:
    """`allow` tells the page how many more seconds the work may take."""
    try:
        with media.for_request(content := body.to_bytes()):
            reply, status = _reply(route, query_string, content, allow), 200
    except Exception as error:
        if not isinstance(error, KuromasuError):
            traceback.print_exc()
        lang = parse_qs(query_string).get("lang", ["en"])[-1]
        records, status = protocol.failure(route, "upload", as_ours(error), lang)
        reply = Reply(json.dumps(records).encode())
    return to_js({"status": status, "type": reply.media_type, "headers": dict(reply.headers), "body": reply.body})


def _reply(route: str, query_string: str, body: bytes, allow: Callable[[float], None]) -> Reply:
    job, command = protocol.ROUTES[route]
    query = parse(query_string, command, Options())
    cache, seconds = _viewfinders if job == "frame" else _boards, protocol.seconds_allowed(query.options)
    if job in ("play", "frame") and (held := cache.get(query.ticket)):
        cache[query.ticket], query = held, replace(query, held=held)  # Storing it restarts its time in the cache.
    elif job == "play":
        return Reply(b"null")  # The page then sends its file again.
    allow(seconds)
    reply = None
    for reply in jobs.run(job, NO_SOURCE if job == "play" else protocol.uploaded(query.name, body), query):  # noqa: B007
        allow(seconds)
    assert reply
    cache.update(reply.hold)
    return reply
