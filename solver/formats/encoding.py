"""From bytes, however they were saved, to plain text with one kind of digit, space and line end."""

import codecs
import re
import unicodedata

from solver.formats.typed import MAX_TEXT_BYTES, FormatError

BYTE_ORDER_MARKS = (  # UTF-32's begins like UTF-16's, so it comes first
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\x1a]")
NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1f\x7f]")
SHIFT_JIS_CELL = re.compile(rb"\x81[\x40-\x48]|\x82[\x4f-\x58]")  # a full-width space, dot or digit


def plain_text(data: bytes | str) -> str:
    if len(data) > MAX_TEXT_BYTES or (isinstance(data, str) and len(data.encode(errors="replace")) > MAX_TEXT_BYTES):
        raise FormatError("too-long", limit=MAX_TEXT_BYTES // 10**6)
    text = INVISIBLE.sub("", data if isinstance(data, str) else _decode(data))
    if NOT_TEXT.search(text):
        raise FormatError("binary")
    if not text.strip("\r\n "):
        raise FormatError("empty")
    # A character at a time: normalising the whole takes quadratic time on a long run of combining marks.
    usual = {ord(char): unicodedata.normalize("NFKC", char) for char in set(text) if not char.isascii()}
    return "\n".join(text.translate(usual).splitlines())


def _decode(data: bytes) -> str:
    for mark, encoding in BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) / 4:
        return data.decode("utf-16-le" if odd > even else "utf-16-be", errors="replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp932" if SHIFT_JIS_CELL.search(data) else "cp1252", errors="replace")
