"""An upload is one file; or a form with several, which are shots of one puzzle. The body itself tells which."""

import re
from email import message_from_string

from kuromasu.errors import InputError, LimitError
from kuromasu.source import Source, from_bytes, together
from kuromasu.web.query import LONGEST_NAME

OPENING = re.compile(rb"(--[ -~]{1,70})\r\nContent-Disposition: form-data", re.IGNORECASE)
MOST_SHOTS = 32
LONGEST_HEAD = 4096  # bytes, of one part


def uploaded(name: str, body: bytes) -> Source:
    if not (opening := OPENING.match(body)):
        return from_bytes(name, body)
    *parts, end = body[opening.end(1) :].split(b"\r\n" + opening[1], MOST_SHOTS)
    if not end.startswith(b"--"):
        raise LimitError("too-many-shots", limit=MOST_SHOTS) if len(parts) == MOST_SHOTS else InputError("form")
    shots = [_shot(name, part) for part in parts]
    return shots[0] if len(shots) == 1 else together(shots)


def _shot(name: str, part: bytes) -> Source:
    head, _, content = part.partition(b"\r\n\r\n")
    own = message_from_string(head[:LONGEST_HEAD].decode(errors="replace").strip()).get_filename()
    return from_bytes((own or name)[:LONGEST_NAME], content)
