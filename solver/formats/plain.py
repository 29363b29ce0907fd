"""Normalises text to one kind of digit, space and line end."""

import re
import unicodedata

from solver.formats.typed import MAX_TEXT_BYTES, FormatError

INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\x1a]")
NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1f\x7f]")


def plain_text(given: str) -> str:
    if len(given) > MAX_TEXT_BYTES:
        raise FormatError("too-long", limit=MAX_TEXT_BYTES // 10**6)
    text = INVISIBLE.sub("", given)
    if NOT_TEXT.search(text):
        raise FormatError("binary")
    if not text.strip("\r\n "):
        raise FormatError("empty")
    # Each character is normalised alone, since the whole text takes quadratic time on a long run of combining marks.
    usual = {ord(char): unicodedata.normalize("NFKC", char) for char in set(text) if not char.isascii()}
    return "\n".join(text.translate(usual).splitlines())
