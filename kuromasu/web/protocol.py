"""What a request means, and how a failure is answered. The server and the static site share it."""

import re
from io import BytesIO
from itertools import islice
from typing import Any

from multipart import MultipartError, MultipartParser

from kuromasu.errors import InputError, KuromasuError, LimitError, OutputError, UsageError
from kuromasu.messages import LANGUAGES, catalogue, word
from kuromasu.options import Options
from kuromasu.result import bare_result
from kuromasu.source import Source, from_bytes, together
from kuromasu.web.jobs.query import COMMANDS, LONGEST_NAME

PAGE_JOBS = ("view", "play", "download", "frame")  # Only the page uses these, so their errors name its buttons.
# Each route's job, and its command if the route fixes one.
ROUTES: dict[str, tuple[str, str | None]] = {
    **{command: ("records", command) for command in COMMANDS},
    **{job: (job, None) for job in ("picture", "report", *PAGE_JOBS)},
    "walkthrough": ("picture", "walkthrough"),
}
MAX_UPLOAD_MB = 60
READING_SECONDS = 30  # A request gets at least this long, on top of the time for solving.
HTTP_STATUS = {"busy": 503, "upload-too-large": 413, "upload-stalled": 408, "request-timeout": 504, "page-timeout": 504}
WORDS = "page"  # the area of the catalogue that the page's scripts use
# The page stores a form as plain bytes and sends it with no Content-Type, so the boundary is taken from the body.
FIRST_BOUNDARY = re.compile(rb"--([ -~]{1,70})\r\nContent-Disposition: form-data", re.IGNORECASE)
MOST_SHOTS = 32


def settings() -> dict[str, Any]:
    """What the page needs before it can show anything."""
    words = {
        lang: {key.removeprefix(f"{WORDS}."): text for key, text in catalogue(lang, WORDS).items()}
        for lang in LANGUAGES
    }
    return {"words": words, "limit": MAX_UPLOAD_MB}


def uploaded(name: str, body: bytes) -> Source:
    """An upload is one file, or a multipart form whose files are shots of one puzzle."""
    if not (boundary := FIRST_BOUNDARY.match(body)):
        return from_bytes(name, body)
    size = len(body)
    try:
        # No part is spooled to disk. Latin-1 keeps the bytes of a file name, which need not be valid UTF-8.
        parser = MultipartParser(BytesIO(body), boundary[1], charset="latin-1", spool_limit=size, memory_limit=size)
        parts = list(islice(parser, MOST_SHOTS + 1))
    except MultipartError as error:
        raise InputError("form") from error
    if len(parts) > MOST_SHOTS:
        raise LimitError("too-many-shots", limit=MOST_SHOTS)
    names = [(part.filename or "").encode("latin-1").decode(errors="replace")[:LONGEST_NAME] for part in parts]
    shots = [from_bytes(own or name, part.raw) for own, part in zip(names, parts, strict=True)]
    return shots[0] if len(shots) == 1 else together(shots)


def seconds_allowed(options: Options) -> float:
    """A request's time limit has the puzzle's time-out twice, since `check` and `hint` first solve and then explain."""
    return 2 * options.timeout + max(READING_SECONDS, options.page_timeout)


def failure(route: str, name: str, error: KuromasuError, lang: str) -> tuple[list[Any], int]:
    """Returns the reply's records and its HTTP status."""
    http = HTTP_STATUS.get(error.key, 400 if isinstance(error, InputError | UsageError | OutputError) else 500)
    message = word(error.text, lang, on_page=route in PAGE_JOBS)
    return [bare_result(name, "timeout" if http == 504 else "error", message, lang).record()], http
