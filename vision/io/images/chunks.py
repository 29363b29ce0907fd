"""What a picture's file states, read with no decoding."""

import re
import struct
from collections.abc import Iterator

TOO_SHORT_DELAY, DEFAULT_DELAY = 10, 100  # Browsers replace a delay of 10 milliseconds or less with 100.
GIF_DELAY = re.compile(rb"\x21\xf9\x04[\x00-\x1f](..).\x00[\x21\x2c]", re.S)  # a graphic control extension


def png_chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    """The name and the content of each chunk."""
    at = 8
    while at + 8 <= len(data):
        length, name = struct.unpack_from(">I4s", data, at)
        yield name, data[at + 8 : at + 8 + length]
        at += length + 12


def seconds_shown(delay: float) -> float:
    return (delay if delay > TOO_SHORT_DELAY else DEFAULT_DELAY) / 1000


def stated_delays(content: bytes, file_format: str | None) -> Iterator[float]:
    """Each frame's delay in milliseconds. Pillow gives it only after decoding the frame, which takes far longer."""
    if file_format == "GIF":
        yield from (10 * int.from_bytes(found[1], "little") for found in GIF_DELAY.finditer(content))
    elif file_format == "PNG":
        for name, chunk in png_chunks(content):
            if name == b"fcTL":
                yield 1000 * int.from_bytes(chunk[20:22]) / (int.from_bytes(chunk[22:24]) or 100)
    else:
        at = 12  # WebP is a RIFF file: each chunk has a name and a length, and starts at an even offset.
        while at < len(content):
            if content[at : at + 4] == b"ANMF":
                yield int.from_bytes(content[at + 20 : at + 23], "little")
            at += 8 + (int.from_bytes(content[at + 4 : at + 8], "little") + 1) // 2 * 2
