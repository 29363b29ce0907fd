"""An upload is one file, or a multipart form whose files are shots of one puzzle."""

import re
from io import BytesIO
from itertools import islice

from multipart import MultipartError, MultipartParser

from kuromasu.errors import InputError, LimitError
from kuromasu.source import Source, from_bytes, together
from kuromasu.web.query import LONGEST_NAME

# The page stores a form as plain bytes and sends it with no Content-Type, so the boundary is taken from the body.
FIRST_BOUNDARY = re.compile(rb"--([ -~]{1,70})\r\nContent-Disposition: form-data", re.IGNORECASE)
MOST_SHOTS = 32


def uploaded(name: str, body: bytes) -> Source:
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
